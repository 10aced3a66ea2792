# Compilers that are too old for their proofs to be trusted: GCC 9, from conda-forge, and Clang 13.
compilers=
. tests/checks/library/safety.sh

an_output_leaves_out_what_its_kernel_rejects() {
    "$@" -I. tests/programs/rejected_items.c -o "$tmp/program"
    prints 32 "$tmp/program"
}

check an_output_leaves_out_what_its_kernel_rejects "$cache/conda/gcc-9/bin/gcc" -O2
# Clang 19 needs the probe too, and inlines in another order than Clang 14.
for compiler in clang-13 clang-19; do check a_kernel_may_pass_a_wide_vector_by_value $compiler -O2; done
