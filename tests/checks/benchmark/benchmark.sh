# The benchmark and its charts at smoke size, in a copy of the project whose path has a space.

. tests/checks/tables.sh
project="$work/a checkout"
if is_release; then level=2 builds='gcc -O2; clang -O2'; else level=0 builds='gcc -O0'; fi
pxs=$project/build/bench/gcc_-O$level/pxs
results=$project/build/charts/results.tsv

in_project() { make -s -C "$project" SIZE=smoke REPETITIONS=1 "$@"; }

# Usage: keep_containers NAME...     Deletes the others from the copy.
keep_containers() {
    for file in "$project"/bench/containers/*; do
        name=${file##*/}
        case " $* " in *" ${name%.*} "*) ;; *) rm "$file" ;; esac
    done
}

# The two sample containers join in. ColumnSA runs only when it is named.
make_charts_draws_every_chart_and_changes_no_source() {
    copy_project "$project"
    is_release || keep_containers bitmap columns chunk tiles unordered_linked_list packed_array
    cp bench/adapter.c "$project/bench/containers/mine.c"
    cp "$work/snippets/benchmark-1.cpp" "$project/bench/containers/mine_too.cpp"
    (cd "$project" && find . -type f -exec cksum {} + | sort) >"$tmp/before"
    in_project -j4 charts BUILDS="$builds" >"$tmp/out"
    (cd "$project" && find . -path ./build -prune -o -type f -exec cksum {} + | sort) | cmp - "$tmp/before"
    drawn "$project/build/charts" pxs summary high high-fast low memory burst large game explosions pools birth
    for text in gcc BitmapSA 'my array' std::vector Unordered 'lower is better' CPU; do
        has "$text" "$project/build/charts/high.svg"
    done
    lacks Unordered "$project/build/charts/high-fast.svg"
    tail -n 30 "$tmp/out" | grep -E '^BitmapSA +[0-9./ ?]+ 1,384$'
    lacks ColumnSA "$results"
    has ChunkSA "$project/build/charts/memory.svg"
    lacks ChunkSA "$project/build/charts/large.svg"
    has 'Size: smoke.' "$project/build/charts/summary.svg"
    has '"ns_per_op"' "$project/build/charts/gcc_-O$level.json"
    rm "$project"/bench/containers/mine*
}

the_table_holds_what_was_measured() {
    same "$(column order high BitmapSA "$results")" -1320007
    same "$(column operations large std::vector "$results")" 7258681
    same "$(column sum game TileSA "$results")" "$(column sum game 'packed array' "$results")"
    same "$(column status pools 'TileSA run-time' "$results")" ok
    same "$(column order birth 'TileSA append' "$results")" "$(column order birth 'closing array' "$results")"
    same "$(column sum pools 'swarm packed tiles' "$results")" "$(column sum pools 'packed array' "$results")"
    same "$(column order birth 'swarm birth tiles' "$results")" "$(column order birth 'closing array' "$results")"
    same "$(column order burst TileSA "$results")" "$(column order burst BitmapSA "$results")"
    same "$(column ratio burst 'packed array' "$results")" 1.000
    [ "$(column bytes burst ChunkSA "$results")" -gt 200000 ]
    same "$(awk -F '\t' '{ print NF }' "$results" | sort -u)" 31
    same "$(sed 1q "$results" | cut -f 1-28)" "$(sed 1q tests/data/results-0.2.0.tsv)"
    same "$(column version high BitmapSA "$results") $(column checksum high BitmapSA "$results")" \
        "$(project_version) $(cksum <sparsearray.h | cut -d ' ' -f 1)"
    column date high BitmapSA "$results" | grep -Ex '20[0-9-]{8}T[0-9:]{8}Z'
    same "$(column ns_samples high BitmapSA "$results")" "$(column ns_per_op high BitmapSA "$results")"
}

# Usage: every_workload_is_right_drawn_and_described SIZE...
every_workload_is_right_drawn_and_described() {
    workloads=$(awk '$1 == "smoke" { print $2 }' tests/data/right-results.txt)
    charts CONTAINERS=packed_array WORKLOADS="$workloads" OPT=-O$level FRAMES=3
    . bench/scripts/results.sh
    read_results -f bench/results/report.awk "$tmp/charts/results.tsv" >"$tmp/report.html"
    for workload in $workloads; do
        drawn "$tmp/charts" $workload
        grep "<dt>$workload</dt><dd>[A-Z]" "$tmp/report.html"
    done
    has '>explosions<' "$tmp/charts/summary.svg"
    for size; do
        "$tmp/bench/gcc/pxs" --reference --size $size | sed "s/^/$size /" >"$tmp/got"
        grep "^$size" tests/data/right-results.txt | diff - "$tmp/got"
        awk '!$4 { exit 1 }' "$tmp/got" || fail 'a workload ends with an empty pool, which checks nothing'
    done
}

the_flags_change_the_simulation() {
    "$pxs" -i 3000 -a50 --batch=10 -s 199897253124 --benchmark_filter high/BitmapSA/ --table "$tmp/a.tsv"
    same "$(column sum high BitmapSA "$tmp/a.tsv")" -36050
    "$pxs" -i 1 -s 1 -b 7 --benchmark_filter=high/BitmapSA/ --benchmark_repetitions=2 --table "$tmp/b.tsv" \
        --benchmark_format=json >"$tmp/json"
    same "$(column operations high BitmapSA "$tmp/b.tsv") $(column repetitions high BitmapSA "$tmp/b.tsv")" '7 2'
    has 'seed 1	' "$tmp/b.tsv"
    has '"aggregate_name": "median"' "$tmp/json"
    "$pxs" --size smoke -a 1 -b 100 --benchmark_repetitions=1 --benchmark_filter=low/BitmapSA/ --table "$tmp/c.tsv"
    sh plots/draw.sh charts "$tmp/c.tsv" "$tmp/charts"
    has 'Low load: 9,835 of 10,000 slots live on average' "$tmp/charts/low.svg"
}

# The harness is linked with a suite that makes its times up.
pairing_takes_out_drift_and_only_a_doubt_gets_more_repetitions() {
    gcc -Ibench tests/programs/drifting_machine.c "${pxs%/*}"/build_info.o "${pxs%/*}"/harness/*.o -lbenchmark -lstdc++ -lm -o "$tmp/drift"
    "$tmp/drift" --paired --settle --benchmark_repetitions=3 --table "$tmp/table"
    for expected in 'double 2.000 3' 'triple 3.000 3' 'erratic 2.000 15'; do
        name=${expected%% *}
        same "$name $(column ratio high $name "$tmp/table") $(column repetitions high $name "$tmp/table")" "$expected"
    done
    same "$(column ns_min high triple "$tmp/table") $(column ns_max high triple "$tmp/table")" '3e+09 3e+09'
    same "$(column ns_per_op high 'packed array' "$tmp/table")" 1e+09
}

# Nothing that is linked before such an object can move its code within a page.
each_object_that_is_timed_starts_on_a_page() {
    for object in PXS-10000/containers/packed_array GAME-16384/containers/mine_too suites/birth; do
        objdump -h "${pxs%/*}/$object.o" | grep -E ' \.text .* 2\*\*12$'
    done
}

# Usage: refused_in_a_line TEXT FLAG...
refused_in_a_line() {
    reason=$1
    shift
    refused "$reason" "$pxs" --size smoke "$@"
    [ "$(wc -l <"$tmp/err")" -eq 1 ] || fail "$* printed: $(cat "$tmp/err")"
}

a_bad_flag_gets_one_line() {
    refused_in_a_line '-a (period)' -a 0
    refused_in_a_line "not 'abc'" -i abc
    refused_in_a_line "not '-5'" -b -5
    refused_in_a_line "not '-1'" -s -1
    refused_in_a_line "not '18446744073709551616'" -s 18446744073709551616
    refused_in_a_line "not '1e3'" -i 1e3
    refused_in_a_line '-i needs a value' -i
    refused_in_a_line "'--frobnicate'" --frobnicate
    refused_in_a_line "unexpected argument 'high'" high
    refused_in_a_line 'smoke, quick or full' --size huge
    refused_in_a_line nothing --benchmark_filter=nothing
    refused_in_a_line repetitions --benchmark_repetitions=0
    refused_in_a_line format --benchmark_format=xml
    refused_in_a_line 'cannot write' --table "$tmp/missing/table.tsv"
}

a_bad_setting_says_what_to_do() {
    refused 'smoke, quick or full' in_project charts SIZE=huge
    refused 'apt-get install clang-99' in_project charts COMPILERS='gcc clang-99'
    refused "does not accept OPT='-Ofastest'" in_project charts OPT=-Ofastest
    refused 'has no include/benchmark/' in_project charts BENCHMARK=/nowhere
    refused "REPETITIONS is 'abc'" in_project charts REPETITIONS=abc
    refused "SWEPT has 'BitmapSA'" in_project sweeps SWEPT='bitmap.c BitmapSA'
    refused "SIZE is 'huge'" env SIZE=huge make -s -C "$project" charts
    refused "does not accept CXXFLAGS='-std=c++21'" in_project charts CXXFLAGS=-std=c++21
    refused "is in /usr/include, where 'gcc -O2' does not look" in_project charts CPPFLAGS=-nostdinc
    refused 'has no entt/' in_project charts ENTT=/nowhere
    refused 'apt-get install gnuplot-nox' env PATH="$tmp" SIZE=smoke REPETITIONS=1 "$(command -v sh)" bench/scripts/run.sh pxs charts
}

publish_copies_the_charts_and_their_data() {
    in_project publish TO='my plots'
    cmp "$results" "$project/my plots/results.tsv"
    drawn "$project/my plots" high memory
    HOME=$PWD/$tmp make -s -C "$project" publish TO='~/pictures'
    drawn "$tmp/pictures" low
    refused "run 'make charts' first" make -s publish BUILD="$tmp" TO="$tmp"
}

# From here on the copy keeps two containers, to build quickly.
small_charts() { in_project charts COMPILERS=gcc OPT=-O0 WORKLOADS=high "$@"; }

other_flags_rebuild_and_stay_text() {
    keep_containers bitmap packed_array
    export ran="$PWD/$tmp/ran"
    odd='-O0 -DA=`touch${IFS}$ran` -DB=$(shell) -DC="x";'\''y'\'
    in_project charts WORKLOADS=high COMPILERS=gcc OPT="$odd" CXXFLAGS='-Wp,-DD=`touch${IFS}$ran`'
    same "$(column flags high BitmapSA "$results")" "gcc $odd -fno-fast-math -ffp-contract=off -DNDEBUG"
    has '-O0 -DA=`touch${IFS}$ran`' "$project/build/charts/high.svg"
    same "$(find "$tmp" -name ran)$(grep -c clang "$results")" 0
}

a_wrong_container_is_named_and_draws_no_chart() {
    sed 's/"packed array"/"sloppy"/; /YARDSTICK/d; s/\*p = \*--end/*p++ = *--end/' bench/containers/packed_array.c \
        >"$project/bench/containers/sloppy.c"
    rm -r "$project/build/charts"
    refused 'sloppy is wrong on high' small_charts
    rm "$project/bench/containers/sloppy.c"
    prints '' find "$project/build" -name '*.svg' -o -name '*.tsv'
}

containers_with_one_name_are_refused() {
    cp bench/containers/bitmap.c "$project/bench/containers/twin.c"
    refused "two containers have the NAME 'BitmapSA'" small_charts
    : >"$project/bench/containers/twin.cpp"
    refused "rename 'twin'" small_charts
    rm "$project"/bench/containers/twin.*
}

an_edit_to_the_library_is_timed_and_not_lost() {
    for edited in variants/bitmap.h sparsearray.h; do
        sleep 1 # Some file systems keep only seconds.
        echo "#error \"edited $edited\"" >>"$project/$edited"
        refused "edited $edited" small_charts
    done
    has 'edited sparsearray.h' "$project/sparsearray.h"
    cp variants/bitmap.h "$project/variants"
    cp sparsearray.h "$project"
}

# The flat particle grows here, and TileSA's nested one does not.
the_game_particle_may_grow_and_have_includes() {
    cp bench/containers/tiles.c bench/containers/plf_colony.cpp "$project/bench/containers"
    game=bench/simulation/particles/game.h
    { echo '#include <math.h>' && sed 's/X(uint32_t, colour)/& X(float, spin)/' $game; } >"$project/$game"
    small_charts WORKLOADS=game CONTAINERS='tiles plf_colony' FRAMES=20
    same "$(column status game plf::colony "$results")" ok
    same "$(column status game TileSA "$results")" "not run: its particle has another size than the reference's"
    grep -E 'Versions: plf::colony ([0-9]|with checksum)' "$project/build/charts/summary.svg"
    has 36-byte "$project/build/charts/game.svg"
    rm "$project/bench/containers/tiles.c" "$project/bench/containers/plf_colony.cpp"
    cp $game "$project/$game"
    rm -r "$project/build/charts"
}

# A stand-in for gnuplot kills the run outright, after the timings and halfway through a chart.
a_killed_run_leaves_nothing_to_publish_or_reuse() {
    printf '#!/bin/sh\necho half\nkill -KILL 0\n' >"$tmp/gnuplot"
    chmod +x "$tmp/gnuplot"
    here=$PWD/$tmp
    if PATH=$here:$PATH TMPDIR=$here setsid -w make -s -C "$project" charts SIZE=smoke COMPILERS=gcc OPT=-O0 WORKLOADS=high; then
        fail 'it was not killed'
    fi
    refused 'nothing to publish' in_project publish
    small_charts
    same "$(grep -c '^high' "$results")" 2
}

the_shim_takes_a_reporter_that_it_owns() {
    printf '%s\n' '#include <benchmark/benchmark.h>' '#include <memory>' \
        'namespace benchmark { std::unique_ptr<BenchmarkReporter> Owned(); }' '#define CreateDefaultDisplayReporter Owned' \
        '#include "bench/harness/shim.cpp"' | g++ -I. -fsyntax-only -x c++ -
}

the_peers_memory_is_paged_in_before_the_clock() {
    g++ -I. -Ibench -DCAPACITY=1000000 bench/containers/plf_colony.cpp -x c tests/programs/page_faults.c -o "$tmp/faults"
    faults=$("$tmp/faults")
    [ "$faults" -lt 5 ] || fail "there were $faults page faults"
}

check make_charts_draws_every_chart_and_changes_no_source
# These read what that built, and the steps after them change it.
after=$last readers=
for reader in each_object_that_is_timed_starts_on_a_page the_table_holds_what_was_measured the_flags_change_the_simulation a_bad_flag_gets_one_line \
    pairing_takes_out_drift_and_only_a_doubt_gets_more_repetitions a_bad_setting_says_what_to_do publish_copies_the_charts_and_their_data; do
    check $reader
    readers="$readers $last"
done
after=$readers
for step in other_flags_rebuild_and_stay_text a_wrong_container_is_named_and_draws_no_chart \
    containers_with_one_name_are_refused an_edit_to_the_library_is_timed_and_not_lost \
    the_game_particle_may_grow_and_have_includes a_killed_run_leaves_nothing_to_publish_or_reuse; do
    check $step
    after=$last
done
after=
check every_workload_is_right_drawn_and_described smoke
release_check every_workload_is_right_drawn_and_described quick full
check the_shim_takes_a_reporter_that_it_owns
check the_peers_memory_is_paged_in_before_the_clock
