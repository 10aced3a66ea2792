# A compiler that is too old for its proofs to be trusted. It comes from conda-forge.

an_output_leaves_out_what_its_kernel_rejects() {
    "$@" -I. tests/programs/rejected_items.c -o "$tmp/program"
    same "$("$tmp/program")" 32
}

check an_output_leaves_out_what_its_kernel_rejects "$cache/conda/gcc-9/bin/gcc" -O2
