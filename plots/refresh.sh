#!/bin/sh
# Times the published sets of charts afresh, into plots/. Run it from the top directory, on an idle machine.
# Usage: refresh.sh [SET]...     Without a set, it times them all.
set -eu
. tools/shell.sh
sets='main frames headline debug x86-64-v3 sweeps kernels costs questions study'
chosen=${*:-$sets}

# Usage: publish DIRECTORY COMMAND [SETTING]...     No other command's results go with it.
publish() {
    to=$1 command=$2
    shift 2
    make -s "$command" publish BUILD=build/refresh TO="$to" "$@"
    rm -r "build/refresh/$command"
}

# The README's chart leaves out the C++ templates, which are timed in the same run.
draw_headline() {
    awk -F '\t' '$3 !~ /^sparr::/' plots/headline/results.tsv >build/refresh/headline.tsv
    sh plots/draw.sh charts build/refresh/headline.tsv build/refresh/headline
    rm plots/headline/*.svg
    cp build/refresh/headline/summary.svg plots/headline.svg
}

rm -rf build/refresh
kinds='swarm_packed_tiles swarm_birth_tiles swarm_stable_tiles swarm_packed_rows swarm_birth_rows swarm_stable_rows'
for set in $chosen; do
    case $set in
    main) publish plots charts REPETITIONS=15 ;;
    frames)
        publish plots/frames charts REPETITIONS=7 WORKLOADS='steady short explosions tail million' \
            CONTAINERS="$kinds hand_packed_tiles hand_birth_tiles packed_columns plf_colony"
        ;;
    headline)
        publish plots/headline charts REPETITIONS=15 \
            CONTAINERS='swarm_packed_tiles swarm_birth_tiles swarm_stable_rows hand_packed_tiles cxx_swarm cxx_swarm_tiles plf_colony'
        draw_headline
        ;;
    debug)
        publish plots/debug charts REPETITIONS=5 WORKLOADS='high game' CPPFLAGS=-DNESTED= \
            BUILDS='gcc -O0; clang -O0; gcc -Og; clang -Og' CONTAINERS='swarm_packed_tiles swarm_packed_rows tiles bitmap'
        ;;
    x86-64-v3)
        publish plots/x86-64-v3 charts REPETITIONS=11 WORKLOADS='high burst game' OPT='-O2 -march=x86-64-v3' \
            CONTAINERS='swarm_packed_tiles tiles columns columns_avx2 bitmap_delete_if packed_columns'
        ;;
    sweeps | costs) publish plots "$set" REPETITIONS=7 ;;
    kernels | questions) publish plots "$set" REPETITIONS=11 ;;
    study) publish plots study ;;
    *) die "there is no set named '$set'; try $sets" ;;
    esac
done
