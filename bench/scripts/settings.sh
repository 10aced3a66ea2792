# Reads settings as people type them. Each function prints the clean value, or stops with the reason.

# Prints the items of a list, which spaces, commas or semicolons separate, each once and on its own line.
items_of() { printf '%s\n' "$1" | tr ',;' '  ' | awk '{ for (i = 1; i <= NF; i++) if (!seen[$i]++) print $i }'; }

one_line() { printf '%s\n' "$1" | paste -s -d ' ' -; }

# Usage: among SETTING LIST KNOWN     KNOWN has a name on each line. Capitals do not matter.
among() {
    for item in $(items_of "$2"); do
        printf '%s\n' "$3" | grep -xF -- "$item" || printf '%s\n' "$3" | grep -ixF -- "$item" ||
            die "$1 has '$item', which is not one of these: $(one_line "$3")"
    done
}

# Usage: whole_number SETTING TEXT MOST     50,000 and 50_000 are 50000. Empty text stays empty.
whole_number() {
    [ -z "$2" ] || printf '%s\n' "$2" | awk -v most="$3" '
        !/^ *[0-9]+([,_][0-9][0-9][0-9])* *$/ { exit 1 }
        { gsub(/[,_]/, ""); if ($0 + 0 < 1 || $0 + 0 > most + 0) exit 1; printf "%d\n", $0 }' ||
        die "$1 is '$2'; it must be a whole number from 1 to $3"
}

# Usage: existing_file SETTING PATH     Prints the absolute path.
existing_file() {
    set -- "$1" "$(home_expanded "$2")"
    [ -f "$2" ] || die "$1 names '$2', and there is no such file"
    case $2 in /*) printf '%s\n' "$2" ;; *) printf '%s\n' "$PWD/$2" ;; esac
}

# Usage: size_or DEFAULT
size_or() {
    case ${SIZE:-$1} in
    smoke | quick | full) echo "${SIZE:-$1}" ;;
    *) die "SIZE is '$SIZE'; it must be smoke, quick or full" ;;
    esac
}

# Prints the benchmark's flags for FRAMES, PERIOD and BATCH.
workload_flags() {
    frames=$(whole_number FRAMES "$FRAMES" 40000000) || exit
    period=$(whole_number PERIOD "$PERIOD" 2000000000) || exit
    batch=$(whole_number BATCH "$BATCH" 2000000000) || exit
    echo ${frames:+--frames=$frames} ${period:+--period=$period} ${batch:+--batch=$batch}
}

chart_formats() {
    need gnuplot gnuplot-nox
    formats=$(among FORMAT "${FORMAT:-svg}" "$(items_of 'svg png pdf')") || exit
    for format in $formats; do
        [ "$format" = svg ] || gnuplot -e "set terminal ${format}cairo" >/dev/null 2>&1 ||
            die "this gnuplot cannot write $format; install one that has Cairo (on Debian: sudo apt-get install gnuplot-nox)"
    done
    echo ${formats:-svg}
}

# Prints each build on a line, as a compiler and its flags. One that has no flags gets OPT.
chosen_builds() {
    if [ -n "$BUILDS" ]; then printf '%s\n' "$BUILDS" | tr ';' '\n'; else items_of "$COMPILERS"; fi |
        awk 'NF == 1 { $0 = $0 " " ENVIRON["OPT"] } NF { $1 = $1; if (!seen[$0]++) print }' | grep . ||
        die 'there is no compiler; try COMPILERS="gcc clang" or BUILDS="gcc -O2; clang -O3"'
}

# Prints flags for a compiler to read as @FILE, so that their quotes work and no shell sees them.
with_home_expanded() {
    printf '%s\n' "$1" | awk '{
        home = ENVIRON["HOME"]
        gsub(/[^A-Za-z0-9\/._-]/, "\\\\&", home)
        while (match($0, /(^|[ ="]|-[IL])~\//)) $0 = substr($0, 1, RSTART + RLENGTH - 3) home substr($0, RSTART + RLENGTH - 1)
        print }'
}

# Usage: ignored COMMAND SETTING...
ignored() {
    command=$1
    shift
    for setting; do
        [ -z "$(printenv "$setting")" ] || echo "note: 'make $command' does not use $setting" >&2
    done
}
