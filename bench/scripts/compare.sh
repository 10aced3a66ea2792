#!/bin/sh
# Sets the results in $A beside those in $B, and asks ministat which differences are beyond noise.
set -euf
. tools/shell.sh
. bench/scripts/settings.sh
. bench/scripts/results.sh

[ -n "$A" ] && [ -n "$B" ] || die 'name two directories of results, as in: make compare A=before B=build/charts'
need ministat ministat

# Usage: table_in SETTING PATH     The path is a table, or a directory that has one.
table_in() {
    if [ -d "$(home_expanded "$2")" ]; then existing_file "$1" "${2%/}/results.tsv"; else existing_file "$1" "$2"; fi
}
a=$(table_in A "$A")
b=$(table_in B "$B")

top=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
read_results -f "$top/bench/results/compare.awk" "$a" "$b"
