# What compiles and what does not, and with what message, under each of $compilers.

ROW_GENERATORS='BITMAP CHUNK STATIC_CHUNK LINKED_LIST UNORDERED_LINKED_LIST REORDERING SLOT_MAP'

# Usage: columns_of FIELDS [CAPACITY]     Prints a ColumnSA named pool.
columns_of() { printf '\n#define F(X) %s\nSPARR_COLUMNS(pool, F, %s);\n' "$1" "${2:-9}"; }

a_bad_size_is_refused_by_name() {
    compiles 'SPARR_BITMAP(pool, char, 1); SPARR_BITMAP(vast, char, 2147483647);' "$@"
    for capacity in 0 -1 2147483648; do
        does_not_compile pool_capacity_must_be_from_1_to_INT_MAX "SPARR_BITMAP(pool, char, $capacity);" "$@"
    done
    for generator in $ROW_GENERATORS TILES; do
        does_not_compile pool_capacity_must_be_from_1_to_INT_MAX "SPARR_$generator(pool, char, 4294967297);" "$@"
    done
    does_not_compile pool_capacity_must_be "$(columns_of 'X(int, a)' 4294967297)" "$@"
    does_not_compile pool_chunk_size_must_be 'SPARR_CHUNK_SIZED(pool, char, 9, 0);' "$@"
    does_not_compile 'define both SPARR_ALLOC and SPARR_FREE' '' "$@" '-DSPARR_ALLOC(size, align)=0'
}

an_array_is_refused_as_an_item_or_a_field() {
    vec3='typedef float vec3[3];'
    returns_array='cannot return array type'
    does_not_compile "pool_item_must_not_be_an_array|$returns_array" "$vec3 SPARR_BITMAP(pool, vec3, 9);" "$@"
    does_not_compile "pool_item_must_not_be_an_array|$returns_array" "$vec3 SPARR_RUNTIME(pool, vec3);" "$@"
    does_not_compile "field_must_not_be_an_array|$returns_array" "$vec3 $(columns_of 'X(vec3, p)')" "$@"
    for field in 'p[3]' 'p[1]' 'p[2][2]'; do
        does_not_compile field_must_not_be_an_array "$(columns_of "X(int, a) X(float, $field)")" "$@"
    done
}

a_loop_is_refused_on_a_variant_that_lacks_it() {
    for loop in FOREACH FOREACH_CONST FOREACH_SPAN; do
        case $loop in *SPAN) advice=pool_must_be_a_fixed_array_of_rows ;; *) advice=pool_must_be_stored_in_rows ;; esac
        does_not_compile $advice "$(columns_of 'X(int, a)')
            void walk(pool *a) { SPARR_$loop(pool, a, p) {} }" "$@"
        does_not_compile $advice "SPARR_TILES(pool, char, 9);
            void walk(pool *a) { SPARR_$loop(pool, a, p) {} }" "$@"
    done
    for loop in FOREACH_SLOT FOREACH_BLOCK; do
        for generator in $ROW_GENERATORS; do
            does_not_compile pool_must_be_a_ColumnSA "SPARR_$generator(pool, char, 9);
                void walk(pool *a) { SPARR_$loop(pool, a, i) {} }" "$@"
        done
    done
}

a_function_of_the_wrong_type_is_refused() {
    pools='SPARR_TILES(pool, int, 9); SPARR_REORDERING(packed, int, 9); bool right(int *, const void *);'
    compiles "$pools SPARR_UPDATE(f, pool, void, right); SPARR_UPDATE(g, packed, void, right);" "$@"
    for wrong in 'bool k(float *, const void *)' 'bool k(int *, void *)' 'int k(int *, const void *)' 'bool k(int *)'; do
        does_not_compile f_function_has_the_wrong_type "$pools $wrong; SPARR_UPDATE(f, pool, void, k);" "$@"
    done
    for wrong in 'bool t(float *, int *, const void *)' 'bool t(int *, const int *, const void *)'; do
        does_not_compile f_function_has_the_wrong_type "$pools $wrong; SPARR_OUTPUT(f, pool, float, void, t);" "$@"
    done
    does_not_compile 'packed_must_be_ordered' "$pools
        void walk(packed *a) { SPARR_FOREACH_MARKED(packed, a, 0, i) {} }" "$@"
    if compiles "$pools SPARR_UPDATE(f, packed, void, right); void run(packed *a) { f_range(a, 0, 9, 0, 0); }" "$@" 2>"$tmp/err"; then
        fail 'a range of a packed array compiled'
    fi
    has sparr_f_range_needs_an_ordered_fixed_array_ "$tmp/err"
}

ordering_needs_the_bitmap_and_is_opted_into() {
    for generator in CHUNK LINKED_LIST REORDERING; do
        does_not_compile pool_must_be_built_on_the_bitmap "SPARR_$generator(pool, int, 9); SPARR_ORDERING(pool);" "$@"
    done
    compiles 'SPARR_SLOT_MAP(pool, int, 9); int pool_append, pool_compact, pool_prev, pool_sort_slots, pool_resolve_const;' "$@"
}

resolve_const_needs_handles_and_gives_const() {
    does_not_compile pool_must_be_a_SlotMapSA 'SPARR_BITMAP(pool, int, 9);
        int peek(const pool *a) { return *SPARR_RESOLVE_CONST(pool, a, 1); }' "$@"
    does_not_compile 'read-only|const value' 'SPARR_RUNTIME_SLOT_MAP(pool, int);
        void poke(pool *a) { *SPARR_RESOLVE_CONST(pool, a, 1) = 0; }' "$@"
}

# Usage: array_of MEMBERS PARTS     Prints a generator's own text, for an array named pool.
array_of() { echo "SPARR_BEGIN_(pool, int); SPARR_CAPACITY_(pool, 64); struct pool { $1; }; $2 SPARR_END_(pool);"; }

parts_that_do_not_work_together_do_not_compile() {
    packed='SPARR_PART_(pool, sparr_packed_, slots_, sparr_packed_of_(&a_->head, 64))'
    tiles='SPARR_TILES_AT_(pool, offsetof(pool, cells), 0)'
    compiles "$(array_of 'SPARR_BITMAP_MEMBERS_(pool); uint32_t stamp, cells[64]' "SPARR_FIXED_BITMAP_(pool) $tiles")" "$@"
    does_not_compile 'sparr_packed_|sparr_bitmap_|incompatible type' "$(array_of 'sparr_packed_head_ head; uint32_t stamp, cells[64]' "$packed $tiles")" "$@"
    does_not_compile pool_handles_need "$(array_of 'sparr_packed_head_ head; sparr_generations_head_ g; int rows[64]; uint32_t counts[64]' \
        "$packed SPARR_ROWS_AT_(pool, a_->rows) SPARR_GENERATIONS_(pool, true, sparr_generations_of_(a_->counts, &a_->g))
        SPARR_DEFINE_CURSOR_(pool, sparr_packed_, 0, 4) SPARR_UNORDERED_ROWS_(pool, sparr_packed_) SPARR_DEFINE_HANDLES_(pool)")" "$@"
    for generator in TILES BITMAP; do
        does_not_compile pool_handles_need "SPARR_$generator(pool, int, 9); SPARR_DEFINE_HANDLES_(pool)" "$@"
    done
}

a_runtime_array_cannot_be_a_variable() {
    does_not_compile "incomplete type|storage size of 'all' isn't known" \
        'SPARR_RUNTIME(pool, char); int main(void) { pool all; }' "$@"
}

an_item_of_size_0_is_refused() {
    empty='typedef struct { int none[0]; } empty;'
    for generator in $ROW_GENERATORS; do
        does_not_compile pool_item_must_not_be_empty "$empty SPARR_$generator(pool, empty, 70);" "$@"
    done
    does_not_compile pool_item_must_not_be_empty "$empty SPARR_RUNTIME(pool, empty);" "$@"
    does_not_compile pool_item_must_not_be_empty "$empty $(columns_of 'X(empty, a)')" "$@"
}

cxx_refuses_an_item_that_memcpy_would_break() {
    owner='struct owner { owner(); owner(const owner &); };'
    for code in 'SPARR_BITMAP(pool, owner, 5);' 'SPARR_RUNTIME(pool, owner);' "$(columns_of 'X(owner, a)')"; do
        does_not_compile pool_item_must_be_trivially_copyable "$owner $code" "$@" -x c++ -std=c++11
    done
    compiles "struct point { float x = 1; point() {} }; SPARR_BITMAP(rows, point, 5);
        $(columns_of 'X(point, at)')" "$@" -x c++ -std=c++11 $STRICT
}

# The macros are those of curses, Qt, lwIP, Windows and Linux; the names, those of our own members.
common_names_do_not_clash() {
    printf '#define %s !\n' 'erase()' 'clear()' 'move(y, x)' 'read()' 'write()' slots near small noinline unused >"$tmp/macros.h"
    compiles 'SPARR_BITMAP(items, int, 8); SPARR_CHUNK(count, int, 8); SPARR_LINKED_LIST(first, int, 8);
        SPARR_BITMAP(items_on, int, 8);' \
        "$@" -include stdlib.h -include "$tmp/macros.h"
}

a_callback_may_demand_inlining() { "$@" -I. $STRICT -c tests/programs/forced_inline.c -o "$tmp/forced.o"; }

# Usage: a_region_may_have_its_own_options FIRST LAST COMPILER [FLAG]...
a_region_may_have_its_own_options() {
    region="-DFIRST=$1 -DLAST=$2"
    shift 2
    "$@" -I. -O2 $STRICT $region tests/programs/regions.c -lstdc++ -o "$tmp/regions"
    "$tmp/regions"
}

an_item_may_be_only_movable() {
    compiles 'struct token { int id; token() = default; token(token &&) = default; token &operator=(token &&) = default; };
        SPARR_TILES(tokens, token, 9); int first(tokens *a) { return tokens_get(a, tokens_add(a, token())).id; }' "$1" -x c++ $STRICT
}

an_arrays_name_may_extend_anothers() {
    compiles "$(columns_of 'X(int, a)') SPARR_BITMAP(pool_columns, int, 9); SPARR_TILES(pool_tiles, int, 9);" "$1" -x c
}

# A frame has room for a few rows of 1 KiB, and no more.
update_keeps_few_rows_on_the_stack() {
    echo "typedef struct { int at[64]; } page; $(columns_of 'X(float, y) X(page, a) X(page, b) X(page, c) X(page, d)')
        static bool fall(pool_item *p, const float *by) { return (p->y -= *by) < 0; }
        SPARR_UPDATE(fall_all, pool, float, fall);
        size_t step(pool *a, const float *by) { return fall_all(a, by); }" |
        "$@" -x c -I. -include sparsearray.h -Werror -Wframe-larger-than=4096 -c - -o "$tmp/frame.o"
}

a_macro_may_make_a_fields_name() {
    compiles "#define AXIS(vector, axis) vector##_##axis
        $(columns_of 'X(float, AXIS(speed, x)) X(float, AXIS(speed, y))')" "$@" -x c -O2 $STRICT
}

an_item_may_point_to_its_array() {
    for generator in $ROW_GENERATORS; do
        compiles "typedef struct nodes nodes; typedef struct { nodes *home; } node;
            SPARR_$generator(nodes, node, 9);" "$@" -x c -std=c99 -pedantic-errors $STRICT
    done
}

# Usage: fussy_warnings_blame_only_the_users_code COMPILER LANGUAGE
fussy_warnings_blame_only_the_users_code() {
    set -- "$1" -x "$2" $STRICT $(fussy_flags "$@")
    for level in 0 2; do "$@" -I. -O$level -fsyntax-only tests/programs/fussy.c; done
    does_not_compile shadow "int count; SPARR_BITMAP(pool, int, 9); $(columns_of 'X(int, a)' | sed s/pool/columns/)
        int twice(int count) { return 2 * count; }" "$@"
}

for compiler in $compilers; do
    for property in a_bad_size_is_refused_by_name an_array_is_refused_as_an_item_or_a_field \
        a_loop_is_refused_on_a_variant_that_lacks_it a_runtime_array_cannot_be_a_variable \
        an_item_of_size_0_is_refused a_function_of_the_wrong_type_is_refused \
        parts_that_do_not_work_together_do_not_compile resolve_const_needs_handles_and_gives_const \
        ordering_needs_the_bitmap_and_is_opted_into; do
        check_under gcc $property $compiler -x c -std=c99
        check_under clang $property $compiler -x c++ -std=c++11
    done
    for language in c c++; do check_under 'gcc|clang' fussy_warnings_blame_only_the_users_code $compiler $language; done
    check_under gcc cxx_refuses_an_item_that_memcpy_would_break $compiler
    check_under clang cxx_refuses_an_item_that_memcpy_would_break $compiler -DSPARR_PORTABLE
    check_under gcc common_names_do_not_clash $compiler -x c++ -std=c++11
    check_under gcc an_item_may_be_only_movable $compiler
    check_under gcc an_arrays_name_may_extend_anothers $compiler
    check_under '.*gcc' update_keeps_few_rows_on_the_stack $compiler -O2
    check_under gcc a_macro_may_make_a_fields_name $compiler
    check_under clang an_item_may_point_to_its_array $compiler
    check_under '.*gcc' a_callback_may_demand_inlining $compiler -Og
    check_under gcc a_callback_may_demand_inlining $compiler -O1
    for level in 0 s; do release_check a_callback_may_demand_inlining $compiler -O$level; done
    has_avx2 || continue
    check_under '.*gcc' a_region_may_have_its_own_options 1 1 $compiler -x c
    case $compiler in
    *gcc)
        # Before version 14, g++ hides a region from the preprocessor.
        [ "$($compiler -dumpversion | cut -d . -f 1)" -lt 14 ] || check a_region_may_have_its_own_options 1 1 $compiler -x c++
        check_under gcc a_region_may_have_its_own_options 1 4 $compiler -x c '-DTARGET="arch=haswell"'
        release_check a_region_may_have_its_own_options 1 4 $compiler -x c++ '-DTARGET="arch=haswell"'
        release_check a_region_may_have_its_own_options 1 4 $compiler -x c -mavx2 '-DTARGET="no-avx"'
        ;;
    *)
        check a_region_may_have_its_own_options 1 1 $compiler -x c++
        check_under clang a_region_may_have_its_own_options 1 4 $compiler -x c '-DTARGET="avx2,fma"' -DSPARR_NO_DISPATCH
        ;;
    esac
    check_under '.*gcc' a_region_may_have_its_own_options 2 4 $compiler -x c -DUNOPTIMISED
    for language in c c++; do
        check_under gcc a_region_may_have_its_own_options 1 4 $compiler -x $language
        release_check a_region_may_have_its_own_options 3 4 $compiler -x $language
        check_under gcc a_region_may_have_its_own_options 1 4 $compiler -x $language -DUNOPTIMISED
        for region in '2 2' '2 4' '3 3'; do
            release_check a_region_may_have_its_own_options $region $compiler -x $language -DUNOPTIMISED
        done
    done
done
