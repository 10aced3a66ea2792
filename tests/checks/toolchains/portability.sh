# Other compilers, standards and processors. docs/portability.md has the table.
. tests/unit/build.sh
. tests/generated/build.sh
compilers=clang-19
. tests/checks/library/tiles.sh
. tests/checks/library/maths.sh
. tests/checks/library/idioms.sh

# Usage: emulated QEMU FUNCTION [ARGUMENT]...
emulated() {
    RUNNER=$1
    shift
    "$@" -static
}

# The emulator stops at an instruction that its processor lacks. These lack cpuid's leaf 7, AVX, a
# system that has turned AVX on, and AVX2.
older_processors_take_the_other_version() {
    build_games "$1"
    game_hashes "$tmp/games" >"$tmp/native"
    for processor in max,level=5 Nehalem max,-xsave max,-avx2; do
        game_hashes qemu-x86_64 -cpu $processor "$tmp/games" | diff "$tmp/native" -
    done
}

# Usage: macros_under FLAGS     Prints the names of the macros that $driver defines.
macros_under() { "$driver" $1 -dM -E -x c /dev/null | cut -d ' ' -f 2 | sort; }

# The compiler says what the target implies, and the emulator hides one of those at a time.
dispatch_asks_for_all_that_its_target_implies() {
    driver=$1
    printf '#include "sparsearray.h"\n#include <stdio.h>\nint main(void) { puts(sparr_has_simd_() ? "simd" : "plain"); }\n' |
        "$driver" -O2 -I. -x c - -o "$tmp/asks"
    prints simd qemu-x86_64 -cpu max "$tmp/asks"
    target=$(sed -n 's/^#define SPARR_SIMD_TARGET_ .*"\(.*\)".*/\1/p' sparsearray.h)
    macros_under '' >"$tmp/baseline"
    macros_under "-m$(echo "$target" | sed 's/,/ -m/g')" | comm -13 "$tmp/baseline" - >"$tmp/implied"
    has __POPCNT__ "$tmp/implied"
    while read -r macro; do
        feature=$(echo "$macro" | tr '[:upper:]' '[:lower:]' | sed 's/__//g; s/^bmi$/bmi1/; s/^crc32$/sse4_2/')
        prints plain qemu-x86_64 -cpu "max,-$feature" "$tmp/asks"
    done <"$tmp/implied"
}

# The emulator logs each instruction that runs. The block is full, has holes, and is nearly empty.
neon_runs_the_lanes() {
    aarch64-linux-gnu-gcc -I. -O2 -static tests/programs/plans.c -o "$tmp/plans"
    for run in '64 yes' '35 yes' '5 no'; do
        qemu-aarch64 -d in_asm -D "$tmp/ran" "$tmp/plans" floats "${run% *}"
        if grep -Eq 'fmul[[:space:]]+v[0-9]+\.4s' "$tmp/ran"; then wide=yes; else wide=no; fi
        same "${run% *} $wide" "$run"
    done
}

neon_runs_the_tiles() {
    aarch64-linux-gnu-gcc -I. -Ibench -O2 -S tests/programs/games.c -o - | sed -n '/^vectors_update.*:/,/\.size/p' >"$tmp/run.s"
    grep -Eq 'fm(ul|la)[[:space:]]+v[0-9]+\.4s' "$tmp/run.s" || fail 'no vector multiply'
}

neon_runs_the_maths() {
    OBJDUMP=aarch64-linux-gnu-objdump
    emulated qemu-aarch64 maths_is_right_and_vectorises aarch64-linux-gnu-gcc
}

# Usage: clang_compiles_for TARGET [FLAG]...
clang_compiles_for() {
    target=$1
    shift
    no_warning clang-19 --target="$target" "$@" $FREESTANDING -std=c99 -O2 $(is_release || echo -fsyntax-only)
}

a_capacity_must_fit_a_16_bit_int() {
    set -- clang-19 -x c --target=msp430 $FREESTANDING
    compiles 'SPARR_BITMAP(pool, char, 32767);' "$@"
    does_not_compile pool_capacity_must_be 'SPARR_BITMAP(pool, char, 65537);' "$@"
}

# Usage: extensions_given_to MACRO...     Prints those that a compiler with these macros would meet.
extensions_given_to() {
    gcc -std=c99 -undef "$@" -I. -I"$tmp" -nostdinc -E -P $EVERY.c >"$tmp/expanded"
    grep -Eo '_Alignas|__attribute|__builtin_|__asm__|pragma [A-Za-z]+ [a-z]+' "$tmp/expanded" | sort -u | paste -s -d , -
}

# Empty system headers leave only the library's own text.
each_compiler_meets_only_the_extensions_that_it_knows() {
    for header in assert stdbool stddef stdint stdlib string; do : >"$tmp/$header.h"; done
    prints '' extensions_given_to
    for compiler in '-D__GNUC__=12 -D__NVCC__' '-D__GNUC__=12 -D__EDG__' -D__GNUC__=7; do
        extensions_given_to $compiler -D__OPTIMIZE__ >"$tmp/met"
        has __builtin_ "$tmp/met"
        has_no unroll "$tmp/met"
    done
    extensions_given_to -D__GNUC__=12 -D__OPTIMIZE__ | grep unroll
}

tcc_names_a_bad_declaration() {
    printf '#include "sparsearray.h"\n#define F(X) X(float, p[3])\nSPARR_COLUMNS(pool, F, 9);
        void add(pool *a, pool_item v) { pool_add(a, v); }\n' >"$tmp/bad.c"
    refused field_must_not_be_an_array tcc -I. -c "$tmp/bad.c" -o "$tmp/bad.o"
}

# Prints what an object leaves to link, beyond the compiler's own helpers and the three that any array may call.
unlinked() {
    arm-none-eabi-nm -u "$1" >"$tmp/unlinked"
    grep -Ev ' (mem(cpy|set|cmp)|__aeabi_.*|__[a-z]*[sd]i2|__gnu_thumb1_.*)$' "$tmp/unlinked" | awk '{ print $2 }' | paste -s -d ' ' -
}

cortex_m_needs_no_library() {
    set -- arm-none-eabi-gcc "$@" -mthumb -std=c99 -ffreestanding -nostdinc \
        -isystem "$(arm-none-eabi-gcc -print-file-name=include)" -include tests/programs/bare_metal.h
    no_warning "$@" -DNO_HEAP
    prints '' unlinked "$tmp/every.o"
    "$@" -I. $STRICT -x c -c tests/programs/every_swarm.h -o "$tmp/swarms.o"
    prints 'board_alloc board_free memmove' unlinked "$tmp/swarms.o"
}

release_check unit_tests clang-19 -O2
check unit_tests tcc
check tcc_names_a_bad_declaration
check older_processors_take_the_other_version gcc
for compiler in gcc clang-19; do check dispatch_asks_for_all_that_its_target_implies $compiler; done
# The optimiser has its turn at the generated types, and the sizes and byte order show without it.
for target in i386:i686 aarch64:aarch64 s390x:s390x; do
    qemu=qemu-${target%:*} compiler=${target#*:}-linux-gnu-gcc
    check_under 'i686.*|s390x.*' emulated $qemu unit_tests $compiler -O0
    check emulated $qemu generated_types_give_their_scalar_results 2 8 $compiler -O2 $([ $qemu != qemu-i386 ] || echo -msse2 -mfpmath=sse)
    check no_warning $compiler -std=c99 -O2 -fsyntax-only
    release_check no_warning $compiler -std=c99 -O2
    release_check emulated $qemu unit_tests $compiler -O2
done
check neon_runs_the_lanes
check neon_runs_the_tiles
check neon_runs_the_maths
check maths_passes 'errors specials bits' tcc
for compiler in x86_64-w64-mingw32-gcc i686-w64-mingw32-gcc; do
    check no_warning $compiler -std=c99 -O2 -fsyntax-only
    release_check no_warning $compiler -std=c99 -O2
done
check clang_compiles_for arm64ec-w64-mingw32
# Emscripten defines __SSE2__ when it is given -msse2.
check clang_compiles_for wasm32 -msimd128 -D__SSE2__
check clang_compiles_for msp430
check a_capacity_must_fit_a_16_bit_int
check each_compiler_meets_only_the_extensions_that_it_knows
check cortex_m_needs_no_library -mcpu=cortex-m0 -Os
for flags in 'm0 -O0' 'm4 -O0' 'm4 -Os'; do release_check cortex_m_needs_no_library -mcpu=cortex-$flags; done
