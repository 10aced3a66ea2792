#!/bin/sh
# Runs the workloads in valgrind's simulator, and prints what an update costs each container.
set -euf
. tools/shell.sh
. bench/scripts/settings.sh
. bench/scripts/results.sh

need valgrind valgrind
size=$(size_or quick)
flags=$(workload_flags)
# The simulator is about fifty times slower than the processor.
CONTAINERS=${CONTAINERS:-tiles bitmap bitmap_delete_if}
programs=$(sh bench/scripts/build.sh pxs)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'kill $jobs; exit 130' HUP INT TERM

# The counts start afresh at each bench_start and are saved at each bench_stop, so that the Nth file
# holds the timed pass of the Nth row. The caches are fixed, so that machines agree.
simulate() {
    strip -S -o "$scratch/$1" "$2" # An older valgrind stops at Clang's debug information.
    exec valgrind --tool=callgrind --cache-sim=yes --branch-sim=yes --I1=32768,8,64 --D1=32768,8,64 --LL=8388608,16,64 \
        --zero-before='bench_start*' --dump-before='bench_stop*' --callgrind-out-file="$scratch/$1.counts" \
        --log-file="$scratch/$1.log" "$scratch/$1" --size="$size" $flags --benchmark_repetitions=1 --progress \
        --benchmark_enable_random_interleaving=false --table="$scratch/$1.tsv" >/dev/null
}

# Counts do not depend on what else is running, so the builds run together.
echo "Simulating: size $size" >&2
build=0 jobs=
for path in $programs; do
    build=$((build + 1))
    simulate $build "$path" &
    jobs="$jobs $!"
done

build=0 failed=
for job in $jobs; do
    build=$((build + 1))
    wait "$job" || failed=$scratch/$build.log
    set -- "$@" "$scratch/$build.tsv"
done
if [ -n "$failed" ]; then
    ! grep -Eq 'Unrecognised instruction|unhandled instruction' "$failed" ||
        die 'valgrind does not know an instruction, such as those of AVX-512; try -march=x86-64-v3 in place of -march=native'
    tail -n 20 "$failed" >&2
    die 'the benchmark failed under valgrind'
fi
read_results -f bench/results/explain.awk "$@"
