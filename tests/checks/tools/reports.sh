# What the benchmark says about results: compare, explain, study, report, and the fastest container.

. tests/checks/tables.sh
. bench/scripts/results.sh

# Usage: line_of CONTAINER FILE     Prints its first line there, with single spaces.
line_of() { grep -F "  $1  " "$2" | sed 1q | tr -s ' '; }

# In B the whole machine takes twice as long, and `changed` twice as long again.
compare_tells_a_change_from_noise_and_from_a_slower_machine() {
    mkdir "$tmp/a dir" "$tmp/b"
    { heading && row high 'packed array' cc 0.99 1 1.01 && row high changed cc 1.98 2 2.02 && row high level cc 2.97 3 3.03 &&
        row high noisy cc 1 4 9 && row high gone cc 1 1 1; } >"$tmp/a dir/results.tsv"
    { heading && row high 'packed array' cc 1.98 2 2.02 && row high changed cc 7.9 8 8.1 && row high level cc 5.9 6 6.1 &&
        row high noisy cc 2 10 19 && row low level cc 1 1 1; } | set_cells 1 '$9 /= 2' >"$tmp/b/results.tsv"
    make -s compare A="$tmp/a dir/" B="$tmp/b/results.tsv" >"$tmp/table"
    same "$(line_of changed "$tmp/table")" ' changed 2.000 8.000 +300.0% 2.000 4.000 +100.0% *'
    same "$(line_of level "$tmp/table")" ' level 3.000 6.000 +100.0% 3.000 3.000 +0.0% '
    same "$(line_of noisy "$tmp/table")" ' noisy 4.000 10.000 +150.0% 4.000 5.000 +25.0% '
    same "$(line_of gone "$tmp/table")" ' gone only in A'
    for text in 'low is only in B' 'sparsearray.h 0.2.0, checksum 1. Measured on 2026-01-02' 'Of 3 differences tested, 1 are'; do
        has "$text" "$tmp/table"
    done
    same "$(line_of 'packed array' "$tmp/table")" ' packed array 1.000 2.000 +100.0% '

    grep -v 'packed array' "$tmp/b/results.tsv" >"$tmp/without a baseline"
    make -s compare A="$tmp/a dir" B="$tmp/without a baseline" >"$tmp/table"
    same "$(line_of level "$tmp/table")" ' level 3.000 6.000 +100.0% *'
}

# In B the baseline takes 1.4 times as long, as it does when another guest shares the core. Which run is A does not matter.
compare_stars_no_ratio_that_moved_less_than_the_baseline() {
    { heading && for name in 'packed array' 'slowed more' 'slowed less' changed; do row high "$name" cc 0.99 1 1.01; done; } >"$tmp/a"
    { heading && row high 'packed array' cc 1.39 1.4 1.41 && row high 'slowed more' cc 1.67 1.68 1.69 &&
        row high 'slowed less' cc 1.11 1.12 1.13 && row high changed cc 2.09 2.1 2.11; } | set_cells 1 '$9 /= 1.4' >"$tmp/b"
    for order in 'a b' 'b a'; do
        make -s compare A="$tmp/${order% *}" B="$tmp/${order#* }" >"$tmp/table"
        same "$(for name in 'slowed more' 'slowed less' changed; do line_of "$name" "$tmp/table"; done | sed 's/.*% //' | paste -s -d ' ' -)" '~ ~ *'
        for text in 'Of 3 differences tested, 1 are' 'A tilde'; do has "$text" "$tmp/table"; done
    done
}

compare_pairs_builds_by_name_and_then_by_compiler() {
    versions='$at["compiler_version"] = $24 ~ /clang/ ? "Debian Clang 14" : "GCC 12"'
    { heading && for build in 'gcc -O3' 'gcc -O2' 'clang -O3'; do row high one "$build" 1; done; } | set_cells 1 "$versions" >"$tmp/a"
    { heading && for build in 'gcc -O2' 'clang-19 -O2'; do row high one "$build" 1; done; } | set_cells 1 "$versions" >"$tmp/b"
    same "$(make -s compare A="$tmp/a" B="$tmp/b" | grep '[AB]: ' | cut -d , -f 1 | paste -s -d , -)" \
        'A: gcc -O2,B: gcc -O2,A: clang -O3,B: clang-19 -O2,Only in A: gcc -O3'
}

compare_opens_the_tables_of_every_release() {
    make -s compare A=tests/data/results-0.1.0.tsv B=tests/data/results-0.2.0.tsv >"$tmp/table"
    line_of BitmapSA "$tmp/table" | grep '^ BitmapSA 1.431 .* 1.222 .* ?$'
}

each_command_says_what_it_lacks() {
    refused 'make compare A=before' make -s compare A=plots
    refused 'B names' make -s compare A=plots B="$tmp"
    shell=$(command -v sh)
    refused 'apt-get install ministat' env PATH="$tmp" A=a B=b "$shell" bench/scripts/compare.sh
    refused 'apt-get install valgrind' env PATH="$tmp" "$shell" bench/scripts/explain.sh
    refused 'apt-get install gnuplot-nox' env PATH="$tmp" "$shell" bench/scripts/report.sh
}

# Opening, checking and closing a pool cost hundreds of instructions for each of these few updates.
explain_counts_only_the_timed_passes() {
    make -s explain BUILD="$tmp" SIZE=smoke BUILDS='clang -O2 -g' CONTAINERS='bitmap chunk' WORKLOADS=high \
        FRAMES=10 PERIOD=100 BATCH=64 >"$tmp/table"
    set -- $(line_of BitmapSA "$tmp/table" | cut -d ' ' -f 3) $(line_of 'packed array' "$tmp/table" | cut -d ' ' -f 4) \
        $(line_of ChunkSA "$tmp/table" | cut -d ' ' -f 3)
    awk -v bitmap="$1" -v packed="$2" -v chunk="$3" 'BEGIN { exit !(5 < packed && packed < 30 && 5 < bitmap && bitmap < 40 && chunk > 60) }' ||
        fail "$(cat "$tmp/table")"
}

the_study_stands_beside_its_published_figures() {
    make -s study BUILD="$tmp" SIZE=smoke REPETITIONS=1 COMPILERS=gcc OPT=-O0 >"$tmp/table"
    drawn "$tmp/study" figure-1 figure-2 figure-3 figure-4
    has '>25.40<' "$tmp/study/figure-1.svg"
    lacks Unordered "$tmp/study/figure-2.svg"
    has '>0.77<' "$tmp/study/figure-3.svg"
    for text in '>2.000<' '>1.250<'; do has "$text" "$tmp/study/figure-4.svg"; done
    has 'shorter than the study' "$tmp/table"
}

the_full_length_sums_are_the_studys() {
    for workload in high low; do
        same "$(awk -v name=$workload '$1 == "full" && $2 == name { print $5 }' tests/data/right-results.txt)" \
            "$(sed 1d bench/study.tsv | column sum $workload BitmapSA -)"
    done
    read_results -f bench/results/study.awk plots/study/results.tsv bench/study.tsv >"$tmp/table"
    has "the study's own sum, 191100" "$tmp/table"
    set_cells 'NR == 2' '$at["sum"] = 1' <plots/study/results.tsv >"$tmp/wrong.tsv"
    refused "the sum is 1, and the study's is 16058090" read_results -f bench/results/study.awk "$tmp/wrong.tsv" bench/study.tsv
}

the_report_is_one_file_in_which_names_stay_text() {
    mkdir "$tmp/charts"
    name='<script>alert("x")</script> & co'
    { heading && for build in 'cc -O2' 'cc <i>'; do
        row high 'packed array' "$build" 1 1 1 && row high "$name" "$build" 0.2 0.25 0.3 && row game "$name" "$build" 1 4 9
    done; } >"$tmp/charts/results.tsv"
    make -s report BUILD="$tmp"
    for text in '>&lt;script&gt;alert(&quot;x&quot;)&lt;/script&gt; &amp; co</th>' 'rgba(60, 160, 225, 1.00)" title="0.25 ns">0.25?<' \
        '>cc #2<' 'CPU: a CPU' 'game was too noisy' 'The method' '</html>'; do
        has "$text" "$tmp/report.html"
    done
    same "$(grep -c '^<svg' "$tmp/report.html")" 4
    if grep -E '<script|<i>|src=|<link' "$tmp/report.html"; then fail 'the report has markup from its table, or needs a file'; fi
}

the_last_line_names_the_fastest_and_its_equals() {
    { heading && row custom 'packed array' cc 1 1 1 && row custom mover cc 0.45 0.5 0.55 && row custom keeper cc 0.5 0.52 0.54; } |
        set_cells '$3 != "keeper"' '$at["addresses"] = "moving"' >"$tmp/table"
    same "$(read_results -f bench/results/fastest.awk "$tmp/table")" "On average 50 of 100 slots were live. BATCH, PERIOD and FRAMES change that.
Fastest: a tie between mover and keeper, at 0.50 times the packed array's time. \
mover moves its items; the fastest that does not is keeper, at 0.52 times the packed array's time."
}

# Under `three` the packed array wins too, but within the noise.
the_last_line_names_a_build_that_disagrees() {
    { heading && for build in one two three; do row custom 'packed array' $build 1 1 1; done &&
        row custom tiles one 0.1 0.1 0.1 && row custom tiles two 1.25 1.25 1.25 && row custom tiles three 0.9 1.001 1.1; } >"$tmp/table"
    same "$(read_results -f bench/results/fastest.awk "$tmp/table" | sed 1d)" "Fastest: tiles, at 0.50 times the packed array's time, \
on average over the builds. But under two the fastest is packed array, and tiles takes 1.25 times as long."
}

# By the mean of its times `swarm stable tiles` would win. The real winner did not run in one build.
the_table_and_the_last_lines_agree_on_a_kind() {
    { heading && for build in one two; do
        for cells in 'packed rows:1' 'packed tiles:0.25' 'birth tiles:0.5' 'birth rows:2' 'stable rows:1.5' 'stable tiles:0.3'; do
            row custom "swarm ${cells%:*}" $build "${cells#*:}" "${cells#*:}" "${cells#*:}"
        done
    done; } | set_cells '$3 ~ /packed tiles/' 'if ($24 == "two") $5 = "not run: no"; else $6 = 9' >"$tmp/table"
    read_results -f bench/results/rank.awk "$tmp/table" | grep '^  1 swarm packed tiles .* not run$'
    read_results -f bench/results/fastest.awk "$tmp/table" >"$tmp/out"
    has 'Fastest: swarm packed tiles' "$tmp/out"
    same "$(tail -n 1 "$tmp/out")" "Choose SPARR_PACKED_TILES, at 0.25 times the packed array's time. If you draw the oldest first, \
choose SPARR_BIRTH_TILES, at 0.50. If you keep pointers to particles, choose SPARR_STABLE_ROWS, at 1.50."
}

kinds_that_tie_are_both_advised() {
    { heading && for cells in 'packed rows:1' 'packed tiles:1.02' 'birth tiles:1.5' 'birth rows:1.51' 'stable rows:1.2'; do
        row custom "swarm ${cells%:*}" cc "${cells#*:}" "${cells#*:}" "${cells#*:}"
    done; } >"$tmp/table"
    same "$(read_results -f bench/results/fastest.awk "$tmp/table" | tail -n 1)" "Choose SPARR_PACKED_ROWS or SPARR_PACKED_TILES, which tie, \
at 1.00 times the packed array's time. If you draw the oldest first, choose SPARR_BIRTH_TILES or SPARR_BIRTH_ROWS, which tie, at 1.50. \
If you keep pointers to particles, choose SPARR_STABLE_ROWS, at 1.20."
}

a_busy_machine_gets_a_warning_which_compare_repeats() {
    for load in 1.02 1.9; do
        { heading && row high A cc 1 1 1; } | sed "1s/$/	size	peer_version	real_over_cpu/; 2s/$/	quick		$load/" >"$tmp/$load"
    done
    make -s compare A="$tmp/1.02" B="$tmp/1.9" >"$tmp/out"
    same "$(grep warning "$tmp/out")" 'warning: do not trust the stars of high: in B the machine was busy, so real time was 1.9 times CPU time'
    sh plots/draw.sh charts "$tmp/1.9" "$tmp/charts"
    has 'the machine was busy' "$tmp/charts/high.svg"
}

check explain_counts_only_the_timed_passes
check the_study_stands_beside_its_published_figures
check the_full_length_sums_are_the_studys
check compare_tells_a_change_from_noise_and_from_a_slower_machine
check compare_stars_no_ratio_that_moved_less_than_the_baseline
check compare_pairs_builds_by_name_and_then_by_compiler
check compare_opens_the_tables_of_every_release
check each_command_says_what_it_lacks
check the_report_is_one_file_in_which_names_stay_text
check the_last_line_names_the_fastest_and_its_equals
check the_last_line_names_a_build_that_disagrees
check the_table_and_the_last_lines_agree_on_a_kind
check kinds_that_tie_are_both_advised
check a_busy_machine_gets_a_warning_which_compare_repeats
