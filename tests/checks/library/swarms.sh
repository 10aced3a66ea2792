# What the unit tests leave out of swarms and typed kernels, under each of $compilers.
. tests/unit/build.sh

# Usage: program_passes NAME COMPILER [FLAG]...
program_passes() {
    file=tests/programs/$1.c
    shift
    build_program "tests/unit/check.c $file" "$@"
    "$tmp/program"
}

odd_items_and_contexts_work() { program_passes odd_swarms "$@"; }
a_context_may_overlap_what_its_kernel_writes() { program_passes overlaps "$@"; }
typed_kernels_run_on_every_fixed_array() { program_passes typed_kernels "$@"; }
output_is_never_read() { program_passes write_only "$@"; }

SWARMS_OF_INT='SPARR_SWARM(rows, int, SPARR_BIRTH_ROWS); SPARR_SWARM(tiles, int, SPARR_BIRTH_TILES);'

# Usage: statement_is_refused PATTERN STATEMENT COMPILER [FLAG]...
statement_is_refused() {
    message=$1 statement=$2
    shift 2
    does_not_compile "$message" "$SWARMS_OF_INT void use(rows *r, tiles *t) { $statement; }" "$@"
}

an_id_is_no_truth_value_and_belongs_to_one_type() {
    statement_is_refused "scalar (is required|type)|rows_id.* to .*bool" 'if (rows_add(r, 1)) {}' "$@"
    statement_is_refused "(incompatible|no matching|could not convert).*(rows_live|tiles_id|rows_id)" 'rows_live(r, tiles_first(t))' "$@"
}

# The first error names the function or the type, and the notes beside it name the reason.
tiles_have_no_pointers() {
    for call in 'tiles_ptr(t, tiles_first(t))' 'tiles_ptr_const(t, tiles_first(t))' 'tiles_id_of(t, 0)'; do
        statement_is_refused "${call%%(*}|sparr_tiles_have_no_pointers_" "$call" "$@"
        has sparr_tiles_have_no_pointers_ "$tmp/err"
    done
    for loop in FOREACH FOREACH_CONST; do
        statement_is_refused tiles_must_be_stored_in_rows "SPARR_$loop(tiles, t, p) {}" "$@"
    done
}

a_typed_kernel_of_the_wrong_type_is_refused() {
    for wrong in 'bool k(float *, const char *); SPARR_UPDATE(f, tiles, char, k);' \
        'bool k(int *, const void *); SPARR_UPDATE(f, rows, char, k);' \
        'void k(float *, const int *, const char *); SPARR_OUTPUT(f, tiles, float, char, k);' \
        'bool k(float *, int *, const char *); SPARR_OUTPUT(f, rows, float, char, k);' \
        'void k(int *, uint16_t, const char *); SPARR_SPAWN(f, tiles, char, k);' \
        'bool k(int *, const int *, const char *); void m(float *, const float *); SPARR_REDUCE(f, rows, float, char, k, m);'; do
        does_not_compile f_function_has_the_wrong_type "$SWARMS_OF_INT $wrong" "$@"
    done
    does_not_compile f_merge_has_the_wrong_type "$SWARMS_OF_INT bool k(int *, const int *, const char *);
        int m(int, int); SPARR_REDUCE(f, tiles, int, char, k, m);" "$@"
}

a_fixed_array_cannot_mark_spawn_or_give_ids() {
    fixed='SPARR_TILES(pool, int, 9); bool k(int *, const char *); void born(int *, uint32_t, const char *);'
    does_not_compile 'f_mark|sparr_f_mark_and_f_part_need_a_swarm_' "$fixed SPARR_UPDATE(f, pool, char, k);
        void use(pool *a) { f_mark(a, 0, 0, 1); }" "$@"
    has sparr_f_mark_and_f_part_need_a_swarm_ "$tmp/err"
    does_not_compile 'f_part|sparr_f_mark_and_f_part_need_a_swarm_' "$fixed bool show(int *, const int *, const char *);
        SPARR_OUTPUT(f, pool, int, char, show); void use(pool *a) { f_part(a, 0, 0, 0, 0, 1); }" "$@"
    does_not_compile pool_must_be_a_swarm "$fixed void use(pool *a) { SPARR_FOREACH_VALUE(pool, a, id, i) {} }" "$@"
    does_not_compile pool_must_be_a_swarm "$fixed SPARR_SPAWN(f, pool, char, born);" "$@"
    does_not_compile pool_must_be_a_swarm "$fixed void use(pool *a) { SPARR_FOREACH_ID(pool, a, id) {} }" "$@"
}

a_loops_value_cannot_be_changed() {
    statement_is_refused 'read-only|const-qualified' 'SPARR_FOREACH_VALUE(tiles, t, id, i) i++' "$@"
}

a_macro_may_give_the_kind() {
    compiles '#define KIND SPARR_STABLE_TILES
        #define SWARM(name, kind) SPARR_SWARM(name, int, kind)
        SPARR_SWARM(one, int, KIND); SWARM(two, KIND); SWARM(three, SPARR_PACKED_ROWS);' "$@" $STRICT
}

for compiler in $compilers; do
    for property in an_id_is_no_truth_value_and_belongs_to_one_type tiles_have_no_pointers a_macro_may_give_the_kind \
        a_loops_value_cannot_be_changed a_typed_kernel_of_the_wrong_type_is_refused a_fixed_array_cannot_mark_spawn_or_give_ids; do
        check_under gcc $property $compiler -x c -std=c99
        check_under clang $property $compiler -x c++ -std=c++11
    done
    check_under clang odd_items_and_contexts_work $compiler -O0 $SANITIZE
    release_check odd_items_and_contexts_work $compiler -O1
    for flags in "-O0 $SANITIZE" -O2; do release_check odd_items_and_contexts_work $compiler $flags -DEVERY_KIND; done
    check a_context_may_overlap_what_its_kernel_writes $compiler -O2
    check_under clang typed_kernels_run_on_every_fixed_array $compiler -O0 $SANITIZE
    release_check typed_kernels_run_on_every_fixed_array $compiler -O2
    is_x86_64 || continue
    check output_is_never_read $compiler -O2
    release_check output_is_never_read $compiler -O0
done
