#!/bin/sh
# Fuzzes the model tests of the variants and of the templates, briefly from a fixed seed, or each
# for $FUZZ_SECONDS.
set -eu
. tests/flags.sh
. tests/unit/build.sh

dir=$BUILD/fuzz
mkdir -p "$dir"
clang -std=c99 -I. -O1 $SANITIZE -fsanitize=fuzzer $MODEL tests/programs/fuzz.c -o "$dir/variants"
clang -std=c99 -I. -c tests/unit/check.c -o "$dir/check.o"
clang++ -std=c++11 -I. -O1 $SANITIZE -fsanitize=fuzzer "$dir/check.o" tests/programs/fuzz_templates.cpp -o "$dir/templates"

# Usage: fuzz PROGRAM RUNS
fuzz() {
    if [ -n "${FUZZ_SECONDS:-}" ]; then length=-max_total_time=$FUZZ_SECONDS; else length="-seed=1 -runs=$2"; fi
    "$dir/$1" $length -max_len=512 -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix="$dir/"
}

fuzz variants 20000
fuzz templates 5000
