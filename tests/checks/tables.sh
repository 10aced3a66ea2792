# What the checks of the benchmark and its charts share.

# Usage: column NAME WORKLOAD CONTAINER TABLE     A missing cell gives a text that names it, and so equals no other.
column() {
    awk -F '\t' -v name="$1" -v workload="$2" -v container="$3" '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
        $1 == workload && $3 == container && name in at { found = $at[name]; exit }
        END { print found != "" ? found : "(no " name " for " container " on " workload " in " FILENAME ")"; exit found == "" }' "$4"
}

# Usage: drawn DIRECTORY CHART...
drawn() {
    directory=$1
    shift
    for chart; do has '</svg>' "$directory/$chart.svg"; done
}

# Usage: lacks TEXT FILE...
lacks() {
    grep_status=0
    grep -F -- "$@" || grep_status=$?
    [ $grep_status = 1 ] || fail "found '$1', or could not look for it"
}

# Usage: set_cells CONDITION ASSIGNMENTS <TABLE     Both are awk, in which $at["name"] is a cell.
set_cells() {
    awk -F '\t' -v OFS='\t' 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i } NR > 1 && ('"$1"') { '"$2"' } 1'
}

# Usage: row WORKLOAD CONTAINER BUILD SAMPLE...
# Prints a made-up row of a table, whose baseline takes 1 ns. The samples rise, and their number is odd.
row() {
    printf '%s\n' "$*" | awk -v OFS='\t' -v container="$2" -v build="$3" -v count=$(($# - 3)) '{
        for (i = NF - count + 1; i <= NF; i++) samples = samples (samples == "" ? "" : " ") $i
        median = $(NF - (count - 1) / 2)
        print $1, 0, container, "cc", "ok", median, $(NF - count + 1), $NF, median, 1, 5000, count, 1100, 100, 0, 0, 0,
            (container == "packed array" ? "baseline" : "library"), "stable", "capacity 100, 10-byte items, 100 frames",
            "a CPU", "CC 1", build, build, "2026-01-02T03:04:05Z", "0.2.0", 1, samples }'
}
heading() { sed 1q tests/data/results-0.1.0.tsv | sed "s/$/	build	date	version	checksum	ns_samples/"; }

# The directory that stands for a user's home, with a space and a secret in its name.
home() { echo "$PWD/$tmp/my secret"; }

charts() {
    mkdir -p "$(home)"
    HOME=$(home) make -s charts BUILD="$tmp" SIZE=smoke REPETITIONS=1 COMPILERS=gcc OPT=-O0 "$@"
}

# Usage: adapter FILE SED_SCRIPT     Writes the sample container there, edited.
adapter() {
    mkdir -p "$(home)"
    sed "$2" bench/adapter.c >"$(home)/$1"
}

cells() { sed 1d "$tmp/charts/results.tsv" | cut -f "$1" | LC_ALL=C sort -u | paste -s -d , -; }
