# The library, under each of $compilers with the sanitizers.
. tests/unit/build.sh

sanitized() { unit_tests "$@" $SANITIZE; }

threads_are_race_free() {
    build_program "$HARNESS $SWARMS tests/programs/threads.c" "$@" -fsanitize=thread -pthread
    at_fixed_addresses "$tmp/program"
}

poison_guards_deleted_items() {
    build_program "$HARNESS $SWARMS tests/programs/poison.c" "$@" $SANITIZE
    "$tmp/program"
    echo 'SPARR_RUNTIME(pool, int); pool *make(void) { return pool_create(9); }' |
        "$1" -x c -include sparsearray.h -I. -O2 $STRICT -fsanitize=address -DSPARR_POISON -c - -o "$tmp/quiet.o"
    refused use-after-poison "$tmp/program" read
}

# With checks on each of the library's own locals, GCC would take minutes over this program.
an_optimised_kernel_is_sanitized_but_not_swamped() {
    "$1" -O2 -I. $SANITIZE -c tests/programs/faulty_kernels.c -o "$tmp/faulty.o"
    "$1" $SANITIZE "$tmp/faulty.o" -o "$tmp/faulty"
    "$tmp/faulty"
    refused 'signed integer overflow' "$tmp/faulty" sum
    refused heap-buffer-overflow "$tmp/faulty" buffer
    checks=$(objdump -r "$tmp/faulty.o" | grep -Ec '__(ub|a)san_')
    [ "$checks" -lt 3000 ] || fail 'the kernels are swamped with checks'
}

misuse_fails_assert_unless_ndebug() {
    gcc -I. tests/programs/delete_twice.c -o "$tmp/debug"
    refused 'deleting a hole' "$tmp/debug"
    gcc -I. -DNDEBUG tests/programs/delete_twice.c -o "$tmp/release"
    prints '0 items' "$tmp/release"
}

# One file has NDEBUG and the other has not, so the layout must not depend on it.
two_files_share_the_arrays() {
    "$@" -I. $STRICT -c tests/programs/every_generator.c -o "$tmp/use.o"
    "$@" -I. $STRICT -DNDEBUG -c tests/programs/every_generator_main.c -o "$tmp/main.o"
    "$1" "$tmp/use.o" "$tmp/main.o" -o "$tmp/program"
    "$tmp/program"
}

pragma_pack_breaks_nothing() {
    "$@" -I. $STRICT tests/programs/packed.c -o "$tmp/packed"
    "$tmp/packed"
}

shipped_header_is_current() {
    awk -f tools/join.awk variants/all.h | cmp - sparsearray.h || fail "sparsearray.h is stale; run 'make header'"
}

poisoned='-DSPARR_CTZ=sparr_ctz_ffsll -DSPARR_POISON'

# Sanitizers keep loops from vectorising, so the optimised builds go without them.
for compiler in $compilers; do
    check_under clang sanitized $compiler -O0 -DEDGE_CAPACITIES $poisoned
    release_check sanitized $compiler -O0 -DEVERY_CAPACITY
    check_under gcc unit_tests $compiler -O2
    release_check unit_tests $compiler -O2 -DNDEBUG
    release_check sanitized $compiler -O2 -DNDEBUG
    if has_avx2; then release_check unit_tests $compiler -O3 -mavx2 -mbmi; fi
    check_under gcc poison_guards_deleted_items $compiler -O0 $poisoned
    check_under clang unit_tests $compiler -O0 -DSPARR_PORTABLE -DNDEBUG
    release_check sanitized $compiler -O0 -DSPARR_CTZ=sparr_ctz_portable
    check_under gcc an_optimised_kernel_is_sanitized_but_not_swamped $compiler
    check_under clang threads_are_race_free $compiler -O0
    release_check threads_are_race_free $compiler -O1
    check pragma_pack_breaks_nothing $compiler -O2 -DPACK=1
    for flags in '-O0 -DPACK=1' '-O3 -DPACK=1' '-O2 -DPACK=4' '-O3 -DPACK=4' '-O2 -DPACK=8' '-O3 -DPACK=8'; do
        release_check pragma_pack_breaks_nothing $compiler $flags
    done
    check_under gcc two_files_share_the_arrays $compiler -x c -std=c99
    check_under clang two_files_share_the_arrays $compiler -x c++ -std=c++11 -fno-exceptions
done
check misuse_fails_assert_unless_ndebug
check shipped_header_is_current
