#!/bin/sh
# Fuzzes the model test on every variant: 20,000 runs from a fixed seed, or for $FUZZ_SECONDS.
set -eu
. tests/flags.sh
. tests/unit/build.sh

mkdir -p "$BUILD/fuzz"
clang -std=c99 -I. -O1 $SANITIZE -fsanitize=fuzzer $MODEL tests/programs/fuzz.c -o "$BUILD/fuzz/fuzz"
if [ -n "${FUZZ_SECONDS:-}" ]; then set -- -max_total_time="$FUZZ_SECONDS"; else set -- -seed=1 -runs=20000; fi
"$BUILD/fuzz/fuzz" "$@" -max_len=512 -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix="$BUILD/fuzz/"
