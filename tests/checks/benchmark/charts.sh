# Drawing a table, whoever wrote or saved it.

. tests/checks/tables.sh

# This is as release 0.1.0 wrote it, and must draw in every later one.
stored=tests/data/results-0.1.0.tsv

# Usage: draw NAME [SET] <TABLE     Draws into $tmp/NAME.
draw() {
    cat >"$tmp/$1.tsv"
    sh plots/draw.sh "${2:-charts}" "$tmp/$1.tsv" "$tmp/$1"
}

# Usage: x_of TEXT CHART     Prints how far from the left the text stands.
x_of() { grep -B 1 -F ">$1<" "$2" | sed -n 's/.*translate(\([0-9]*\).*/\1/p' | sed 1q; }

a_stored_table_draws_from_any_directory() {
    top=$PWD
    (cd "$tmp" && sh "$top/plots/draw.sh" charts "$top/$stored" here)
    drawn "$tmp/here" summary high high-fast low memory burst large game
    has "$(printf '>%.2f<' "$(column ns_per_op high BitmapSA $stored)")" "$tmp/here/high.svg"
    has '>High load: 7,375 of 10,000 slots live on average<' "$tmp/here/high.svg"
}

# Usage: the_table_of_a_later_release_draws_whole VERSION [FURTHER_CHART]...
the_table_of_a_later_release_draws_whole() {
    table=tests/data/results-$1.tsv
    shift
    sh plots/draw.sh charts $table "$tmp/charts"
    drawn "$tmp/charts" summary high high-fast low memory burst large game pools birth "$@"
    sed 1d $table | cut -f 3 | sort -u | while read -r container; do cat "$tmp"/charts/*.svg | grep -cF ">$container"; done
    has "$(printf '>%.2f<' "$(column ns_per_op burst TileSA $table)")" "$tmp/charts/burst.svg"
}

# Usage: draws_the_same NAME <TABLE
draws_the_same() {
    draw "$1"
    diff -r "$tmp/plain" "$tmp/$1"
}

a_table_draws_the_same_after_a_spreadsheet() {
    grep -E '^(workload|burst)' $stored | draw plain
    table=$tmp/plain.tsv
    { printf '\357\273\277'; sed 's/^/"/; s/	/"	"/g; s/$/"/' "$table" | awk '{ printf "%s\r\n\r\n", $0 }'; } | draws_the_same quoted
    tr '\n' '\r' <"$table" | draws_the_same returns
    { printf 'My results\nsaved\ttoday\n\n' && cat "$table"; } | draws_the_same titled
    set_cells 1 'for (i = 6; i <= 10; i++) sub(/\./, ",", $i); sub(/...$/, ".&", $at["overhead"]); sub(/^\./, "", $at["overhead"])' \
        <"$table" | draws_the_same decimal_commas
    set_cells '$at["overhead"] > 999' 'sub(/...$/, ",&", $at["overhead"])' <"$table" | draws_the_same thousands
    set_cells 1 '$2 = $2 ".0"; $at["repetitions"] = $at["repetitions"] ".0"' <"$table" | draws_the_same points
    set_cells 'NR % 2' '$1 = toupper($1); $5 = toupper($5); $18 = toupper($18); $19 = toupper($19)' <"$table" | draws_the_same capitals
}

a_table_that_cannot_be_read_gets_the_cause() {
    tr '\t' , <$stored | refused 'commas between its cells; save it as tab-separated' draw commas
    tr '\t' ';' <$stored | refused 'semicolons between its cells' draw semicolons
    { printf '\377\376' && iconv -t UTF-16LE $stored; } | refused 'it is UTF-16' draw wide
    set_cells 'NR == 3' '$at["ns_per_op"] = "1.2.3"' <$stored | refused "line 3: ns_per_op is '1.2.3', not a number" draw bad
    set_cells 'NR == 4' '$1 = "hihg"' <$stored | refused "line 4: workload is 'hihg', which is not one of these" draw typo
    set_cells 'NR == 5' '$at["addresses"] = "movng"' <$stored | refused "line 5: addresses is 'movng'" draw typo
    set_cells 'NR == 6' '$at["kind"] = "per"' <$stored | refused "line 6: kind is 'per'" draw typo
    sed 1q $stored | refused 'holds no results' draw empty
}

joined_tables_keep_their_builds_and_captions() {
    { sed -n '1p; /^high	0	BitmapSA	gcc/p' $stored; } >"$tmp/old.tsv"
    { heading && row high BitmapSA 'gcc -O2' 7 7.5 8; } >"$tmp/new.tsv"
    cat "$tmp/old.tsv" "$tmp/new.tsv" "$tmp/old.tsv" | draw joined
    for text in '>gcc -O2 (1): GCC 12.2.0' '>gcc -O2 (2): CC 1, as gcc -O2. CPU: a CPU.' '>gcc -O2 (3): GCC 12.2.0' \
        '>1.43<' '>7.50<' '>High load<' 'The runs differ in their settings'; do
        has "$text" "$tmp/joined/high.svg"
    done
}

a_container_that_one_table_lacks_is_marked() {
    { heading && row high A one 1 && row high B one 2 && row high A two 3; } | draw gaps
    same "$(grep -c '>not run<' "$tmp/gaps/high.svg")" 1
}

a_long_name_has_room_in_the_key() {
    name='a container whose name goes on for fifty letters...'
    { heading && row capacity "$name" cc 1; } >"$tmp/table"
    { set_cells 1 '$2 = 10' <"$tmp/table" && set_cells 1 '$2 = 100' <"$tmp/table"; } | draw long sweeps
    width=$(sed -n 's/.*viewBox="0 0 \([0-9]*\).*/\1/p' "$tmp/long/capacity.svg")
    [ $(($(x_of "$name" "$tmp/long/capacity.svg") + 7 * ${#name})) -le "$width" ]
}

# The path is in a variable, since gnuplot works in a scratch directory and a caption drops paths.
text_in_a_table_stays_text() {
    export ran="$PWD/$tmp/ran"
    trap_text='`touch $ran` <a_b> @x &#x; \n'
    for set in charts sweeps; do
        { heading && row high A cc 1 && row capacity A cc 1 && row capacity A cc 2 | sed 's/	0/	9/'; } |
            sed 's/^capacity	0/capacity	1/' |
            TEXT=$trap_text set_cells 1 '$3 = $3 ENVIRON["TEXT"]; $21 = $24 = "`touch $ran` <b>"' | draw "<$set" $set
    done
    for chart in "$tmp/<charts/high.svg" "$tmp/<sweeps/capacity.svg"; do
        has 'ran` &lt;a_b> @x' "$chart"
        lacks '<a_b>' "$chart"
        lacks '<b>' "$chart"
        lacks '&#x;' "$chart"
    done
    [ ! -e "$tmp/ran" ]
}

outliers_set_no_axis_and_labels_stand_at_their_bars() {
    { heading && row high 'packed array' cc 1 1 1 && row high A cc 1.5 1.5 1.5 && row high B cc 1.2 1.2 1.2; } >"$tmp/table"
    draw calm <"$tmp/table"
    { set_cells '$3 == "B"' '$at["ns_max"] = 50' <"$tmp/table" && row high C cc 40 40 40; } | draw wild
    [ "$(x_of 1.20 "$tmp/calm/high.svg")" -lt "$(x_of 1.50 "$tmp/calm/high.svg")" ]
    for value in 1.20 1.50; do same "$(x_of "$value" "$tmp/wild/high.svg")" "$(x_of "$value" "$tmp/calm/high.svg")"; done
    has '>40.00<' "$tmp/wild/high.svg"
    has 'A broken bar' "$tmp/wild/high.svg"
    { cat "$tmp/table" && row high C cc 4 4 4 && row high D cc 5 5 5; } | draw near
    has_no 'A broken bar' "$tmp/near/high.svg"
}

a_noisy_run_is_marked_and_one_slow_repetition_is_not() {
    { heading && row high A cc 1 1.01 1.02 1.03 9 && row low A cc 1 1.2 1.5 1.8 2 && row burst A cc 1; } | draw some
    lacks noisy "$tmp/some/high.svg"
    has 'too noisy to rank: most figures may be off by over 10%' "$tmp/some/low.svg"
    has 'fewer than 3 repetitions' "$tmp/some/burst.svg"
    . bench/scripts/results.sh
    same "$(read_results -f bench/results/rank.awk "$tmp/some.tsv" | sed -n 's/^warning: \([a-z]*\).*/\1/p' | paste -s -d , -)" low,burst
}

one_figure_in_doubt_is_marked_alone() {
    { heading && row high 'packed array' cc 0.5 1 2 && row high A cc 1 2 3 && row high B cc 3 3 3; } | draw one
    lacks noisy "$tmp/one/high.svg" "$tmp/one/pxs.svg"
    has 'A pale bar' "$tmp/one/pxs.svg"
    same "$(grep '[0-9]?' "$tmp/one/pxs.txt" | tr -s ' ')" 'A 2.00?'
}

a_tie_with_the_baseline_may_be_in_doubt() {
    { heading && row high 'packed array' cc 0.5 1 2 && row high A cc 0.5 1 2 && row high B cc 3 3 3; } | draw tie
    same "$(grep '[0-9]?' "$tmp/tie/pxs.txt" | tr -s ' ')" 'A 1.00?'
}

builds_that_agree_on_memory_share_a_bar() {
    { heading && row burst A one 1 && row burst A two 1 && row burst A three 1; } |
        set_cells 1 '$at["overhead"] = $24 == "three" ? 234 : 123' | draw memory
    has '>one; two<' "$tmp/memory/memory.svg"
    same "$(grep -c '>123<' "$tmp/memory/memory.svg") $(grep -c '>234<' "$tmp/memory/memory.svg")" '1 1'
}

# The rows' speed would give the opposite order.
the_summary_leads_with_the_kinds_and_ends_with_the_study() {
    { heading && row high 'swarm packed rows' cc 3 && row high TileSA cc 2 && row high ChunkSA cc 1 && row game TileSA cc 2; } | draw charts
    mv "$tmp/charts.tsv" "$tmp/charts/results.tsv"
    make -s report BUILD="$tmp"
    same "$(sed -n 's/.*scope="row[a-z]*">\([^<]*\)<.*/\1/p' "$tmp/report.html" | paste -s -d : -)" \
        "Swarms and the baseline:swarm packed rows:Other containers:TileSA:The study's variants:ChunkSA"
    same "$(for text in "Swarms and the baseline" 'swarm packed rows' 'Other containers' 'TileSA' "The study's variants" 'ChunkSA'; do
        grep -B 1 -F "$text<" "$tmp/charts/summary.svg" | sed -n 's/.*translate([0-9.]*,\([0-9]*\).*/\1/p' | sed 1q
    done | awk '$1 > above { falls++ } { above = $1 } END { print falls }')" 6
    lacks 'not run' "$tmp/charts/summary.svg"
}

the_summary_has_the_workloads_that_run_only_when_named() {
    { heading && for workload in steady short tail million; do row $workload TileSA cc 2; done; } | draw charts
    for workload in steady short tail million; do has ">$workload<" "$tmp/charts/summary.svg"; done
}

the_pxs_chart_and_its_text_have_both_loads_and_memory() {
    table=tests/data/results-0.3.0.tsv
    draw all <$table
    for text in '>High load<' '>Low load<' '>192 slots live on average<' '>beyond 200,000 bytes of items<' '>ChunkSA<' '>plf::colony (peer)<'; do
        has "$text" "$tmp/all/pxs.svg"
    done
    has 'the 200,000 bytes of 10,000 particles' "$tmp/all/memory.svg"
    wanted=$(awk -F '\t' '$3 == "ChunkSA" && $1 ~ /high|low/ { text[$1] = text[$1] (text[$1] ? " / " : "") sprintf("%.2f", $9) }
        END { print "ChunkSA", text["high"], text["low"], "1,544" }' $table)
    same "$(grep ^ChunkSA "$tmp/all/pxs.txt" | tr -s ' ' | tr -d '?')" "$wanted"
    same "$(grep -c '>1,544<' "$tmp/all/pxs.svg")" 1
    lacks TileSA "$tmp/all/pxs.svg" "$tmp/all/pxs.txt"
    grep -E '^workload|	(TileSA|packed array)	' $table | draw few
    has TileSA "$tmp/few/pxs.txt"
}

only_the_container_that_the_ratios_are_to_is_called_the_baseline() {
    draw charts <tests/data/results-0.3.0.tsv
    same "$(grep -c '(baseline)' "$tmp/charts/summary.svg")" 1
    has 'packed columns * (by hand)' "$tmp/charts/summary.svg"
    same "$(cat "$tmp"/charts/*.svg | grep -o 'font-family="[^"]*"' | sort -u)" 'font-family="Helvetica,Arial,sans-serif"'
}

a_check_of_a_missing_file_or_cell_fails() {
    if (lacks text "$tmp/absent"); then fail 'a missing file lacks a text'; fi
    if (same "$(column sum high one $stored)" "$(column sum high two $stored)"); then fail 'two missing cells are the same'; fi
}

# Usage: colour_of CONTAINER CHART     Prints the colour of its sample in the key.
colour_of() { sed -n "/>$1</,\$p" "$2" | sed -n "s/.*stroke='\(rgb([^)]*)\).*/\1/p" | sed 1q; }

a_container_has_one_colour_in_every_line_chart() {
    { heading && for name in BitmapSA mine ColumnSA; do row capacity $name cc 1; done &&
        for name in ColumnSA other BitmapSA mine; do row new $name cc 2; done; } >"$tmp/table"
    { set_cells 1 '$2 = 10' <"$tmp/table" && set_cells 1 '$2 = 100' <"$tmp/table"; } | draw lines sweeps
    for name in BitmapSA ColumnSA mine; do
        colour_of $name "$tmp/lines/capacity.svg" | tee -a "$tmp/colours" | grep -xF "$(colour_of $name "$tmp/lines/new.svg")"
    done
    same "$(sort -u "$tmp/colours" | wc -l)" 3
}

check a_stored_table_draws_from_any_directory
check the_table_of_a_later_release_draws_whole 0.2.0
check the_table_of_a_later_release_draws_whole 0.3.0 explosions
check the_table_of_a_later_release_draws_whole 0.4.0 explosions pxs
check a_table_draws_the_same_after_a_spreadsheet
check a_table_that_cannot_be_read_gets_the_cause
check joined_tables_keep_their_builds_and_captions
check a_container_that_one_table_lacks_is_marked
check a_long_name_has_room_in_the_key
check text_in_a_table_stays_text
check outliers_set_no_axis_and_labels_stand_at_their_bars
check a_noisy_run_is_marked_and_one_slow_repetition_is_not
check the_summary_has_the_workloads_that_run_only_when_named
check the_summary_leads_with_the_kinds_and_ends_with_the_study
check the_pxs_chart_and_its_text_have_both_loads_and_memory
check only_the_container_that_the_ratios_are_to_is_called_the_baseline
check a_check_of_a_missing_file_or_cell_fails
check one_figure_in_doubt_is_marked_alone
check a_tie_with_the_baseline_may_be_in_doubt
check builds_that_agree_on_memory_share_a_bar
check a_container_has_one_colour_in_every_line_chart
