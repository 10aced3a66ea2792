# The library, under each of $compilers with the sanitizers.
. tests/unit/build.sh

sanitized() { unit_tests "$@" $SANITIZE; }

threads_are_race_free() {
    "$1" -std=c99 -I. -O1 -g -fsanitize=thread -pthread $HARNESS tests/programs/threads.c -o "$tmp/threads"
    at_fixed_addresses "$tmp/threads"
}

poison_guards_deleted_items() {
    "$1" -std=c99 -I. $SANITIZE -DSPARR_POISON $HARNESS tests/programs/poison.c -o "$tmp/poison"
    "$tmp/poison"
    echo 'SPARR_RUNTIME(pool, int); pool *make(void) { return pool_create(9); }' |
        "$1" -x c -include sparsearray.h -I. -O2 $STRICT -fsanitize=address -DSPARR_POISON -c - -o "$tmp/quiet.o"
    refused use-after-poison "$tmp/poison" read
}

misuse_fails_assert_unless_ndebug() {
    gcc -I. tests/programs/delete_twice.c -o "$tmp/debug"
    refused 'deleting a hole' "$tmp/debug"
    gcc -I. -DNDEBUG tests/programs/delete_twice.c -o "$tmp/release"
    same "$("$tmp/release")" '0 items'
}

# One file has NDEBUG and the other has not, so the layout must not depend on it.
two_files_share_the_arrays() {
    "$@" -I. $STRICT -c tests/programs/every_generator.c -o "$tmp/use.o"
    "$@" -I. $STRICT -DNDEBUG -c tests/programs/every_generator_main.c -o "$tmp/main.o"
    "$1" "$tmp/use.o" "$tmp/main.o" -o "$tmp/program"
    "$tmp/program"
}

pragma_pack_breaks_nothing() {
    for bytes in 1 4 8; do
        for level in 0 2 3; do
            "$@" -I. -O$level -DPACK=$bytes $STRICT tests/programs/packed.c -o "$tmp/packed"
            "$tmp/packed"
        done
    done
}

shipped_header_is_current() {
    awk -f tools/join.awk variants/all.h | cmp - sparsearray.h || fail "sparsearray.h is stale; run 'make header'"
}

# Every capacity at -O0; the optimiser and each bit scan on a few.
for compiler in $compilers; do
    check sanitized $compiler -O0
    check sanitized $compiler -O2 -DNDEBUG
    check sanitized $compiler -O0 -DFEW_CAPACITIES -DSPARR_CTZ=sparr_ctz_ffsll -DSPARR_POISON
    # Sanitizers keep loops from vectorising.
    check unit_tests $compiler -O2
    if has_avx2; then check unit_tests $compiler -O3 -mavx2 -mbmi; fi
    check threads_are_race_free $compiler
    check poison_guards_deleted_items $compiler
    check pragma_pack_breaks_nothing $compiler
    check two_files_share_the_arrays $compiler -x c -std=c99
    check two_files_share_the_arrays $compiler -x c++ -std=c++11 -fno-exceptions
done
# The other scans are plain C, and the system's compilers are enough for them.
for compiler in $compilers; do
    case $compiler in */*) continue ;; esac
    check sanitized $compiler -O0 -DFEW_CAPACITIES -DSPARR_PORTABLE
    check sanitized $compiler -O0 -DFEW_CAPACITIES -DSPARR_CTZ=sparr_ctz_portable
done
check misuse_fails_assert_unless_ndebug
check shipped_header_is_current
