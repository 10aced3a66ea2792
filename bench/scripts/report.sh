#!/bin/sh
# Writes $BUILD/report.html from every set of results in $BUILD. The page needs no other file.
set -eu
. tools/shell.sh
. bench/scripts/results.sh

need gnuplot gnuplot-nox
if [ -f "$BUILD/charts/results.tsv" ]; then
    echo "Reporting the results that are in $BUILD/; 'make charts report' measures them again" >&2
else
    sh bench/scripts/run.sh pxs charts
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Usage: figures SET HEADING [CHART]...     Prints the set's charts, with the named ones first.
figures() {
    [ -f "$BUILD/$1/results.tsv" ] || return 0
    drawn=$scratch/$1
    FORMAT=svg sh plots/draw.sh "$1" "$BUILD/$1/results.tsv" "$drawn"
    printf '<h2>%s</h2>\n' "$2"
    shift 2
    rm -f "$drawn/high-fast.svg"
    for chart in "$@" $(ls "$drawn" | sed 's/\.svg$//'); do
        [ -e "$drawn/$chart.svg" ] || continue
        echo '<figure>'
        sed '/^<?xml/d; s|<title>[^<]*</title>||' "$drawn/$chart.svg"
        echo '</figure>'
        rm "$drawn/$chart.svg"
    done
}

page=bench/results/report.html
{
    sed '/<!-- results -->/,$d' $page
    read_results -f bench/results/report.awk "$BUILD/charts/results.tsv"
    figures charts Charts pxs summary explosions game steady short tail million high low burst large custom pools birth
    figures sweeps 'Sweeps' occupancy
    figures kernels 'Kernels' vectorised
    figures costs 'Bulk work, threads and compiling'
    figures questions 'Bit scans and lists'
    figures study 'The 2017 study, repeated'
    sed '1,/<!-- results -->/d' $page
} >"$scratch/report.html"
mv "$scratch/report.html" "$BUILD/report.html"
echo "Wrote $BUILD/report.html"
