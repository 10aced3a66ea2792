# The tricks of variants/base/tricks.h: each saves work, and the library is right without them.
. tests/unit/build.sh
# With no compilers, these groups only define their functions.
compilers=
# shellcheck source=/dev/null
for part in idioms generated safety cxx; do . "tests/checks/library/$part.sh"; done

# Usage: instructions_of WORK COMPILER [FLAG]...     Prints how many tests/programs/tricks.c runs.
instructions_of() {
    function=$1_all
    shift
    "$@" -I. -DWORK="$function" tests/programs/tricks.c -lm -o "$tmp/tricks"
    valgrind -q --tool=cachegrind --cache-sim=no --cachegrind-out-file="$tmp/counts" "$tmp/tricks"
    sed -n 's/^summary: //p' "$tmp/counts" | grep -x '[1-9][0-9]*'
}

# Usage: a_trick_saves_instructions TRICK PERCENT WORK COMPILER [FLAG]...
a_trick_saves_instructions() {
    trick=$1 percent=$2
    shift 2
    with=$(instructions_of "$@")
    without=$(instructions_of "$@" "-DSPARR_TRICK_${trick}_=0")
    [ $((with * 100)) -le $((without * (100 - percent))) ] || fail "it runs $with instructions with $trick, and $without without"
}

# The two scans differ only in their time.
the_bit_scan_is_tzcnt_only_with_its_trick() {
    for on in 1 0; do
        "$1" -O2 -I. -DWORK=foreach_all -DSPARR_TRICK_TZCNT_=$on -c tests/programs/tricks.c -o "$tmp/scan.o"
        objdump -d "$tmp/scan.o" >"$tmp/scan.s"
        if [ $on = 1 ]; then has tzcnt "$tmp/scan.s"; else has_no tzcnt "$tmp/scan.s"; fi
    done
}

every_trick_has_a_test() {
    sed -n 's/^#ifndef SPARR_TRICK_\(.*\)_$/\1/p' variants/base/tricks.h >"$tmp/tricks"
    has O3 "$tmp/tricks"
    while read -r trick; do
        grep -Eq "saves_instructions $trick |TRICK_${trick}_=" tests/checks/toolchains/tricks.sh || fail "$trick has none"
    done <"$tmp/tricks"
}

# Several groups leave checks out on other processors, which must not pass for the whole suite.
the_processor_can_run_every_check() { has_avx2 || fail 'the checks that need AVX2 were left out'; }

check the_processor_can_run_every_check
check every_trick_has_a_test
if has_avx2; then
    check a_trick_saves_instructions O3 50 loop_and_branch gcc -O2
    check a_trick_saves_instructions BOTH_BRANCHES 50 ternary gcc -O2
    check a_trick_saves_instructions READ_AHEAD 50 under_if gcc -O2
    check a_trick_saves_instructions READ_AHEAD 50 under_if clang -O2
    check a_trick_saves_instructions LOCAL_COPY 50 under_if gcc -O2
    check a_trick_saves_instructions PIECES 50 writes_byte gcc -O2
    check a_trick_saves_instructions PIECES 50 fills_bytes gcc -O2
    check a_trick_saves_instructions PIECES 40 loops_over_small_members gcc -O2
    check a_trick_saves_instructions PIECES 40 loops_over_small_members g++ -O2 -x c++
    check a_trick_saves_instructions WIDE_MEMBERS 50 compares_ids gcc -O2
    check a_trick_saves_instructions WIDE_MEMBERS 50 compares_ids g++ -O2 -x c++
    check a_trick_saves_instructions PAIRS 5 in_doubles gcc -O2 -DSPARR_TRICK_WIDE_MEMBERS_=0
    check a_trick_saves_instructions CELLS_ALONE 50 fills_bytes clang-19 -O2
    check a_trick_saves_instructions UNROLL_CELLS 50 under_if gcc -O2
    check a_trick_saves_instructions UNROLL 8 ternary clang -O2 -DKIND=SPARR_PACKED_ROWS
    check a_trick_saves_instructions ODDS 8 foreach gcc -O2
    check a_trick_saves_instructions NO_CALLS 30 under_if gcc -O0
    check the_bit_scan_is_tzcnt_only_with_its_trick clang
fi

off='-O2 -DSPARR_TRICKS_=0'
check unit_tests gcc $off
release_check unit_tests clang $off
check template_tests clang -std=c++11 -O1 -DSPARR_TRICKS_=0
for compiler in gcc clang; do
    check idioms_give_a_plain_calls_results $compiler $off -DKIND=SPARR_STABLE_TILES
    check generated_types_give_their_scalar_results 123 6 $compiler $off
    for property in side_effects_happen_once_for_each_item a_kernel_may_use_its_own_array a_kernel_gets_the_users_own_context; do
        check $property $compiler $off
    done
done
