#!/bin/sh
# Times the published sets of charts afresh, into plots/. Run it from the top directory, on an idle machine.
# Usage: refresh.sh [SET]...     Without a set, it times them all.
set -eu
. tools/shell.sh
sets='main frames debug x86-64-v3 sweeps kernels costs questions study'
chosen=${*:-$sets}

# Usage: publish DIRECTORY COMMAND [SETTING]...     No other command's results go with it.
publish() {
    to=$1 command=$2
    shift 2
    make -s "$command" publish BUILD=build/refresh TO="$to" "$@"
    rm -r "build/refresh/$command"
}

rm -rf build/refresh
kinds='swarm_packed_tiles swarm_birth_tiles swarm_stable_tiles swarm_packed_rows swarm_birth_rows swarm_stable_rows'
for set in $chosen; do
    case $set in
    main) publish plots charts REPETITIONS=9 ;;
    frames)
        publish plots/frames charts REPETITIONS=7 WORKLOADS='steady short explosions tail million' \
            CONTAINERS="$kinds hand_packed_tiles hand_birth_tiles packed_columns cxx_swarm cxx_swarm_tiles plf_colony"
        ;;
    debug)
        publish plots/debug charts WORKLOADS='high game' CPPFLAGS=-DNESTED= \
            BUILDS='gcc -O0; clang -O0; gcc -Og; clang -Og' CONTAINERS='swarm_packed_tiles swarm_packed_rows tiles bitmap'
        ;;
    x86-64-v3)
        publish plots/x86-64-v3 charts WORKLOADS='high burst game' OPT='-O2 -march=x86-64-v3' \
            CONTAINERS='swarm_packed_tiles tiles columns columns_avx2 bitmap_delete_if packed_columns'
        ;;
    kernels) publish plots kernels REPETITIONS=11 ;;
    sweeps | costs | questions | study) publish plots "$set" ;;
    *) die "there is no set named '$set'; try $sets" ;;
    esac
done
