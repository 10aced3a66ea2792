# A compiler that is too old for its proofs to be trusted. It comes from conda-forge.

an_output_leaves_out_what_its_kernel_rejects() {
    "$@" -I. tests/programs/rejected_items.c -o "$tmp/program"
    prints 32 "$tmp/program"
}

check an_output_leaves_out_what_its_kernel_rejects "$cache/conda/gcc-9/bin/gcc" -O2
