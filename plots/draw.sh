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

# Usage: chart bars|lines FILE WORKLOADS TITLE AXIS [VARIABLE=VALUE]...
# scripts/select.awk and the style's own script explain the variables.
chart() {
    style=$top/plots/scripts/$1 file=$2 variables="-v workloads=$3" title=$4 axis=$5
    shift 5
    for variable; do set -- "$@" -v "$variable" && shift; done
    rm -rf "$scratch/data"
    mkdir "$scratch/data"
    SCRATCH=$scratch/data read_results -f "$top/plots/scripts/select.awk" -f "$style.awk" $variables \
        -v title="$title" -v axis="$axis" "$@" "$results" ${published:+"$published"}
    [ -e "$scratch/data/panel1" ] || return 0
    for format in $formats; do
        { echo "format = '$format'" && cat "$top/plots/scripts/page.gp" "$style.gp"; } |
            (cd "$scratch/data" && gnuplot >"../drawn/$file.$format")
    done
}

update='nanoseconds per update'
frame='nanoseconds per update and draw'
live='{live} of {capacity} slots live on average'
case $1 in
charts)
    chart bars summary high,low,burst,large,game,explosions,steady,short,tail,million,custom 'Time against a packed array' "time, as a multiple of the packed array's" value=ratio groups=1
    chart bars high high "High load: $live" "$update"
    chart bars high-fast high "High load, without the unordered list: $live" "$update" without=Unordered shorter=1
    chart bars low low "Low load: $live" "$update"
    chart bars memory burst 'Memory beyond a plain array: {capacity} particles of {bytes} bytes' bytes value=overhead
    chart bars burst burst "Bursts that thin out to scattered holes: $live" "$update"
    chart bars large large "Large pool: $live" "$update"
    chart bars game game "Game, with floats and a draw pass: $live" "$frame"
    chart bars explosions explosions "Explosions that refill the pool once a lifetime: $live" "$frame"
    chart bars steady steady "A steady stream with random lifetimes: $live" "$frame"
    chart bars short short "Short lives: $live" "$frame"
    chart bars tail tail "Explosions of which a few particles linger: $live" "$frame"
    chart bars million million "A steady stream in a large pool: $live" "$frame"
    chart bars pools pools 'The game workload in many small pools' "$frame"
    chart bars birth birth "The game workload, drawn oldest first: $live" "$frame"
    chart bars custom custom "Custom particle: {bytes} bytes, $live" "$update"
    ;;
sweeps)
    chart lines occupancy occupancy 'Scattered holes: {capacity} slots' "$update" across='live slots (%)' spaced=1
    chart lines capacity capacity 'A full pool, by capacity' "$update" across=capacity
    chart lines item-size item-size 'A full pool, by item size: {capacity} slots' "$update" across='bytes an item' base=2
    chart lines round-capacity round-capacity 'Twelve floats, at powers of two and beside them' "$update" across=slots spaced=1
    chart lines new new 'One new into a nearly full array' 'nanoseconds per new' across=capacity
    chart lines delete delete 'One delete from a nearly full array' 'nanoseconds per delete' across=capacity
    ;;
questions)
    chart bars scan high "One bit scan an item: $live" "$update" without='[Ll]ist'
    chart bars locality high "Memory order against the cost of delete: $live" "$update" without=scan
    ;;
costs)
    chart bars threads large "Two threads against one: $live" "$update"
    chart lines threads-by-size threads 'Two threads against one, in a full pool of twelve floats' "$update" across=slots spaced=1
    chart bars bulk bulk 'Bulk work on a million dense items' 'nanoseconds per item' at=1000000
    chart bars swarm spawn,emitters,tiny,growth 'A swarm against a packed array, and its slowest add against a vector' "time, as a multiple of the baseline's" value=ratio
    chart bars engine bounds,depth 'A bounding box, and a frame that is drawn by depth' "time, as a multiple of the packed array's" value=ratio
    chart bars hive insert-growing,insert-holes,erase-loop,erase-kept,erase-if,erase-range 'Inserting and erasing, against plf::colony' "time, as a multiple of the colony's" value=ratio
    chart bars hive-loops forwards-full,forwards-half,backwards-full,backwards-half 'Loops over iterators, against plf::colony' "time, as a multiple of the colony's" value=ratio
    chart bars swirl swirl 'Two threads against one, through f_mark and f_part' "$frame"
    chart bars sort sort 'Sorting particles by depth' 'nanoseconds per item'
    chart lines load load 'Loading in a random order' 'nanoseconds per item' across=items base=2
    chart bars compile compile 'Compiling swarms with three kernels each, against packed arrays' "CPU time, as a multiple of the packed array's" value=ratio
    ;;
kernels)
    chart lines vectorised vectors 'A kernel that vectorises' "$update" across='live slots (%)' spaced=1
    chart lines scalar sine 'A kernel that stays scalar' "$update" across='live slots (%)' spaced=1
    chart bars effects ramps,emitter,curves,sand,bullets 'Whole frames of five effects' "time, as a multiple of the packed array's" value=ratio
    chart bars idioms idioms 'Idioms on packed tiles: {capacity} items' "time, as a multiple of the packed array's" value=ratio without=^packed
    ;;
study)
    published=$top/bench/study.tsv
    chart bars figure-1 high 'Figure 1, high load: {frames} frames' seconds value=seconds
    chart bars figure-2 high 'Figure 2, high load without the unordered list: {frames} frames' seconds value=seconds without=Unordered
    chart bars figure-3 low 'Figure 3, low load: {frames} frames' seconds value=seconds
    chart bars figure-4 high 'Figure 4, memory' "memory, as a multiple of a plain array's" value=bytes without=^ChunkSA
    ;;
*) die "there is no set of charts named '$1'; try charts, sweeps, questions, costs, kernels or study" ;;
esac

[ -n "$(ls "$scratch/drawn")" ] || die "'$results' has no results for that set of charts"
mkdir -p -- "$3"
set +f
cp -- "$scratch"/drawn/* "$3"
