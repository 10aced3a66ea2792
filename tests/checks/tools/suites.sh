# Every container, and the benchmark's programs other than that of `make charts`.
. tests/checks/tables.sh

# Usage: every_container_gets_the_right_results SETTING...
every_container_gets_the_right_results() {
    make -s charts BUILD="$tmp" SIZE=smoke REPETITIONS=1 CONTAINERS=all "$@"
    same "$(cut -f 3 "$tmp/charts/results.tsv" | sed 1d | sort -u | wc -l)" "$(find bench/containers -type f | wc -l)"
    same "$(cut -f 5 "$tmp/charts/results.tsv" | grep -Evc '^(status|ok|not run: .*EnTT.*|not run: no AVX2)$')" 0
}

# Usage: compile_time_was_measured TABLE
compile_time_was_measured() {
    same "$(column ratio compile 'packed array' "$1")" 1.000
    column ratio compile 'swarm packed tiles' "$1" | grep '[1-9]'
}

# Usage: the_other_programs_draw_their_charts SETTING...
the_other_programs_draw_their_charts() {
    export OMP_WAIT_POLICY=passive
    make -s sweeps questions costs kernels BUILD="$tmp" SIZE=smoke REPETITIONS=1 COMPILERS=gcc "$@"
    drawn "$tmp/sweeps" occupancy capacity item-size round-capacity new delete
    same "$(grep -c '^round-capacity.*	packed array	gcc	ok	' "$tmp/sweeps/results.tsv")" 9
    drawn "$tmp/questions" scan locality
    drawn "$tmp/kernels" vectorised scalar effects idioms
    same "$(grep -Ec '	packed tiles, (as written|cured)	gcc	(ok|not run: glm was not found)	' "$tmp/kernels/results.tsv")" 10
    drawn "$tmp/costs" threads threads-by-size bulk sort load engine hive hive-loops swirl compile
    compile_time_was_measured "$tmp/costs/results.tsv"
    same "$(grep -c '^threads.*2 threads	gcc	ok	' "$tmp/costs/results.tsv")" 9
    nm -u "$tmp/bench/gcc/costs" | grep GOMP_parallel
    "$tmp/bench/gcc/costs" --size smoke --benchmark_format=csv --benchmark_repetitions=1 \
        --benchmark_filter='sort|resident|bulk' --benchmark_enable_random_interleaving=false | grep '^"resident/'
    [ "$(column bytes resident RuntimeSA "$tmp/costs/results.tsv")" -lt 32000000 ]
}

# The compiler is a script that notes how it was called for the two programs, and fails on request.
compile_time_is_that_of_the_chosen_build() {
    mkdir -p "$(home)"
    cat >"$(home)/cc" <<'END'
#!/bin/sh
for last; do :; done
case $last in bench/compiled/*)
    printf '%s\n' "CCACHE_DISABLE=$CCACHE_DISABLE" "$@" >"$0.${last##*/}"
    [ "$last" != "$BROKEN" ] || exit 7
esac
exec gcc "$@"
END
    chmod +x "$(home)/cc"
    HOME=$(home) BENCHMARK_FILTER=compile make -s costs BUILD="$tmp" SIZE=smoke REPETITIONS=1 BUILDS='~/cc -O0 -DTEXT=$(false)*'
    compile_time_was_measured "$tmp/costs/results.tsv"
    costs=$(echo "$tmp"/bench/*/costs)
    for source in arrays.c swarms.c; do
        for word in CCACHE_DISABLE=1 -O0 '-DTEXT=$(false)*' -DEFFECTS=2; do grep -xF -- "$word" "$(home)/cc.$source"; done
        refused "did not compile bench/compiled/$source: exit status 7" env BROKEN="bench/compiled/$source" \
            "$costs" --size=smoke --benchmark_filter=compile --benchmark_repetitions=1
    done
    refused 'did not compile' env BROKEN=bench/compiled/swarms.c "$costs" --benchmark_filter=compile/swarm
    grep -x -- -DEFFECTS=20 "$(home)/cc.swarms.c"
    rm "$(home)/cc"
    refused "cannot run '$(home)/cc'" "$costs" --benchmark_filter=compile
}

# A smoke run compiles only two of the effects.
both_compiled_programs_have_twenty_effects() {
    for program in swarms arrays; do
        "$1" -std=c11 -I. $STRICT -DEFFECTS=20 -fsyntax-only "bench/compiled/$program.c"
        "$1" -I. -DEFFECTS=20 -E "bench/compiled/$program.c" >"$tmp/$program.i"
        same "$(grep -o 'size_t frame_[0-9]*' "$tmp/$program.i" | sort -u | wc -l)" 20
    done
    lacks sparsearray.h "$tmp/arrays.i"
}

# Usage: hand_written_tiles_have_a_swarms_ids_and_order COMPILER [FLAG]...
hand_written_tiles_have_a_swarms_ids_and_order() {
    "$@" -O2 -I. -Ibench -Ibench/simulation -DCAPACITY=1000 tests/unit/check.c tests/programs/hand_tiles.c -o "$tmp/hand"
    "$tmp/hand"
}

# A smoke run leaves out ten million slots.
the_largest_sweeps_are_right() {
    make -s sweeps BUILD="$tmp" REPETITIONS=1 COMPILERS=gcc SWEPT=columns
    same "$(grep -c '	10000000	ColumnSA	gcc	ok	' "$tmp/sweeps/results.tsv")" 3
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

check the_other_programs_draw_their_charts SWEPT=packed_array OPT=-O0
release_check the_other_programs_draw_their_charts SWEPT='bitmap columns packed_array'
release_check compile_time_is_that_of_the_chosen_build
for compiler in $compilers; do check both_compiled_programs_have_twenty_effects $compiler; done
release_check the_largest_sweeps_are_right
check every_container_gets_the_right_results COMPILERS=clang WORKLOADS=burst OPT=-O0 FRAMES=300 PERIOD=250
release_check every_container_gets_the_right_results COMPILERS=clang WORKLOADS=burst
if is_x86_64; then
    for compiler in $compilers; do check each_scan_is_the_instruction_that_it_claims $compiler; done
fi
if has_avx2; then
    for birth in 0 1; do
        check hand_written_tiles_have_a_swarms_ids_and_order gcc -DGAME -DBIRTH=$birth
        check hand_written_tiles_have_a_swarms_ids_and_order clang -DPXS -DBIRTH=$birth
    done
fi
