#!/bin/sh
# Builds a benchmark program with each compiler, times them one after another, and draws the charts
# into $BUILD/NAME. That directory is replaced only when everything has succeeded.
# Usage: run.sh PROGRAM NAME
set -euf
. tools/shell.sh
program=$1 name=$2

case $SIZE in
smoke) repetitions=${REPETITIONS:-3} ;;
quick | full) repetitions=${REPETITIONS:-5} ;;
*) die "SIZE is '$SIZE'; it must be smoke, quick or full" ;;
esac
case $repetitions in *[!0-9]* | 0) die "REPETITIONS is '$repetitions'; it must be a whole number above 0" ;; esac
need gnuplot gnuplot-nox
programs=$(sh bench/scripts/build.sh "$program")

draft=$BUILD/$name.part$$
rm -rf "$draft"
mkdir "$draft"
trap 'rm -rf "$draft"' EXIT
trap 'exit 130' HUP INT TERM

for path in $programs; do
    compiler=$(basename "$(dirname "$path")")
    echo "Timing $program under $compiler: size $SIZE, $repetitions repetitions" >&2
    "$path" --size="$SIZE" --benchmark_repetitions="$repetitions" --progress \
        --table="$draft/one.tsv" --benchmark_out="$draft/$compiler.json" >"$draft/$compiler.log" ||
        die "the benchmark failed under $compiler, so no chart was drawn"
    [ -e "$draft/results.tsv" ] || sed 1q "$draft/one.tsv" >"$draft/results.tsv"
    sed 1d "$draft/one.tsv" >>"$draft/results.tsv"
    rm "$draft/one.tsv"
done

sh plots/draw.sh "$name" "$draft/results.tsv" "$draft"
rm -rf "${BUILD:?}/$name"
mv "$draft" "$BUILD/$name"
LC_ALL=C awk -f bench/scripts/table.awk -f bench/scripts/rank.awk "$BUILD/$name/results.tsv"
printf '\nThe results are in %s/\n' "$BUILD/$name"
