#!/bin/sh
# Builds one benchmark program with each of $COMPILERS, and prints the programs' paths.
# Usage: build.sh PROGRAM
set -euf
. tools/shell.sh
program=$1

ENTT=$(home_expanded "$ENTT") BENCHMARK=$(home_expanded "$BENCHMARK")
[ -z "$BENCHMARK" ] || [ -d "$BENCHMARK/include/benchmark" ] ||
    die "BENCHMARK is '$BENCHMARK', which has no include/benchmark/ in it"

# ENTT may name the headers' directory or the prefix above it. An active conda environment counts.
if [ -n "$ENTT" ]; then
    [ -d "$ENTT/include/entt" ] && ENTT=$ENTT/include
    [ -d "$ENTT/entt" ] || die "ENTT is '$ENTT', which has no entt/ or include/entt/ in it"
elif [ -d "${CONDA_PREFIX:-}/include/entt" ]; then
    ENTT=$CONDA_PREFIX/include
fi

# make builds a container by the name of its file, less the ending.
containers=$(ls bench/containers | sed -n 's/\.c$//p; s/\.cpp$//p')
odd=$(printf '%s\n' "$containers" | awk '/[^A-Za-z0-9_+-]/ || seen[$0]++ { print; exit }')
[ -z "$odd" ] || die "rename '$odd' in bench/containers/: each file needs its own name, of letters, digits and _"
SWEPT=$(printf '%s' "$SWEPT" | tr ', ' '\n\n' | sed 's/\.c$//; s/\.cpp$//' | sort -u | tr '\n' ' ')
for name in $SWEPT; do
    [ "$program" != sweeps ] || printf '%s\n' "$containers" | grep -qxF -- "$name" ||
        die "SWEPT has '$name', which is not the name of a file in bench/containers/"
done
export OPT SWEPT ENTT BENCHMARK

# Prints which of the optional and required headers the compiler finds.
find_headers() {
    for header in benchmark/benchmark.h plf_colony.h entt/entity/storage.hpp; do
        printf '#if __has_include(<%s>)\n"%s"\n#endif\n' "$header" "$header"
    done | "$1" -x c++ -std=c++17 -E -P ${ENTT:+-idirafter "$ENTT"} ${BENCHMARK:+-isystem "$BENCHMARK/include"} -
}

compilers=$(printf '%s' "$COMPILERS" | tr , ' ' | awk '{ for (i = 1; i <= NF; i++) if (!seen[$i]++) print $i }')
[ -n "$compilers" ] || die 'COMPILERS is empty; try COMPILERS="gcc clang"'
for compiler in $compilers; do need "$compiler" "${compiler##*/}"; done

for COMPILER in $compilers; do
    dir=$BUILD/bench/$(printf '%s' "$COMPILER" | tr -c 'A-Za-z0-9.+-' _)
    mkdir -p "$dir"
    echo '#include <vector>' | "$COMPILER" -x c++ -E - >/dev/null ||
        die "$COMPILER cannot compile C++; the benchmark needs GCC or Clang, and the package g++"
    headers=$(find_headers "$COMPILER")
    case $headers in
    *benchmark.h*) ;;
    *) die "Google Benchmark is missing; install libbenchmark-dev, or run 'make setup'" ;;
    esac
    echo 'int main(void) { return 0; }' | "$COMPILER" $OPT -x c -c -o "$dir/probe.o" - ||
        die "$COMPILER does not accept OPT='$OPT'"

    # Everything is rebuilt when any of this changes.
    settings=$(printf '%s\n' "$("$COMPILER" --version)" "$OPT" "$ENTT" "$BENCHMARK" "$headers")
    printf '%s\n' "$settings" | cmp -s - "$dir/settings" || printf '%s\n' "$settings" >"$dir/settings"

    printf 'Building %s with %s %s\n' "$program" "$COMPILER" "$OPT" >&2
    COMPILER=$COMPILER MAKEFLAGS='' "$MAKE" -s -j"$(getconf _NPROCESSORS_ONLN)" -f bench/scripts/build.mk DIR="$dir" "$dir/$program" >&2
    printf '%s\n' "$dir/$program"
done
