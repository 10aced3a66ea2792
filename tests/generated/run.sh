#!/bin/sh
# Tries many generated types under one compiler, a program for each seed, and prints what goes wrong.
# Usage: sh tests/generated/run.sh [--lean] FIRST_SEED LAST_SEED COMPILER [FLAG]...
#
# A lean type is small, takes one or two paths and has no dispatch, so it costs a fifth as much.
#   COUNT        how many types a program has; the default is 50
#   HEADER_DIR   the directory of the sparsearray.h to test
#   KEEP         a directory that gets the source of each program that fails
set -u
. tests/generated/build.sh
TYPES=full count=${COUNT:-50} status=0
if [ "${1:-}" = --lean ]; then
    TYPES=lean
    shift
    set -- "$@" -DSPARR_NO_DISPATCH
fi
seed=$1 last_seed=$2
shift 2
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
trap 'exit 130' HUP INT TERM

while [ "$seed" -le "$last_seed" ]; do
    if ! generated_types_give_their_scalar_results "$seed" "$count" "$@" >"$tmp/log" 2>&1; then
        status=1
        [ -z "${KEEP:-}" ] || cp "$tmp/types.c" "$KEEP/$TYPES-$seed.c"
    fi
    echo "seed $seed, $*: $(grep -c '^ok ' "$tmp/log") of $count types are right"
    grep -v '^ok ' "$tmp/log"
    seed=$((seed + 1))
done
exit $status
