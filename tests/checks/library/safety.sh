# That a kernel acts as it would in a plain loop, and that checking tools find no fault in the library,
# under each of $compilers.
. tests/unit/build.sh

# Usage: programs_pass NAMES COMPILER [FLAG]...     Links those files of tests/programs/, and runs them.
programs_pass() {
    names=$1 objects=
    shift
    for source in unit/check $(printf 'programs/%s ' $names); do
        objects="$objects $tmp/${source#*/}.o"
        "$@" -std=gnu99 -I. -c "tests/$source.c" -o "$tmp/${source#*/}.o"
    done
    "$@" $objects -lm -o "$tmp/program"
    "$tmp/program"
}

side_effects_happen_once_for_each_item() { programs_pass 'side_effects elsewhere' "$@"; }
a_kernel_gets_the_users_own_context() { programs_pass contexts "$@" $STRICT; }
a_kernel_may_use_its_own_array() { programs_pass own_array "$@"; }
unmasked_exceptions_trap_only_as_in_a_plain_loop() { programs_pass unmasked "$@"; }
results_do_not_depend_on_how_full_a_tile_is() { programs_pass contraction "$@"; }
a_kernel_may_pass_a_wide_vector_by_value() { programs_pass 'wide_vectors elsewhere' "$@" -Wno-psabi; }
unset_members_of_an_output_are_zero_without_a_warning() { programs_pass unset_members "$@" $STRICT; }
reductions_give_the_bits_of_their_definition() { programs_pass reductions "$@" -ffp-contract=off $STRICT; }
padding_counts_as_zeros() { programs_pass padding "$@"; }
a_large_swarm_visits_each_item_once() { programs_pass large_swarms "$@"; }

allocations_and_constructors_count_as_side_effects() {
    "$@" -I. -O2 tests/programs/hidden_effects.c -Wl,--wrap=malloc -o "$tmp/program"
    "$tmp/program"
}

an_inner_loop_or_a_root_does_not_defeat_the_proof() {
    "$@" -I. -O2 tests/programs/proofs.c -lm -o "$tmp/program"
    "$tmp/program"
}

a_member_across_two_cells_keeps_its_sign_to_itself() {
    "$@" -I. -O2 tests/programs/straddling_members.c -o "$tmp/program"
    "$tmp/program"
}

files_of_different_optimisation_may_share_tiles() {
    "$@" -I. -O2 -DOPTIMISED -c tests/programs/mixed_builds.c -o "$tmp/optimised.o"
    "$@" -I. -O0 -c tests/programs/mixed_builds.c -o "$tmp/unoptimised.o"
    "$@" -I. tests/unit/check.c "$tmp/optimised.o" "$tmp/unoptimised.o" -o "$tmp/program"
    "$tmp/program"
}

clear_and_copy_follow_the_count_and_not_the_peak() {
    "$@" -I. tests/programs/past_peak.c -o "$tmp/program"
    "$tmp/program"
}

poison_guards_the_rows_of_every_order() {
    build_program "$HARNESS $SWARMS tests/programs/poisoned_rows.c" "$@" $SANITIZE
    "$tmp/program"
}

the_integer_sanitizer_is_silent() {
    build_program "$EVERY.c ${EVERY}_main.c" "$@" -fsanitize=integer -fno-sanitize-recover=all
    "$tmp/program"
}

# The tests' own code wraps on purpose, so only the reports that lie in the header count.
the_integer_sanitizer_finds_no_wrap_in_the_header() {
    unit_tests "$@" -fsanitize=integer 2>"$tmp/err"
    has 'runtime error' "$tmp/err"
    has_no 'sparsearray\.h:.*runtime error' "$tmp/err"
}

# Debian 12's valgrind cannot read Clang's default debug format.
valgrind_finds_every_block_of_a_global_array() {
    "$@" -I. -gdwarf-4 -Wno-psabi tests/programs/globals.c -o "$tmp/program"
    valgrind -q --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=definite,indirect,possible "$tmp/program"
}

# Every GCC here must. A Clang that is missing names none, and another check reports it.
names_padding() {
    case $1 in *gcc) return ;; esac
    printf '#if __has_builtin(__builtin_clear_padding)\nyes\n#endif\n' | "$1" -E - | grep -q yes
}

# The compilers that always run the optimised checks
GCCS='gcc|.*/gcc-14/.*'
MAIN="$GCCS|clang"

for compiler in $compilers; do
    for property in side_effects_happen_once_for_each_item a_kernel_may_use_its_own_array; do
        check_under "$MAIN" $property $compiler -O2
        check_under gcc $property $compiler -O0
    done
    for property in a_kernel_gets_the_users_own_context unmasked_exceptions_trap_only_as_in_a_plain_loop; do
        check_under "$MAIN" $property $compiler -O2
        check_under clang $property $compiler -O0
    done
    check reductions_give_the_bits_of_their_definition $compiler -O2
    check_under "gcc|clang" a_large_swarm_visits_each_item_once $compiler -O2
    release_check reductions_give_the_bits_of_their_definition $compiler -O2 -DSPARR_NO_DISPATCH $SANITIZE
    check_under "$GCCS" unset_members_of_an_output_are_zero_without_a_warning $compiler -O2
    check_under clang unset_members_of_an_output_are_zero_without_a_warning $compiler -O0
    for property in side_effects_happen_once_for_each_item a_kernel_may_use_its_own_array a_kernel_gets_the_users_own_context \
        unmasked_exceptions_trap_only_as_in_a_plain_loop unset_members_of_an_output_are_zero_without_a_warning; do
        release_check $property $compiler -O2 -DEVERY_KIND
    done
    release_check a_kernel_may_use_its_own_array $compiler -O0 $SANITIZE
    # conda-forge's Clang comes without a linker that can read its code, so Debian's newest stands in.
    case $compiler in */clang) linking=clang-19 ;; *) linking=$compiler ;; esac
    check_under '.*/gcc-14/.*' side_effects_happen_once_for_each_item $linking -O2 -flto
    check allocations_and_constructors_count_as_side_effects $compiler -fno-math-errno
    check allocations_and_constructors_count_as_side_effects "$(cxx_of $compiler)" -x c++
    check an_inner_loop_or_a_root_does_not_defeat_the_proof $compiler
    check_under '/.*/gcc' a_member_across_two_cells_keeps_its_sign_to_itself $compiler
    check_under "$GCCS" files_of_different_optimisation_may_share_tiles $compiler
    check_under "$GCCS" results_do_not_depend_on_how_full_a_tile_is $compiler -O2 -march=native
    release_check results_do_not_depend_on_how_full_a_tile_is $compiler -O3 -march=native -DEVERY_KIND
    if is_x86_64; then
        check_under "$MAIN" a_kernel_may_pass_a_wide_vector_by_value $compiler -O2
        for level in 0 3 s; do release_check a_kernel_may_pass_a_wide_vector_by_value $compiler -O$level; done
    fi
    if names_padding $compiler; then
        check_under gcc padding_counts_as_zeros $compiler -O0
        check_under '.*/gcc-14/.*' padding_counts_as_zeros $compiler -O2
    fi
    check_under gcc clear_and_copy_follow_the_count_and_not_the_peak $compiler -O1
    check_under gcc poison_guards_the_rows_of_every_order $compiler -O0 -DSPARR_CTZ=sparr_ctz_ffsll -DSPARR_POISON
    check_under gcc valgrind_finds_every_block_of_a_global_array $compiler -O0
    case $compiler in *clang)
        check_under clang the_integer_sanitizer_is_silent $compiler -O0
        release_check the_integer_sanitizer_is_silent $compiler -O2
        release_check the_integer_sanitizer_finds_no_wrap_in_the_header $compiler -O0
        ;;
    esac
done
