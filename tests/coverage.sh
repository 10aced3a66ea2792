#!/bin/sh
# Reports how much of variants/ the unit tests run, and each branch that never went both ways.
set -eu
. tools/shell.sh
. tests/unit/build.sh
need llvm-cov llvm
need llvm-profdata llvm

dir=$BUILD/coverage
rm -rf "$dir"
mkdir -p "$dir"
# A stand-in for the shipped header, so that lines are counted in its sources.
echo '#include "variants/all.h"' >"$dir/sparsearray.h"

# Usage: cover NAME [FLAG]...
cover() {
    name=$1
    shift
    clang -std=c99 -I"$dir" -I. -fprofile-instr-generate -fcoverage-mapping "$@" $UNIT -o "$dir/$name"
    LLVM_PROFILE_FILE=$dir/$name.raw "$dir/$name" >/dev/null
    llvm-profdata merge "$dir/$name.raw" -o "$dir/$name.data"
    set -- -instr-profile="$dir/$name.data" "$dir/$name"
    llvm-cov export -format=lcov -skip-functions "$@" variants | grep -v '^BR' >"$dir/$name.lines"
    llvm-cov export -skip-expansions "$@" | tr '{' '\n' | grep '^"branches":\[\[.*"name"' >"$dir/$name.branches"
}

cover hooked
cover plain -DFEW_CAPACITIES -DNDEBUG -DSPARR_PORTABLE
cover poisoned -DFEW_CAPACITIES -DSPARR_POISON -fsanitize=address
awk -f tests/coverage.awk "$dir"/*.lines "$dir"/*.branches
