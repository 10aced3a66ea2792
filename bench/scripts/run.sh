#!/bin/sh
# Builds a benchmark program in each build, times them in turns, and draws the charts into
# $BUILD/NAME. That directory is replaced only when everything has succeeded.
# Usage: run.sh PROGRAM NAME
set -euf
. tools/shell.sh
. bench/scripts/settings.sh
. bench/scripts/results.sh
program=$1 name=$2

need gnuplot gnuplot-nox
chart_formats >/dev/null
if [ "$program" = study ]; then size=$(size_or full); else size=$(size_or quick); fi
repetitions=$(whole_number REPETITIONS "${REPETITIONS:-3}" 10000)
settle=
[ -n "$REPETITIONS" ] || [ "$size" = smoke ] || settle=--settle
flags=
if [ "$program" = pxs ]; then flags=$(workload_flags); else ignored "$name" FRAMES PERIOD BATCH; fi
programs=$(sh bench/scripts/build.sh "$program")

draft=$BUILD/$name.part$$
rm -rf "$draft"
mkdir "$draft"
trap 'rm -rf "$draft"' EXIT
trap 'exit 130' HUP INT TERM

results_of() { printf '%s\n' "$draft/$(basename "${1%/*}")"; }

time_program() {
    results=$(results_of "$1")
    "$1" --size="$size" $flags --benchmark_repetitions="$repetitions" --paired $settle --progress --take-turns \
        --table="$results.tsv" --benchmark_out="$results.json" 3>&1 >"$results.log" ||
        echo $? >"$results.failed"
}

# Joins the programs into the ring that bench/harness/turns.h describes.
ring() {
    if [ $# -eq 1 ]; then time_program "$1" >"$draft/ring"; else time_program "$1" | (shift && ring "$@"); fi
}

echo "Timing $program: size $size, $repetitions repetitions${settle:+, and more where a figure is in doubt}" >&2
mkfifo "$draft/ring"
{ printf '\0' && cat -u "$draft/ring"; } | ring $programs
rm "$draft/ring"

# A program that fails takes the others with it, and they exit with status 1.
hint=
[ -z "$PARTICLE" ] || hint='. None of spawn, step and draw may use a member that was not set, or anything that changes between calls, such as rand()'
for path in $programs; do
    results=$(results_of "$path")
    [ ! -e "$results.failed" ] || [ "$(cat "$results.failed")" -le 128 ] ||
        die "$path was stopped by SIG$(kill -l "$(cat "$results.failed")"), so no chart was drawn"
done
for path in $programs; do
    results=$(results_of "$path")
    [ ! -e "$results.failed" ] || die "the benchmark failed, so no chart was drawn$hint"
    [ -e "$draft/results" ] || sed 1q "$results.tsv" >"$draft/results"
    sed 1d "$results.tsv" >>"$draft/results"
    rm "$results.tsv"
done
mv "$draft/results" "$draft/results.tsv"

sh plots/draw.sh "$name" "$draft/results.tsv" "$draft"
rm -rf "${BUILD:?}/$name"
mv "$draft" "$BUILD/$name"

set -- "$BUILD/$name/results.tsv"
if [ "$name" = study ]; then read_results -f bench/results/study.awk "$1" bench/study.tsv; else read_results -f bench/results/rank.awk "$1"; fi
[ ! -e "$BUILD/$name/pxs.txt" ] || { echo && cat "$BUILD/$name/pxs.txt"; }
printf '\nThe results are in %s/\n' "$BUILD/$name"
[ "$name" = charts ] && [ -n "$PARTICLE" ] || exit 0
for path in $programs; do cat "${path%/*}/own.simd"; done
read_results -f bench/results/fastest.awk "$1"
