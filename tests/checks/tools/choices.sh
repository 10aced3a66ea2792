# Choosing what `make charts` times: builds, containers, workloads, and files from outside the project.

. tests/checks/tables.sh

columns_has_a_second_name() {
    charts CONTAINERS='columns_kernel columns' WORKLOADS=high FRAMES=20
    same "$(cells 3) $(grep -c ColumnSA "$tmp/charts/results.tsv")" 'ColumnSA,packed array 1'
}

only_the_chosen_are_built_and_run() {
    charts CONTAINERS='bitmap.c, Tiles' WORKLOADS='HIGH game' FORMAT=svg,PNG,pdf FRAMES=20 BATCH=7
    same "$(cells 1) $(cells 3)" 'game,high BitmapSA,TileSA,packed array'
    same "$(find "$tmp/bench" -path '*containers*' -name '*.o' | wc -l)" 6
    has '20 frames, period 1, batch 7,' "$tmp/charts/results.tsv"
    same "$(cd "$tmp/charts" && echo *.svg)" 'game.svg high.svg pxs.svg summary.svg'
    same "$(head -c 4 "$tmp/charts/high.pdf") $(head -c 4 "$tmp/charts/game.png" | tail -c 3)" '%PDF PNG'
    mkdir "$tmp/published"
    echo earlier >"$tmp/published/low.svg"
    make -s publish BUILD="$tmp" TO="$tmp/published" 2>"$tmp/err"
    same "$(cat "$tmp/published/low.svg" "$tmp/err")" "earlier
note: $tmp/published/low.svg is not from this run, and was left as it is"
    cmp "$tmp/charts/high.png" "$tmp/published/high.png"
}

a_wrong_choice_lists_the_right_ones() {
    refused "CONTAINERS has 'TileSA', which is not one of these: alive_flags bitmap " charts CONTAINERS=TileSA
    refused "WORKLOADS has 'hi', which is not one of these: high low burst large game explosions pools birth steady short tail million" charts WORKLOADS=hi
    refused "FORMAT has 'jpg', which is not one of these: svg png pdf" charts FORMAT=svg,jpg
    refused "gcc does not accept '-Ofastest', from BUILDS" charts BUILDS='gcc -O2; gcc -Ofastest'
    refused 'apt-get install clang-99' charts BUILDS='gcc -O2; clang-99 -O2'
    refused 'builds have semicolons' charts BUILDS='gcc clang'
    refused 'compilers go in BUILDS' charts BUILD='gcc -O3'
    refused 'no setting is named WORKLOAD' charts WORKLOAD=high SIZE=none
    refused "'gcc -g' has no -O flag" charts BUILDS='gcc -g; clang-99'
    refused 'there is no compiler' charts BUILDS=' ; '
    refused "BATCH is '1.5'" charts BATCH=1.5
    refused 'CAPACITY needs PARTICLE' charts CAPACITY=5
    refused "CAPACITY is '0'" charts PARTICLE=tests/data/outside/spark.h CAPACITY=0
    refused 'leave WORKLOADS out' charts PARTICLE=tests/data/outside/spark.h WORKLOADS=high
    refused 'PARTICLE names' charts PARTICLE='~/missing.h'
    refused 'EXTRA names' charts EXTRA=README.md
    prints '' find "$tmp" -name '*.o'
}

# Each build logs its letter as a repetition starts and ends, and waits as it would on a busy machine.
# The second has one workload fewer.
builds_take_turns_and_never_overlap() {
    adapter turns.c 's/^static pool \*pool_open(void) {/#include <poll.h>\
#include <stdio.h>\
#define NOT_RUN (WHO == 98 \&\& CAPACITY > 10000 ? "no" : NULL)\
static void note(void) { fputc(WHO, stderr), poll(NULL, 0, 50); }\
& note();/; s/free(a);/note(); &/'
    copy_project "$tmp/project"
    find "$tmp/project/bench/containers" -type f -exec rm {} +
    make -s -C "$tmp/project" charts SIZE=smoke REPETITIONS=2 WORKLOADS='high game' FRAMES=20 EXTRA="$(home)/turns.c" \
        BUILDS='gcc -O0 -DWHO=97;gcc  -O0 -DWHO=98; clang -O0 -DWHO=99;' 2>"$tmp/err" >"$tmp/out"
    same "$(sed -n 's/  .* runs$//p' "$tmp/err" | tr -d '\n')" aabbccaabbccaaccaacc
    for text in '>gcc -O0 -DWHO=97<' '>gcc -O0 -DWHO=98<' '>clang -O0 -DWHO=99<'; do
        has "$text" "$tmp/project/build/charts/high.svg"
    done
    has 'warning: high was too noisy to rank: the machine was busy' "$tmp/out"
}

a_crash_in_one_build_stops_them_all() {
    adapter crash.c 's/free(a);/if (CRASH) abort(); &/'
    refused 'gcc_-O0_-DCRASH_1/pxs was stopped by SIGABRT' charts CONTAINERS=packed_array WORKLOADS=low EXTRA='~/crash.c' \
        BUILDS='gcc -O0 -DCRASH=0; gcc -O0 -DCRASH=1'
    [ ! -e "$tmp/charts" ]
}

an_outside_container_builds_and_its_paths_stay_private() {
    adapter 'my adapter.c' 's/^#define NAME.*/#include <third.h>\
#include "beside.h"/; s/return a->count; }/return counted(a->count); }/'
    mkdir "$(home)/lib"
    echo '#error "not the benchmark particle.h"' >"$(home)/particle.h"
    echo '#define NAME "first name"' >"$(home)/beside.h"
    echo 'size_t counted(size_t count);' >"$(home)/lib/third.h"
    echo 'unsigned long counted(unsigned long count) { return count; }' | gcc -x c -shared -fPIC - -o "$(home)/lib/libthird.so"
    set -- CONTAINERS=packed_array WORKLOADS=high EXTRA='~/my adapter.c' CPPFLAGS='-I~/lib -DKEPT=`x`' \
        BUILDS="$(command -v gcc) -O0 -I/secret -isystem secret -I secret -Isecret -fdebug-prefix-map=/secret=."
    refused 'its libraries from LDLIBS' charts "$@"
    charts "$@" LDLIBS="-L'$(home)/lib' -lthird"
    same "$(cells 3)" 'first name,packed array'
    has '-DKEPT=`x`' "$tmp/charts/high.svg"
    make -s report BUILD="$tmp"
    lacks secret "$tmp"/charts/*.svg "$tmp/report.html"
    lacks bin/gcc "$tmp"/charts/*.svg "$tmp/report.html"

    # An edit rebuilds even when the file's date goes back.
    printf '#undef NAME\n#define NAME "second name"\n' >>"$(home)/beside.h"
    touch -t 200001010000 "$(home)/beside.h"
    charts "$@" LDLIBS='-L ~/lib -lthird'
    same "$(cells 3)" 'packed array,second name'
}

# Usage: flags_that_change_no_result_stay_in_force COMPILER
flags_that_change_no_result_stay_in_force() {
    adapter maths.c 's/^#define NAME.*/&\
#if defined __FAST_MATH__ || defined __NO_MATH_ERRNO__ != KEPT || (!defined __clang__ \&\& defined __NO_TRAPPING_MATH__ != KEPT)\
#error "the wrong flags are in force"\
#endif/'
    . bench/scripts/compiler.sh
    COMPILER=$1 DIR=$tmp HEADER_DIR=. CPPFLAGS='' builds=
    : >"$tmp/cppflags"
    for OPT in '-fmath-errno -DKEPT=0' '-fno-math-errno -fno-trapping-math -DKEPT=1' '-ffast-math -DKEPT=1'; do
        compile users-c -fsyntax-only "$(home)/maths.c"
        builds="$builds$1 -O0 $OPT;"
    done
    refused clang-99 charts BUILDS="$builds clang-99"
    same "$(grep -c 'to float results is turned off' "$tmp/err")" 1
    has 'what -ffast-math does' "$tmp/err"
}

# Usage: other_entt_is_not_run MAJOR MINOR
other_entt_is_not_run() {
    mkdir -p "$tmp/entt/config" "$tmp/entt/entity"
    printf '#define ENTT_VERSION_MAJOR %s\n#define ENTT_VERSION_MINOR %s\n' "$1" "$2" >"$tmp/entt/config/version.h"
    echo '#error "this version must not be included"' >"$tmp/entt/entity/storage.hpp"
    g++ -E -I. -Ibench -Ibench/simulation -I"$tmp" bench/containers/entt_stable.cpp >"$tmp/text"
    has '"needs EnTT 3, from 3.15"' "$tmp/text"
}

check builds_take_turns_and_never_overlap
for compiler in $compilers; do check_under gcc flags_that_change_no_result_stay_in_force $compiler; done
check only_the_chosen_are_built_and_run
check columns_has_a_second_name
check a_wrong_choice_lists_the_right_ones
check a_crash_in_one_build_stops_them_all
check an_outside_container_builds_and_its_paths_stay_private
check other_entt_is_not_run 3 14
check other_entt_is_not_run 4 15
