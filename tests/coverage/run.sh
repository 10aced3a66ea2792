#!/bin/sh
# Reports how much of variants/ the tests run, and each branch that never went both ways.
# It fails if the share of either is below the percentage on its last line.
set -eu
. tools/shell.sh
. tests/unit/build.sh
need llvm-cov llvm
need llvm-profdata llvm
need jq jq

dir=$BUILD/coverage
rm -rf "$dir"
mkdir -p "$dir"
# A stand-in for the shipped header, so that lines are counted in its sources.
# Counting is a side effect, which no proof survives. PROOF stands in for it where the kernels have no other.
cat >"$dir/sparsearray.h" <<'END'
#include "variants/all.h"
#ifdef PROOF
#undef SPARR_DEFINE_PROOF_
#define SPARR_DEFINE_PROOF_(f) \
    static sparr_proof_ f##_proof_(const size_t *unused) { return PROOF; }
#endif
END

# Usage: cover NAME ARGUMENTS FLAG_OR_SOURCE...
cover() {
    name=$1 arguments=$2
    shift 2
    clang -I"$dir" -I. -fprofile-instr-generate -fcoverage-mapping "$@" -lstdc++ -lm -o "$dir/$name"
    LLVM_PROFILE_FILE=$dir/$name.raw "$dir/$name" $arguments >/dev/null
    llvm-profdata merge "$dir/$name.raw" -o "$dir/$name.data"
    llvm-cov export -skip-expansions -instr-profile="$dir/$name.data" "$dir/$name" >"$dir/$name.json"
    llvm-cov export -format=lcov -skip-functions -instr-profile="$dir/$name.data" "$dir/$name" variants >"$dir/$name.lcov"
}

cover hooked '' -DEVERY_CAPACITY $UNIT
cover plain '' -DNDEBUG -DSPARR_PORTABLE $UNIT
cover poisoned '' -O1 -DSPARR_POISON -fsanitize=address $UNIT

# The unit tests have listed every C function. These list only what they use, and so no constexpr function.
used='-mllvm -limited-coverage-experimental'
clang -I. -c tests/unit/check.c -o "$dir/check.o"
cover maths 'specials bits' $used -ffp-contract=off tests/programs/maths.c
cover typed '' $used tests/programs/typed_kernels.c "$dir/check.o"
for order in PACKED BIRTH STABLE; do
    for proof in PURE ISOLATED; do
        cover $order-$proof '' $used -O1 -ffp-contract=off -DPROOF=SPARR_${proof}_ -DKIND=SPARR_${order}_TILES tests/programs/idioms.c
    done
done
pure="$used -O1 -ffp-contract=off -DPROOF=SPARR_PURE_"
for program in unwritten_holes straddling_members games kernel; do cover $program '' $pure tests/programs/$program.c; done
for program in reductions contexts overlaps unmasked unset_members large_swarms; do cover $program '' $pure tests/programs/$program.c "$dir/check.o"; done
cover undispatched '' $pure -DSPARR_NO_DISPATCH tests/programs/reductions.c "$dir/check.o"
for program in own_array odd_swarms; do cover $program '' $used -O1 tests/programs/$program.c "$dir/check.o"; done
cover side_effects '' $used -O1 tests/programs/side_effects.c tests/programs/elsewhere.c "$dir/check.o"
cover templates '' $used -std=c++20 tests/cxx/*.cpp "$dir/check.o"
jq -r -f tests/coverage/branches.jq "$dir"/*.json >"$dir/branches.tsv"
awk -v least_lines=98 -v least_branches=97 -f tests/coverage/report.awk "$dir"/*.lcov "$dir/branches.tsv"
