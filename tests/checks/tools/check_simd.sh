# The command line of tools/check-simd, and its verdicts under Debian's other compilers.

compilers='clang-19 aarch64-linux-gnu-gcc'
. tests/checks/library/simd_verdicts.sh

# Goes to an empty project, in which game.c has a kernel on the KIND, and calls it.
make_a_project() {
    top=$PWD tmp=$(cd "$tmp" && pwd)
    mkdir "$tmp/my game"
    cd "$tmp/my game" || exit
    cp "$top/sparsearray.h" .
    printf '%s\n' '#include "sparsearray.h"' '#ifndef KIND' '#define KIND SPARR_PACKED_TILES' '#endif' 'SPARR_SWARM(xs, float, KIND);' \
        'static bool move(float *x, const float *dt) { return (*x *= *dt) > 9; }' 'SPARR_UPDATE(step, xs, float, move);' >kernel.h
    printf '%s\n' '#include "kernel.h"' 'size_t frame(xs *all, float dt) { return step(all, &dt); }' >game.c
    printf '%s\n' '#include "kernel.h"' 'int main(void) { return 0; }' >main.c
}

it_takes_a_real_command_and_writes_nothing() {
    make_a_project
    echo '-O2 "-DNAME=a b" @rest' >flags
    echo '-flto -MD -MF game.d -Wp,-MMD,other.d' >rest
    find . | sort >"$tmp/before"
    check_simd 0 ccache "$1" @flags -Wall -Wpedantic -Werror -g -gsplit-dwarf -save-temps -fstack-usage main.c game.c unbuilt.o -lm -o game
    same "$(cat "$tmp/said")" 'step: vectorised'
    find . | sort | diff "$tmp/before" -
}

it_reads_both_forms_of_compile_commands() {
    make_a_project
    mkdir build
    printf '[{"directory": "%s", "command": "gcc -O2 -o main.o -c \\"../main.c\\"", "file": "../main.c"},
        {"directory": "%s", "arguments": ["clang", "-O2", "-xc", "-c", "game.c"], "file": "game.c"}]' "$PWD/build" "$PWD" >build/compile_commands.json
    check_simd 0 -p build
    same "$(cat "$tmp/said")" 'step: vectorised'
}

it_blames_the_flags() {
    make_a_project
    check_simd 1 gcc game.c
    says step 'not optimised.*-O2'
    check_simd 1 clang -Oz game.c
    says step 'has -Oz.*-O2'
    check_simd 1 gcc -O2 -DSPARR_PORTABLE game.c
    says step 'no SIMD'
}

only_a_flag_that_keeps_it_scalar_is_blamed() {
    make_a_project
    check_simd 1 gcc -O2 -fno-tree-vectorize -ftree-vectorize -fsanitize=address game.c
    says step 'has -fsanitize=address +cure'
    check_simd 1 gcc -O2 -fno-tree-loop-vectorize game.c
    says step 'has -fno-tree-loop-vectorize +cure'
    # Clang vectorises this loop, which is then never dispatched.
    check_simd 1 clang -O2 -fno-inline-functions game.c
    says step 'has -fno-inline-functions +cure'
    sed -i 's/^static bool move/static __attribute__((noinline)) bool move/' kernel.h
    check_simd 1 gcc -Os game.c
    says step 'move was not inlined'
}

a_call_is_named_in_a_build_without_a_plt() {
    make_a_project
    sed -i 's/^static bool move/float sinf(float); &/; s/\*x \*= \*dt/*x = sinf(*x)/' kernel.h
    check_simd 1 clang -O2 -fno-plt game.c
    says step 'kernel.h:6: it calls sinf'
    same "$(grep -c cure: "$tmp/said")" 1
}

only_what_the_compiler_shows_is_given_as_a_cause() {
    check_simd 1 g++ -O2 -I. tests/data/simd/causes.c
    says late 'causes.c:[0-9]+: it reads memory, such as a table, only in a branch'
    says twice 'causes.c:[0-9]+: it copies a struct whole.*member by member'
    says total "reduction's value.*64-bit.*32 bits wide"
    says clears 'causes.c:[0-9]+: it calls memset'
    says born 'scalar +the cause is unknown; the compiler says "relevant stmt not supported" +cure'
    says roomy 'scalar +the cause is unknown'
    same "$(grep -c '_cured: vectorised' "$tmp/said")" 2
}

# Usage: clang_cl_gives_verdicts COMPILER LANGUAGE_FLAG
clang_cl_gives_verdicts() {
    make_a_project
    cp "$top/tests/programs/bare_metal.h" .
    printf '%s\n' '__declspec(dllimport) float elsewhere(float);' 'static bool ask(float *x, const float *dt) { return elsewhere(*x) > *dt; }' \
        'SPARR_UPDATE(asks, xs, float, ask);' 'size_t other(xs *all, float dt) { return asks(all, &dt); }' >>game.c
    printf '%s\r\n' '/link /DEBUG' '/O2 /FI bare_metal.h "/DPATH=a b\"' >flags
    find . | sort >"$tmp/before"
    check_simd 1 "$1" --driver-mode=cl /nologo "$2" @flags -MT /Zi /W4 /WX /showIncludes /Yukernel.h /Fpabsent.pch /Fogame.obj \
        /Fdgame.pdb /FA -clang:-MD -clang:-MFgame.d -c -- "$PWD/game.c"
    says step vectorised
    says asks 'game.c:4: it calls elsewhere '
    same "$(grep -c cure: "$tmp/said")" 1
    find . | sort | diff "$tmp/before" -
}

each_architecture_gets_its_verdict() {
    make_a_project
    check_simd 1 clang-19 --target=x86_64-apple-macos11 -arch x86_64 -arch arm64 -O2 -Xarch_arm64 -O0 -ffreestanding \
        -include "$top/tests/programs/bare_metal.h" -rpath @executable_path/../lib game.c
    says 'step (x86_64)' vectorised
    says 'step (arm64)' 'scalar.*not optimised'
}

no_source_or_kernel_passes_unchecked() {
    make_a_project
    sed 's/step/_step/' kernel.h >other.inc
    echo 'size_t other(xs *all, float dt) { return _step(all, &dt); }' >>other.inc
    cannot_tell 'cannot check other.inc' gcc -O2 game.c other.inc
    check_simd 0 gcc -O2 -x c other.inc
    says _step vectorised
    cp kernel.h namesake.c
    cannot_tell 'step: unused' gcc -O2 game.c namesake.c
    gcc -E game.c >game.i
    cannot_tell 'cannot check game.i' gcc -O2 game.i
    cannot_tell 'game.c: MSVC runs no kernel in SIMD' cl.exe /O2 game.c
}

its_parts_pass_their_unit_tests() { PYTHONPATH=tools python3 -B tests/unit/test_check_simd.py; }

# Usage: cannot_tell TEXT ARGUMENT...
cannot_tell() {
    text=$1
    shift
    check_simd 2 "$@"
    has "$text" "$tmp/said"
}

it_says_why_it_cannot_tell() {
    make_a_project
    cannot_tell 'step: unused' gcc -O2 main.c
    cannot_tell 'no kernel on tiles' gcc -O2 -DKIND=SPARR_PACKED_ROWS game.c
    cannot_tell 'kernel.h:5' gcc -O2 -DKIND=7 game.c
    cannot_tell absent.c gcc absent.c
    cannot_tell absent-cc absent-cc game.c
    cannot_tell absent gcc @absent game.c
    cannot_tell 'C or C++ source' gcc game.o
    cannot_tell usage:
    cannot_tell CMAKE_EXPORT_COMPILE_COMMANDS -p .
    echo '[{}]' >compile_commands.json
    cannot_tell 'not a list of compile commands' -p .
}

one_vectorised_loop_of_two_does_not_pass() {
    check_simd 1 gcc -O2 -DSPARR_NO_DISPATCH -I. tests/data/simd/columns.c
    says nested_step 'scalar.*cure: '
    says flat_step vectorised
    says flat_swing 'scalar.*sinf'
}

check it_takes_a_real_command_and_writes_nothing gcc
check it_takes_a_real_command_and_writes_nothing clang
check it_reads_both_forms_of_compile_commands
release_check it_blames_the_flags
check only_a_flag_that_keeps_it_scalar_is_blamed
check a_call_is_named_in_a_build_without_a_plt
check only_what_the_compiler_shows_is_given_as_a_cause
check clang_cl_gives_verdicts clang-19 /TP
check clang_cl_gives_verdicts clang /TC
check each_architecture_gets_its_verdict
check no_source_or_kernel_passes_unchecked
check its_parts_pass_their_unit_tests
check it_says_why_it_cannot_tell
check one_vectorised_loop_of_two_does_not_pass
