# The maths for kernels, under each of $compilers.

# Usage: maths_passes TESTS COMPILER [FLAG]...
maths_passes() {
    tests=$1
    shift
    "$@" -I. $STRICT -Wdouble-promotion tests/programs/maths.c -lm -o "$tmp/maths"
    ${RUNNER:-} "$tmp/maths" $tests
}

# Prints each kernel that lacks the test's shift on a vector.
# SSE2 cannot compare 64-bit integers.
scalar_maths() {
    ${OBJDUMP:-objdump} -d --no-show-raw-insn "$tmp/maths" | awk '
        /^[0-9a-f]+ </ { kernel = $2 ~ /_lanes_simd_[.>]/ && $2 !~ /cold/ ? $2 : ""; if (kernel) shifts[kernel] = 0 }
        kernel && /[^v]pslld +\$0x1b,|vpslld +\$0x1b,%ymm|shl.*4s, #27/ { shifts[kernel]++ }
        /ymm/ { avx2 = 1 }
        END {
            for (kernel in shifts) if (shifts[kernel]) found = 1; else if (avx2 || kernel !~ /wide_integers/) print kernel
            if (!found) print "none is vectorised"
        }'
}

# Usage: maths_is_right_and_vectorises COMPILER [FLAG]...
maths_is_right_and_vectorises() {
    maths_passes 'errors exact specials random bits' "$@" -O2 -ffp-contract=off
    prints '' scalar_maths
}

each_maths_function_vectorises_alone() {
    maths_passes bits "$1" -O2 -ffp-contract=off -DAPART
    prints '' scalar_maths
}

# Debian's clang-19 comes without the sanitizers' library, which a trap does not need.
maths_is_never_undefined() {
    case $1 in clang-19) stop=-fsanitize-trap=all ;; *) stop=-fno-sanitize-recover=all ;; esac
    maths_passes 'specials bits' "$1" -O0 -ffp-contract=off -fsanitize=undefined,float-cast-overflow,float-divide-by-zero $stop
}

# Newer Clangs warn of the other tests' infinities under -ffast-math.
maths_errors_hold_under() { maths_passes errors "$@" -O2 -w -DSPARR_NO_DISPATCH; }

# Usage: selections_keep_their_types COMPILER [FLAG]...
selections_keep_their_types() {
    "$@" -I. tests/programs/selections.c -o "$tmp/selections"
    "$tmp/selections" || fail "line $? of selections.c"
}

# Each call adds under 2,000 bytes, however deep it lies.
nested_selections_expand_linearly() {
    call=x
    for depth in 1 2; do
        call="sparr_select(c, 0, sparr_clamp(sparr_max(1, sparr_min($call, 2)), 3, 4))"
        printf '#include "sparsearray.h"\nnested: %s\n' "$call" | "$1" -I. -E -P -x c - >"$tmp/expanded"
        has nested: "$tmp/expanded"
        bytes=$(sed -n '/^nested:/,$p' "$tmp/expanded" | wc -c)
        [ "$bytes" -lt $((depth * 8000)) ] || fail "$((depth * 4)) nested calls expand to $bytes bytes"
    done
}

# Usage: finite_arguments_raise_no_exception COMPILER [FLAG]...
finite_arguments_raise_no_exception() {
    "$@" -I. $STRICT -ffp-contract=off tests/programs/quiet_maths.c -lm -o "$tmp/quiet"
    "$tmp/quiet"
}

maths_wraps_only_where_it_says() {
    set -- "$1" -fsanitize=integer -fsanitize-trap=all
    finite_arguments_raise_no_exception "$@"
    selections_keep_their_types "$@"
}

# Without its name, Clang stands in for an unknown compiler.
unknown='clang -U__clang__ -U__GNUC__'
check selections_keep_their_types $unknown -std=c11 -w
check selections_keep_their_types $unknown -std=c99 -w -DUNTYPED
# Only the set-up for portability installs tcc.
release_check selections_keep_their_types tcc

for compiler in $compilers; do
    check selections_keep_their_types $compiler -std=c99 -O2 $STRICT -Wdouble-promotion
    check selections_keep_their_types $compiler -x c++ -std=c++11 $STRICT $(fussy_flags ${compiler%-19} c++)
    check nested_selections_expand_linearly $compiler
    check finite_arguments_raise_no_exception $compiler -O3
    release_check finite_arguments_raise_no_exception $compiler -O0
    if has_avx2; then release_check finite_arguments_raise_no_exception $compiler -O3 -mavx2 -fno-trapping-math; fi
    case $compiler in *clang*) check maths_wraps_only_where_it_says $compiler ;; esac
    # Clang runs the version that GCC's leaves idle on a processor with AVX2.
    check_under 'gcc|clang|.*/gcc/bin/gcc' maths_is_right_and_vectorises $compiler $([ $compiler != clang ] || echo -DSPARR_NO_DISPATCH)
    check_under gcc maths_is_never_undefined $compiler
    release_check maths_errors_hold_under $compiler -ffast-math
    release_check each_maths_function_vectorises_alone $compiler
    release_check maths_passes bits $compiler -O2 -ffp-contract=off -DSPARR_NO_DISPATCH
    release_check maths_passes 'specials bits' $compiler -O2 -ffp-contract=off -DSPARR_PORTABLE
    if has_avx2; then release_check maths_errors_hold_under $compiler -mfma -ffp-contract=fast; fi
done
