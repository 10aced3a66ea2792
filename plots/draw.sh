#!/bin/sh
# Draws a set of charts from a results table. Run it in the top directory.
# Usage: sh plots/draw.sh charts|sweeps|questions|costs|kernels RESULTS.tsv DIRECTORY
#
# gnuplot runs backquotes in its commands, so no text from the table or the caller gets there: it
# works in a scratch directory, on files with fixed names.
set -eu
. tools/shell.sh
[ $# -eq 3 ] || die "usage: sh plots/draw.sh charts|sweeps|questions|costs|kernels RESULTS.tsv DIRECTORY"
[ -f "$2" ] || die "there is no results table at '$2'"
need gnuplot gnuplot-nox

top=$PWD
case $2 in /*) results=$2 ;; *) results=./$2 ;; esac
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C.UTF-8

# Usage: chart bars|lines FILE WORKLOAD TITLE AXIS [AWK VARIABLE]...
chart() {
    style=$1 file=$2 workload=$3 title=$4 axis=$5
    shift 5
    SCRATCH=$scratch LC_ALL=C awk -v workload="$workload" -v title="$title" -v axis="$axis" "$@" \
        -f bench/scripts/table.awk -f plots/scripts/select.awk -f "plots/scripts/$style.awk" "$results"
    [ -e "$scratch/panel1" ] || return 0
    cat "$top/plots/scripts/page.gp" "$top/plots/scripts/$style.gp" | (cd "$scratch" && gnuplot >"$file.svg")
    rm "$scratch"/panel*
}

update='nanoseconds per update'
case $1 in
charts)
    chart bars high high 'High load: nearly full, with few holes' "$update"
    chart bars high-fast high 'High load, without the unordered list' "$update" -v without=Unordered
    chart bars low low 'Low load: about 190 of 10,000 slots live' "$update"
    chart bars memory burst 'Memory beyond a plain array of 10,000 particles, when full' bytes -v value=overhead
    chart bars burst burst 'Burst: fills up, then thins out to scattered holes' "$update"
    chart bars large large 'Large: a capacity of a million' "$update"
    chart bars game game 'Game: floats, and a draw pass every frame' 'ns per update and draw'
    chart bars pools pools 'Pools: the game workload in 64 pools of 64 to 4,096 slots' 'ns per update and draw'
    chart bars birth birth 'Birth order: the game workload, drawn oldest first' 'ns per update and draw'
    ;;
sweeps)
    chart lines occupancy occupancy 'Scattered holes in a million slots' "$update" -v across='live slots (%)'
    chart lines capacity capacity 'A full pool, by capacity' "$update" -v across=capacity
    chart lines item-size item-size 'A full pool of 100,000, by item size' "$update" -v across='bytes an item' -v base=2
    chart lines round-capacity round-capacity 'Twelve floats, at powers of two and beside them' "$update" -v across=slots -v spaced=1
    chart lines new new 'One new into a nearly full array' 'nanoseconds per new' -v across=capacity
    chart lines delete delete 'One delete from a nearly full array' 'nanoseconds per delete' -v across=capacity
    ;;
questions)
    chart bars scan high 'One bit scan an item, at high load' "$update" -v without='[Ll]ist'
    chart bars locality high 'Memory order against the cost of delete, at high load' "$update" -v without=scan
    ;;
costs)
    chart bars threads large 'Two threads against one, on large' "$update"
    chart bars bulk bulk 'Bulk work on a million dense items' 'nanoseconds per 20-byte item' -v at=1000000
    chart bars sort sort 'Sorting 100,000 particles by depth' 'nanoseconds per item'
    chart lines load load 'Loading in a random order' 'nanoseconds per item' -v across=items -v base=2
    ;;
kernels)
    chart lines vectorised vectors 'A kernel that vectorises' "$update" -v across='live slots (%)' -v spaced=1
    chart lines scalar sine 'A kernel that stays scalar' "$update" -v across='live slots (%)' -v spaced=1
    ;;
*) die "there is no set of charts named '$1'; try charts, sweeps, questions, costs or kernels" ;;
esac

set -- "$3" "$scratch"/*.svg
[ -e "$2" ] || die "'$results' has no results for that set of charts"
mkdir -p -- "$1"
cp -- "$scratch"/*.svg "$1"
