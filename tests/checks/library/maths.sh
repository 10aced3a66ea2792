# The maths for kernels, under each of $compilers.

# Usage: maths_passes TESTS COMPILER [FLAG]...
maths_passes() {
    tests=$1
    shift
    "$@" -I. $STRICT -Wdouble-promotion tests/programs/maths.c -lm -o "$tmp/maths"
    ${RUNNER:-} "$tmp/maths" $tests
}

# Prints each version of a kernel that lacks the test's shift on a vector in its loop for full tiles or in that for holes.
scalar_maths() {
    ${OBJDUMP:-objdump} -d --no-show-raw-insn "$tmp/maths" | awk '
        /^[0-9a-f]+ </ { kernel = $2 ~ /_lanes_dispatch_(own_|avx2_)?[.>]/ && $2 !~ /cold/ ? $2 : ""; if (kernel) shifts[kernel] = 0 }
        kernel && /pslld +\$0x1b,|shl.*4s, #27/ && (kernel !~ /avx2/ || /ymm/) { shifts[kernel]++ }
        END {
            for (kernel in shifts) if (shifts[kernel] >= 2) found = 1; else print kernel
            if (!found) print "none is vectorised"
        }'
}

# Usage: maths_is_right_and_vectorises COMPILER [FLAG]...
maths_is_right_and_vectorises() {
    maths_passes 'errors specials random bits' "$@" -O2 -ffp-contract=off
    same "$(scalar_maths)" ''
}

# Without AVX2, Clang finds a curve alone too little work to pay for its loads.
each_maths_function_vectorises_alone() {
    maths_passes bits "$1" -O2 -ffp-contract=off -DAPART
    case $1 in *clang*) spared=curve_lanes_simd_ ;; *) spared='^$' ;; esac
    same "$(scalar_maths | grep -v "$spared")" ''
}

# Debian's clang-19 comes without the sanitizers' library, which a trap does not need.
maths_is_never_undefined() {
    case $1 in clang-19) stop=-fsanitize-trap=all ;; *) stop=-fno-sanitize-recover=all ;; esac
    maths_passes 'specials bits' "$1" -O0 -ffp-contract=off -fsanitize=undefined,float-cast-overflow,float-divide-by-zero $stop
}

# Newer Clangs warn of the other tests' infinities under -ffast-math.
maths_errors_hold_under() { maths_passes errors "$@" -O2 -w -DSPARR_NO_DISPATCH; }

for compiler in $compilers; do
    # Clang runs the version that GCC's leaves idle on a processor with AVX2.
    check_under 'gcc|clang|.*/gcc/bin/gcc' maths_is_right_and_vectorises $compiler $([ $compiler != clang ] || echo -DSPARR_NO_DISPATCH)
    check_under gcc maths_is_never_undefined $compiler
    release_check maths_errors_hold_under $compiler -ffast-math
    release_check each_maths_function_vectorises_alone $compiler
    release_check maths_passes bits $compiler -O2 -ffp-contract=off -DSPARR_NO_DISPATCH
    release_check maths_passes 'specials bits' $compiler -O2 -ffp-contract=off -DSPARR_PORTABLE
    if has_avx2; then release_check maths_errors_hold_under $compiler -mfma -ffp-contract=fast; fi
done
