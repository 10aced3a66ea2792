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
    printf '[{"directory": "%s", "command": "gcc -O2 -o main.o -c \\"../main.c\\""},
        {"directory": "%s", "arguments": ["clang", "-O2", "-xc", "-c", "game.c"]}]' "$PWD/build" "$PWD" >build/compile_commands.json
    check_simd 0 -p build
    same "$(cat "$tmp/said")" 'step: vectorised'
}

it_blames_the_flags() {
    make_a_project
    check_simd 1 gcc game.c
    says step 'not optimised.*-O2'
    check_simd 1 clang -Oz game.c
    says step 'has -Oz.*-O2'
    check_simd 1 gcc -O2 -fsanitize=address game.c
    says step 'has -fsanitize=address'
    check_simd 1 gcc -O2 -DSPARR_PORTABLE game.c
    says step 'no SIMD'
}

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
check it_says_why_it_cannot_tell
check one_vectorised_loop_of_two_does_not_pass
