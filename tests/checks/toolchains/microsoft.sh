# Clang's Microsoft mode: as clang-cl, and without Clang's macros, so that it takes the branches for MSVC.
. tests/unit/build.sh

MINGW=x86_64-w64-mingw32

# Usage: clang_cl_has_no_warning PROCESSOR
clang_cl_has_no_warning() {
    for language in 'c -std=c11' 'c++ -std=c++14'; do
        no_warning clang-19 --target="$1-pc-windows-msvc" $FREESTANDING -O2 -x $language $(is_release || echo -fsyntax-only)
    done
}

clang_cl_dispatches() {
    printf '#include "sparsearray.h"\nSPARR_TILES(pool, float, 9); static bool half(float *f, const void *c) { return *f /= 2, !c; }
        SPARR_UPDATE(halve, pool, void, half); size_t run(pool *a) { return halve(a, 0); }\n' |
        clang-19 --target=x86_64-pc-windows-msvc -include tests/programs/bare_metal.h -I. -O2 -x c -S - -o "$tmp/run.s"
    has xgetbv "$tmp/run.s"
    grep 'vmulps.*ymm' "$tmp/run.s"
}

# MinGW's standard headers stand in for Microsoft's.
C_HEADERS="-idirafter /usr/$MINGW/include"
cxx_headers() {
    cxx=$($MINGW-g++ -print-file-name=include/c++)
    echo "-isystem $cxx -isystem $cxx/$MINGW"
}

# The warnings left out are those that only the pragmas and attributes for Clang would silence.
AS_MSVC='-include tests/programs/as_msvc.h -I. -Wno-cast-qual -Wno-narrowing -Wno-unused-function -Wno-unused-local-typedef
    -Wno-language-extension-token'

# Usage: as_msvc PROCESSOR c|c++ [FLAG]...
as_msvc() {
    case $1 in i686) machine=-D_X86_=1 ;; *) machine= ;; esac
    case $2 in c) dialect=-std=c11 ;; c++) dialect="-std=gnu++14 -DSPARR_CXX= $(cxx_headers)" ;; esac
    target=$1-pc-windows-msvc language=$2
    shift 2
    clang-19 --target="$target" -fgnuc-version=12 $machine $C_HEADERS -x "$language" $dialect $STRICT $AS_MSVC "$@"
}

# Usage: msvcs_branches_have_no_warning PROCESSOR [FLAG]...
msvcs_branches_have_no_warning() {
    processor=$1
    shift
    is_release || set -- "$@" -fsyntax-only
    as_msvc "$processor" c "$@" -c $EVERY.c -o "$tmp/every.o"
    as_msvc "$processor" c++ "$@" -c $EVERY.c -include tests/programs/template_symbols.cpp -o "$tmp/every.o"
}

# Prints the lines that come from this project's files, in what the preprocessor wrote.
own_text() { awk '/^# [0-9]+ "/ { own = $3 !~ /^"[\/<]/; next } own'; }

# Usage: extensions_in FILE     MinGW's assert and offsetof do not count.
extensions_in() {
    grep -Eo '__(attribute|asm|atomic|builtin_[a-z_]*|typeof|extension|forceinline|declspec)|_BitScan[A-Za-z0-9]*|_Interlocked[A-Za-z]*|pragma (GCC|clang)' "$1" |
        grep -v offsetof | LC_ALL=C sort -u | paste -s -d ' ' -
}

the_branches_taken_are_msvcs() {
    wanted='_InterlockedExchangeAdd __declspec __forceinline'
    as_msvc x86_64 c -O2 -E $EVERY.c | own_text >"$tmp/text"
    same "$(extensions_in "$tmp/text")" "_BitScanForward64 $wanted"
    as_msvc i686 c -O2 -E $EVERY.c | own_text >"$tmp/text"
    same "$(extensions_in "$tmp/text")" "_BitScanForward $wanted"
    as_msvc x86_64 c++ -O2 -E $EVERY.c | own_text >"$tmp/text"
    has 'namespace sparr' "$tmp/text"
    same "$(extensions_in "$tmp/text")" '_BitScanForward64 _InterlockedExchangeAdd __builtin_addressof __declspec __forceinline'
}

# C4127 is about the condition of an `if` or a `while`. fussy.c has neither, so each of them is ours.
# Usage: c4127_is_off_for_our_conditions_and_on_for_the_users LANGUAGE [FLAG]...
c4127_is_off_for_our_conditions_and_on_for_the_users() {
    as_msvc x86_64 "$@" -E tests/programs/fussy.c | own_text | awk '
        /^ *#pragma warning\(push/ { depth++; off[depth] = off[depth - 1] }
        /^ *#pragma warning\(disable.* 4127/ { off[depth] = 1 }
        /^ *#pragma warning\(pop/ { depth-- }
        /(^|[^A-Za-z0-9_])(if|while) *\(/ { print off[depth] ? "our conditions: off" : "on for: " $0 }
        /^size_t use_/ { print off[depth] ? "off for: " $0 : "their functions: on" }
        END { print "depth: " depth + 0 }' | LC_ALL=C sort -u >"$tmp/states"
    same "$(paste -s -d , "$tmp/states")" 'depth: 0,our conditions: off,their functions: on'
}

# Windows code in an ELF object, which runs here since it calls nothing.
# Usage: msvcs_bit_scan_is_right PROCESSOR LINKER [QEMU]
msvcs_bit_scan_is_right() {
    as_msvc "$1" c --target="$1-pc-windows-msvc-elf" -O2 -c tests/programs/microsoft_scan.c -o "$tmp/scan.o"
    "$2" -static "$tmp/scan.o" -o "$tmp/scan"
    ${3:-} "$tmp/scan"
}

# Usage: in_wine COMMAND...     The overrides leave out .NET, the browser and the desktop's menus.
in_wine() {
    WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' DISPLAY='' "$@"
}

wine_starts() {
    command -v wine || fail "wine is missing; run 'make setup-release'"
    in_wine wine wineboot
}

# MinGW's library has Microsoft's probe of the stack under another name.
# Usage: runs_in_wine OBJECT...
runs_in_wine() {
    $MINGW-g++ -static "$@" -Wl,--defsym,__chkstk=___chkstk_ms -Wl,--stack,8388608 -o "$tmp/program.exe"
    in_wine wine "$tmp/program.exe"
}

# Usage: msvcs_branches_pass SOURCES [FLAG]...
msvcs_branches_pass() {
    sources=$1
    shift
    for source in $sources; do as_msvc x86_64 c -w "$@" -c "$source" -o "$tmp/${source##*/}.o"; done
    runs_in_wine "$tmp"/*.o
    rm "$tmp"/*.o
}

msvcs_branches_pass_the_unit_tests() {
    msvcs_branches_pass "$UNIT" "$@" >"$tmp/out"
    grep '^ok ' "$tmp/out"
}

msvcs_branches_pass_the_programs() {
    msvcs_branches_pass "$EVERY.c ${EVERY}_main.c" "$@"
    for name in packed selections; do msvcs_branches_pass tests/programs/$name.c -DPACK=1 "$@"; done
}

# MinGW's C++ library cannot be linked with Microsoft's ABI, so these tests have MinGW's.
msvcs_branches_pass_the_template_tests() {
    $MINGW-gcc -std=c99 -I. -c tests/unit/check.c -o "$tmp/check.o"
    set -- clang-19 --target=$MINGW -fms-extensions $(cxx_headers) $C_HEADERS -std=gnu++17 -w $AS_MSVC "$@"
    cp /usr/include/plf_colony.h "$tmp"
    "$@" -E tests/cxx/main.cpp | own_text >"$tmp/text"
    has 'static __forceinline' "$tmp/text"
    for source in tests/cxx/*.cpp; do "$@" -I"$tmp" -c "$source" -o "$tmp/${source##*/}.o"; done
    runs_in_wine "$tmp"/*.o >"$tmp/out"
    grep '^ok ' "$tmp/out"
}

for processor in x86_64 i686 aarch64 arm64ec; do
    check clang_cl_has_no_warning $processor
    case $processor in
    x86_64 | i686) check msvcs_branches_have_no_warning $processor -O2 ;;
    *) release_check msvcs_branches_have_no_warning $processor -O2 ;;
    esac
done
release_check msvcs_branches_have_no_warning x86_64 -D_DEBUG
check clang_cl_dispatches
check the_branches_taken_are_msvcs
check c4127_is_off_for_our_conditions_and_on_for_the_users c -D_DEBUG
check c4127_is_off_for_our_conditions_and_on_for_the_users c++
check msvcs_bit_scan_is_right x86_64 gcc
check msvcs_bit_scan_is_right i686 i686-linux-gnu-gcc qemu-i386

if is_release; then
    check wine_starts
    after=$last
    for flags in '-O0 -D_DEBUG' '-O2 -DNDEBUG'; do
        check msvcs_branches_pass_the_programs $flags
        check msvcs_branches_pass_the_unit_tests $flags
    done
    check msvcs_branches_pass_the_template_tests -O0
fi
