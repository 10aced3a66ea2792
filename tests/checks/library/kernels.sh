# Kernels, under each of $compilers: right for any kernel, and vectorised for plain ones.

# Usage: plan_and_multiply KERNEL COUNT     Prints the plan, and the instruction without AVX's "v".
plan_and_multiply() {
    set -- $("$tmp/plans" "$@")
    objdump -d --no-show-raw-insn --start-address="$2" --stop-address=$(($2 + 16)) "$tmp/plans" |
        awk -v plan="$1" '$1 ~ /^[0-9a-f]+:$/ { sub(/^v/, "", $2); print plan, $2; exit }'
}

# Usage: each_plan_is_taken_and_vectorises KERNELS COMPILER [FLAG]...
each_plan_is_taken_and_vectorises() {
    kernels=$1
    shift
    "$@" -I. -no-pie tests/programs/plans.c -o "$tmp/plans"
    for kernel in $kernels; do
        same "$kernel $(plan_and_multiply $kernel 64)" "$kernel full mulps"
        same "$kernel $(plan_and_multiply $kernel 60)" "$kernel mask mulps"
        same "$kernel $(plan_and_multiply $kernel 35)" "$kernel mask mulps"
        same "$kernel $(plan_and_multiply $kernel 5)" "$kernel scan mulss"
    done
}

a_plain_kernel_vectorises_and_leaves_other_columns_alone() {
    "$@" -I. -O2 -S tests/programs/kernel.c -o "$tmp/kernel.s"
    grep -Eq 'mulps|fmul[[:space:]]+v[0-9]+\.4s' "$tmp/kernel.s" || fail 'no vector multiply'
    "$@" "$tmp/kernel.s" -o "$tmp/kernel"
    "$tmp/kernel"
}

a_large_row_is_on_the_stack_only_once() {
    "$@" -I. -pthread tests/programs/small_stack.c -o "$tmp/stack"
    "$tmp/stack"
}

# Debian 12's valgrind cannot read Clang's default debug format.
valgrind_sees_no_use_of_unwritten_holes() {
    "$@" -I. -gdwarf-4 tests/programs/unwritten_holes.c -o "$tmp/holes"
    valgrind -q --error-exitcode=1 "$tmp/holes"
}

memory_sanitizer_sees_no_use_of_unwritten_holes() {
    "$@" -I. -fsanitize=memory tests/programs/unwritten_holes.c -o "$tmp/holes"
    at_fixed_addresses "$tmp/holes"
}

for compiler in $compilers; do
    version=$($compiler -dumpversion 2>/dev/null | cut -d . -f 1)
    check a_plain_kernel_vectorises_and_leaves_other_columns_alone $compiler
    for level in 0 2; do check a_large_row_is_on_the_stack_only_once $compiler -O$level; done
    release_check a_large_row_is_on_the_stack_only_once $compiler -Og
    check_under gcc valgrind_sees_no_use_of_unwritten_holes $compiler -O2
    for level in 0 g 1; do release_check valgrind_sees_no_use_of_unwritten_holes $compiler -O$level; done
    case $compiler in *clang)
        check_under clang memory_sanitizer_sees_no_use_of_unwritten_holes $compiler -O2
        for level in 0 1; do release_check memory_sanitizer_sees_no_use_of_unwritten_holes $compiler -O$level; done
        ;;
    esac
    # Clang 14 gives up on a loop that needs more than a few run-time checks for overlap.
    case $compiler-$version in
    *clang-1[0-8]) vectorised=floats ;;
    *clang-*) vectorised='floats mixed' ;;
    *) vectorised='floats mixed pairs' ;;
    esac
    is_x86_64 || continue
    check each_plan_is_taken_and_vectorises "$vectorised" $compiler -O2 -DSPARR_NO_DISPATCH
    if has_avx2; then release_check each_plan_is_taken_and_vectorises "$vectorised" $compiler -O2 -mavx2; fi
done
