# The benchmark and its charts at smoke size, in a copy of the project whose path has a space.

. tests/results.sh
project="$work/a checkout"
pxs=$project/build/bench/gcc/pxs
results=$project/build/charts/results.tsv
copy_project "$project"
extract_snippets "$work/snippets"

in_project() { make -s -C "$project" SIZE=smoke REPETITIONS=1 "$@"; }

# The two containers of docs/benchmark.md join in.
make_charts_draws_every_chart_and_changes_no_source() {
    cp "$work/snippets/benchmark-1.c" "$project/bench/containers/mine.c"
    cp "$work/snippets/benchmark-1.cpp" "$project/bench/containers/mine_too.cpp"
    (cd "$project" && find . -type f -exec cksum {} + | sort) >"$tmp/before"
    in_project -j4 charts >"$tmp/out"
    (cd "$project" && find . -path ./build -prune -o -type f -exec cksum {} + | sort) | cmp - "$tmp/before"
    drawn "$project/build/charts" summary high high-fast low memory burst large game pools birth
    for text in gcc clang 'BitmapSA delete_if' plf::colony 'my array' std::vector Unordered 'lower is better' CPU; do
        has "$text" "$project/build/charts/high.svg"
    done
    if grep Unordered "$project/build/charts/high-fast.svg"; then fail 'high-fast has the unordered list'; fi
    has 'packed array' "$tmp/out"
    has '"ns_per_op"' "$project/build/charts/clang.json"
    rm "$project"/bench/containers/mine*
}

the_table_holds_what_was_measured() {
    same "$(column order high BitmapSA "$results")" -1320007
    same "$(column operations large std::vector "$results")" 7258681
    same "$(column sum game TileSA "$results")" "$(column sum game 'packed array' "$results")"
    same "$(column status pools 'TileSA run-time' "$results")" ok
    same "$(column order birth 'TileSA append' "$results")" "$(column order birth 'closing array' "$results")"
    same "$(column order burst sparr::tiles "$results")" "$(column order burst BitmapSA "$results")"
    same "$(column status low plf::colony "$results")" ok
    same "$(column ratio burst 'packed array' "$results")" 1.000
    same "$(column status large UnorderedLinkedListSA "$results")" 'not run: it would take minutes'
    [ "$(column bytes burst ChunkSA "$results")" -gt 200000 ]
    same "$(awk -F '\t' '{ print NF }' "$results" | sort -u)" 28
    same "$(sed 1q "$results" | cut -f 1-23)" "$(sed 1q tests/data/results-0.1.0.tsv)"
    same "$(column version high BitmapSA "$results") $(column checksum high BitmapSA "$results")" \
        "$(project_version) $(cksum <sparsearray.h | cut -d ' ' -f 1)"
    column date high BitmapSA "$results" | grep -Ex '20[0-9-]{8}T[0-9:]{8}Z'
    same "$(column ns_samples high BitmapSA "$results")" "$(column ns_per_op high BitmapSA "$results")"
}

the_reference_gives_the_right_results() {
    "$pxs" --reference --size "$1" | grep -v '^game' | sed "s/^/$1 /" >"$tmp/got"
    grep "^$1" tests/data/right-results.txt | diff - "$tmp/got"
}

the_flags_change_the_simulation() {
    "$pxs" -i 3000 -a50 --batch=10 -s 199897253124 --benchmark_filter high/BitmapSA/ --table "$tmp/a.tsv"
    same "$(column sum high BitmapSA "$tmp/a.tsv")" -36050
    "$pxs" -i 1 -s 1 -b 7 --benchmark_filter=high/BitmapSA/ --benchmark_repetitions=2 --table "$tmp/b.tsv" \
        --benchmark_format=json >"$tmp/json"
    same "$(column operations high BitmapSA "$tmp/b.tsv") $(column repetitions high BitmapSA "$tmp/b.tsv")" '7 2'
    has 'seed 1	' "$tmp/b.tsv"
    has '"aggregate_name": "median"' "$tmp/json"
    "$pxs" --size smoke -a 1 -b 100 --benchmark_filter=low/BitmapSA/ --table "$tmp/c.tsv"
    sh plots/draw.sh charts "$tmp/c.tsv" "$tmp/charts"
    has 'Low load: 9,835 of 10,000 slots live on average' "$tmp/charts/low.svg"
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
other_flags_rebuild_and_stay_text() {
    find "$project/bench/containers" -type f ! -name bitmap.c ! -name packed_array.c -exec rm {} +
    odd='-O1 -DA=`touch${IFS}ran` -DB=$(shell) -DC="x";'\''y'\'
    in_project charts COMPILERS=gcc OPT="$odd"
    same "$(column flags high BitmapSA "$results")" "gcc $odd -fno-fast-math -ffp-contract=off -DNDEBUG"
    has '-O1 -DA=`touch${IFS}ran`' "$project/build/charts/high.svg"
    same "$(find "$project" -name ran)$(grep -c clang "$results")" 0
}

a_wrong_container_is_named_and_draws_no_chart() {
    sed 's/"packed array"/"sloppy"/; /YARDSTICK/d; s/\*p = \*--end/*p++ = *--end/' bench/containers/packed_array.c \
        >"$project/bench/containers/sloppy.c"
    rm -r "$project/build/charts"
    refused 'sloppy is wrong on high' in_project charts COMPILERS=gcc
    rm "$project/bench/containers/sloppy.c"
    same "$(find "$project/build" -name '*.svg' -o -name '*.tsv')" ''
}

containers_with_one_name_are_refused() {
    cp bench/containers/bitmap.c "$project/bench/containers/twin.c"
    refused "two containers have the NAME 'BitmapSA'" in_project charts COMPILERS=gcc
    : >"$project/bench/containers/twin.cpp"
    refused "rename 'twin'" in_project charts COMPILERS=gcc
    rm "$project"/bench/containers/twin.*
}

an_edit_to_the_library_is_timed_and_not_lost() {
    for edited in variants/bitmap.h sparsearray.h; do
        sleep 1 # Some file systems keep only seconds.
        echo "#error \"edited $edited\"" >>"$project/$edited"
        refused "edited $edited" in_project charts COMPILERS=gcc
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
    in_project charts COMPILERS=gcc WORKLOADS=game
    same "$(column status game plf::colony "$results")" ok
    same "$(column status game TileSA "$results")" "not run: its particle has another size than the reference's"
    has '36-byte items' "$project/build/charts/game.svg"
    rm "$project/bench/containers/tiles.c" "$project/bench/containers/plf_colony.cpp"
    cp $game "$project/$game"
    rm -r "$project/build/charts"
}

# A stand-in for gnuplot kills the run outright, after the timings and halfway through a chart.
a_killed_run_leaves_nothing_to_publish_or_reuse() {
    printf '#!/bin/sh\necho half\nkill -KILL 0\n' >"$tmp/gnuplot"
    chmod +x "$tmp/gnuplot"
    here=$PWD/$tmp
    if PATH=$here:$PATH TMPDIR=$here setsid -w make -s -C "$project" charts SIZE=smoke COMPILERS=gcc; then
        fail 'it was not killed'
    fi
    refused 'nothing to publish' in_project publish
    in_project charts COMPILERS=gcc
    same "$(grep -c '^high' "$results")" 2
}

the_other_programs_draw_their_charts() {
    SWEPT='bitmap columns' make -s sweeps questions costs kernels BUILD="$tmp" SIZE=smoke REPETITIONS=1 COMPILERS=gcc
    drawn "$tmp/sweeps" occupancy capacity item-size round-capacity new delete
    same "$(grep -c '^round-capacity.*	ColumnSA	gcc	ok	' "$tmp/sweeps/results.tsv")" 9
    drawn "$tmp/questions" scan locality
    drawn "$tmp/kernels" vectorised scalar
    drawn "$tmp/costs" threads threads-by-size bulk sort load
    same "$(grep -c '^threads.*2 threads	gcc	ok	' "$tmp/costs/results.tsv")" 9
    nm -u "$tmp/bench/gcc/costs" | grep GOMP_parallel
    "$tmp/bench/gcc/costs" --size smoke --benchmark_format=csv --benchmark_repetitions=1 \
        --benchmark_filter='sort|resident|bulk' --benchmark_enable_random_interleaving=false | grep '^"resident/'
    [ "$(column bytes resident RuntimeSA "$tmp/costs/results.tsv")" -lt 32000000 ]
}

# Usage: scan_of COMPILER NAME     Prints the instructions of its loop that tell the scans apart.
scan_of() {
    "$1" -O2 -I. -Ibench -Ibench/simulation -c "bench/questions/scan_$2.c" -o "$tmp/scan.o"
    objdump -d --no-show-raw-insn --disassemble="$(nm "$tmp/scan.o" | awk '/update_pass/ { print $3; exit }')" "$tmp/scan.o" |
        awk '$2 ~ /^(tzcnt|bsf|imul|call)/ { print $2 }' | sort -u | paste -s -d ' ' -
}

each_scan_is_the_instruction_that_it_claims() {
    same "$(scan_of "$1" tzcnt)" tzcnt
    same "$(scan_of "$1" bsf)" bsf
    # GCC recognises the portable scan's multiply and table.
    scan_of "$1" portable | grep -Ex "$([ "$1" = gcc ] && echo 'tzcnt|')imul"
    scan_of "$1" ffsll | grep -Ex 'tzcnt|bsf'
}

the_peers_memory_is_paged_in_before_the_clock() {
    g++ -O2 -I. -Ibench -DCAPACITY=1000000 bench/containers/plf_colony.cpp -x c tests/programs/page_faults.c -o "$tmp/faults"
    faults=$("$tmp/faults")
    [ "$faults" -lt 5 ] || fail "there were $faults page faults"
}

check the_other_programs_draw_their_charts
check make_charts_draws_every_chart_and_changes_no_source
wait
# The rest use what that built.
check the_peers_memory_is_paged_in_before_the_clock
check the_table_holds_what_was_measured
for size in smoke quick full; do check the_reference_gives_the_right_results $size; done
check the_flags_change_the_simulation
check a_bad_flag_gets_one_line
check a_bad_setting_says_what_to_do
check publish_copies_the_charts_and_their_data
if [ "$(uname -m)" = x86_64 ]; then
    for compiler in gcc clang; do check each_scan_is_the_instruction_that_it_claims $compiler; done
fi
for step in other_flags_rebuild_and_stay_text a_wrong_container_is_named_and_draws_no_chart \
    containers_with_one_name_are_refused an_edit_to_the_library_is_timed_and_not_lost \
    the_game_particle_may_grow_and_have_includes a_killed_run_leaves_nothing_to_publish_or_reuse; do
    wait
    check $step
done
