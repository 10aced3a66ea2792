#!/bin/sh
# Draws a set of charts from a results table, in each format that $FORMAT lists: svg, png or pdf.
# Usage: sh plots/draw.sh charts|sweeps|questions|costs|kernels|study RESULTS.tsv DIRECTORY
#
# gnuplot runs backquotes in its commands, so no text from the table or the caller gets there: it
# works in a scratch directory, on files with fixed names.
set -euf
top=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
. "$top/tools/shell.sh"
. "$top/bench/scripts/settings.sh"
. "$top/bench/scripts/results.sh"
[ $# -eq 3 ] || die "usage: sh plots/draw.sh charts|sweeps|questions|costs|kernels|study RESULTS.tsv DIRECTORY"
[ ! -d "$2" ] || set -- "$1" "$2/results.tsv" "$3"
[ -f "$2" ] || die "there is no results table at '$2'"
formats=$(chart_formats)

case $2 in /*) results=$2 ;; *) results=./$2 ;; esac
published=
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/drawn"
export LC_ALL=C.UTF-8

# Usage: check_names WORKLOADS
check_names() { read_results -f "$top/plots/scripts/names.awk" -v workloads="$1" "$results"; }

# Usage: chart bars|lines FILE WORKLOADS TITLE AXIS [VARIABLE=VALUE]...
# scripts/select.awk and the style's own script explain the variables.
chart() {
    style=$top/plots/scripts/$1 file=$2 variables="-v workloads=$3" title=$4 axis=$5
    shift 5
    for variable; do set -- "$@" -v "$variable" && shift; done
    rm -rf "$scratch/data"
    mkdir "$scratch/data"
    SCRATCH=$scratch/data read_results -f "$top/plots/scripts/select.awk" -f "$style.awk" -f "$top/plots/scripts/text.awk" $variables \
        -v title="$title" -v axis="$axis" "$@" "$results" ${published:+"$published"} >"$scratch/data/as_text"
    [ -e "$scratch/data/panel1" ] || return 0
    [ ! -s "$scratch/data/as_text" ] || cp "$scratch/data/as_text" "$scratch/drawn/$file.txt"
    for format in $formats; do
        { echo "format = '$format'" && cat "$top/plots/scripts/page.gp" "$style.gp"; } |
            (cd "$scratch/data" && gnuplot >"../drawn/$file.$format")
    done
}

. "$top/plots/sets.sh"

[ -n "$(ls "$scratch/drawn")" ] || die "'$results' has no results for that set of charts"
mkdir -p -- "$3"
set +f
cp -- "$scratch"/drawn/* "$3"
