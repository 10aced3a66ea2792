# TileSA's kernels and their dispatch, under each of $compilers.

# Prints the kernels whose AVX2 version does arithmetic on whole vectors, and calls no sinf for each lane.
vectorised_in() {
    objdump -d --no-show-raw-insn "$1" | awk '
        /^[0-9a-f]+ </ { kernel = $2; if (!sub(/_update_simd_.*/, "", kernel)) kernel = "" }
        kernel && /(vmulp[sd]|vpmul).*ymm/ { wide[kernel] }
        kernel && /<sinf/ { calls[kernel] }
        END { for (kernel in wide) if (!(kernel in calls)) print substr(kernel, 2) }' | sort -u
}

# Usage: vectorises_as_listed PROGRAM COMPILER
# A compiler that is newer than those that the table names may do better than the table says.
vectorises_as_listed() {
    vectorised_in "$1" >"$tmp/vectorised"
    case $2 in *clang*) column=3 ;; *) column=2 ;; esac
    awk -F ' *[|] *' -v column=$column -v version="$("$2" -dumpversion)" '
        NR == FNR { found[$0] = 1; next }
        $1 == "newest" { newest = $column; next }
        !/^#/ {
            rows++
            from = match($column, /^from [0-9]+/) ? substr($column, 6, RLENGTH - 5) : 1000
            promised = $column == "yes" || int(version) >= from + 0
            vectorised = $1 in found
            if (promised ? !vectorised : vectorised && int(version) <= newest + 0) wrong = wrong " " $1
        }
        END { if (wrong || !rows || newest + 0 < 14) { print "the table is wrong about:" wrong; exit 1 } }' "$tmp/vectorised" tests/data/simd/games.txt
}

# Two of the items have padding, and one a pointer, so their hashes may differ between programs.
game_hashes() {
    "$@" >"$tmp/out" || fail "$(cat "$tmp/out")"
    grep -Ev ' (doubles|cold) ' "$tmp/out"
}

build_games() {
    "$@" -O2 -I. -c tests/programs/games.c -o "$tmp/games.o"
    "$1" "$tmp/games.o" -lm -o "$tmp/games"
}

game_kernels_are_right_and_vectorise_as_listed() {
    build_games "$1"
    game_hashes "$tmp/games"
    if is_x86_64; then vectorises_as_listed "$tmp/games" "$1"; fi
}

no_dispatch_gives_the_same_results() {
    build_games "$1"
    game_hashes "$tmp/games" >"$tmp/dispatched"
    vectorised_in "$tmp/games" | grep .
    build_games "$1" -DSPARR_NO_DISPATCH
    game_hashes "$tmp/games" | diff "$tmp/dispatched" -
    prints '' vectorised_in "$tmp/games"
}

# Usage: multiply_of FUNCTION COUNT     Prints the instruction that runs, and its kind of register.
multiply_of() {
    address=$("$tmp/dispatch" "$@")
    objdump -d --no-show-raw-insn --start-address="$address" --stop-address=$((address + 16)) "$tmp/dispatch" |
        awk '$1 ~ /^[0-9a-f]+:$/ { print $2, /ymm/ ? "ymm" : "xmm"; exit }'
}

# Usage: the_kernel_runs_in WANTED COMPILER [FLAG]...
the_kernel_runs_in() {
    wanted=$1 driver=$2
    shift 2
    "$driver" -O2 "$@" -I. -no-pie tests/programs/dispatch.c -lm -lc -o "$tmp/dispatch"
    for run in 'tiles 64' 'tiles 20' 'wide 40' 'large 64' 'large 40' 'runtime 20' 'output 64' 'output 60' 'output 40' 'columns 64' 'columns 30' \
        'swarm 64' 'swarm 40' 'swarm-output 64'; do
        # The docs except ColumnSA at -Os under GCC 16.
        case "$driver $* $run" in */gcc/bin/gcc*-Os\ columns*) continue ;; esac
        same "$run: $(multiply_of $run)" "$run: $wanted"
    done
    multiply_of tiles 3 | grep mulss
    prints 'mulss xmm' multiply_of rows 64
}

# Usage: dispatches YES_OR_NO COMPILER [FLAG]...
dispatches() {
    wanted=$1
    shift
    "$@" -I. -E tests/programs/forced_inline.c >"$tmp/expanded"
    if grep -q sparr_ask_for_avx2_ "$tmp/expanded"; then same yes "$wanted"; else same no "$wanted"; fi
}

dispatch_is_off_where_it_cannot_help() {
    for flag in -DSPARR_PORTABLE -mavx2 -ffreestanding; do dispatches no "$1" -O2 $flag; done
    dispatches yes "$1" -O2
}

for compiler in $compilers; do
    check game_kernels_are_right_and_vectorise_as_listed $compiler
    is_x86_64 || continue
    release_check no_dispatch_gives_the_same_results $compiler
    # It links without the compiler's own library, as under `zig cc`.
    if has_avx2; then check the_kernel_runs_in 'vmulps ymm' $compiler -nodefaultlibs; fi
    check the_kernel_runs_in 'mulps xmm' $compiler -DSPARR_NO_DISPATCH
    for order in BIRTH STABLE; do
        release_check the_kernel_runs_in 'mulps xmm' $compiler -DSPARR_NO_DISPATCH -DKIND=SPARR_${order}_TILES
    done
    case $compiler in *gcc) for flag in -Os -DPRAGMA; do check_under gcc the_kernel_runs_in 'mulps xmm' $compiler -DSPARR_NO_DISPATCH $flag; done ;; esac
    check_under gcc dispatch_is_off_where_it_cannot_help $compiler
done
