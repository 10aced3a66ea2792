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

# Usage: compiles CODE COMPILER [FLAG]...
compiles() {
    code=$1
    shift
    printf '#include "sparsearray.h"\n%s\n' "$code" | "$@" -I. -fsyntax-only -
}

bad_declarations_are_refused_by_name() {
    compiles 'SPARR_BITMAP(pool, char, 1); SPARR_BITMAP(vast, char, 2147483647);' "$@"
    for capacity in 0 -1 2147483648 4294967297; do
        for generator in BITMAP CHUNK STATIC_CHUNK LINKED_LIST UNORDERED_LINKED_LIST REORDERING SLOT_MAP; do
            refused pool_capacity_must_be_from_1_to_2147483647 compiles "SPARR_$generator(pool, char, $capacity);" "$@"
        done
    done
    refused pool_capacity_must_be compiles '#define F(X) X(int, a)
        SPARR_COLUMNS(pool, F, 0);' "$@"
    refused 'error' compiles 'typedef float vec3[3]; SPARR_BITMAP(pool, vec3, 9);' "$@"
    refused variable compiles 'SPARR_RUNTIME(pool, char); int main(void) { pool variable; }' "$@"
    refused pool_chunk_size_must_be compiles 'SPARR_CHUNK_SIZED(pool, char, 9, 0);' "$@"
    refused 'define both SPARR_ALLOC and SPARR_FREE' compiles '' "$@" '-DSPARR_ALLOC(size, align)=0'
}

cxx_refuses_an_item_that_memcpy_would_break() {
    owner='struct owner { owner(); owner(const owner &); };'
    for code in 'SPARR_BITMAP(pool, owner, 5);' 'SPARR_RUNTIME(pool, owner);' '#define F(X) X(owner, a)
        SPARR_COLUMNS(pool, F, 5);'; do
        refused pool_item_must_be_trivially_copyable compiles "$owner
            $code" "$@" -x c++ -std=c++11
    done
    compiles 'struct point { float x = 1; point() {} }; SPARR_BITMAP(pool, point, 5);
        #define F(X) X(point, at)
        SPARR_COLUMNS(columns, F, 5);' "$@" -x c++ -std=c++11 $STRICT
}

# The macros are those of curses, Qt, lwIP, Windows and Linux; the names, those of our own members.
common_names_do_not_clash() {
    printf '#define %s !\n' 'erase()' 'clear()' 'move(y, x)' 'read()' 'write()' slots near small noinline unused >"$tmp/macros.h"
    compiles 'SPARR_BITMAP(items, int, 8); SPARR_CHUNK(count, int, 8); SPARR_LINKED_LIST(first, int, 8);' \
        "$@" -include stdlib.h -include "$tmp/macros.h"
}

a_callback_may_demand_inlining() {
    for level in 0 g 1 s; do "$@" -I. $STRICT -O$level -c tests/programs/forced_inline.c -o "$tmp/forced.o"; done
}

shipped_header_is_current() {
    awk -f variants/join.awk variants/all.h | cmp - sparsearray.h || fail "sparsearray.h is stale; run 'make header'"
}

# Every capacity at -O0; the optimiser and each bit scan on a few.
for compiler in $compilers; do
    check sanitized $compiler -O0
    check sanitized $compiler -O2 -DNDEBUG
    check sanitized $compiler -O0 -DFEW_CAPACITIES -DSPARR_PORTABLE
    check sanitized $compiler -O0 -DFEW_CAPACITIES -DSPARR_CTZ=sparr_ctz_ffsll -DSPARR_POISON
    check sanitized $compiler -O0 -DFEW_CAPACITIES -DSPARR_CTZ=sparr_ctz_portable
    # Sanitizers keep loops from vectorising.
    check unit_tests $compiler -O2
    if has_avx2; then check unit_tests $compiler -O3 -mavx2 -mbmi; fi
    check threads_are_race_free $compiler
    check poison_guards_deleted_items $compiler
    check bad_declarations_are_refused_by_name $compiler -x c -std=c99
    check bad_declarations_are_refused_by_name $compiler -x c++ -std=c++11
    check cxx_refuses_an_item_that_memcpy_would_break $compiler
    check cxx_refuses_an_item_that_memcpy_would_break $compiler -DSPARR_PORTABLE
    check a_callback_may_demand_inlining $compiler
    check common_names_do_not_clash $compiler -x c++ -std=c++11
    check two_files_share_the_arrays $compiler -x c -std=c99
    check two_files_share_the_arrays $compiler -x c++ -std=c++11 -fno-exceptions
done
check misuse_fails_assert_unless_ndebug
check shipped_header_is_current
