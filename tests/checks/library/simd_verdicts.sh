# The verdicts of tools/check-simd, and its advice, under each of $compilers.

# Usage: check_simd STATUS ARGUMENT...     Leaves what it said in $tmp/said.
check_simd() {
    wanted=$1 status=0
    shift
    "${top:-.}/tools/check-simd" "$@" >"$tmp/said" 2>&1 || status=$?
    [ $status = "$wanted" ] || fail "it exited with $status, not $wanted: $(cat "$tmp/said")"
}

# Usage: says KERNEL PATTERN     The pattern must match the kernel's lines, joined.
says() {
    awk -v head="$1: " '/^[^ ]/ { on = index($0, head) == 1 } on { printf "%s", $0 }' "$tmp/said" |
        grep -Eq -- "$2" || fail "nothing on $1 matches '$2' in: $(cat "$tmp/said")"
}

# Usage: verdicts_of_the_disassembly OBJDUMP OBJECT
# The library multiplies and compares no floats, and every kernel here does, or multiplies integers. A few SLP
# instructions fill no AVX register. Two doubles do fill one of NEON's, so there only a compare counts for them.
verdicts_of_the_disassembly() {
    "$1" -dr --no-show-raw-insn "$2" | awk '
        /^[0-9a-f]+ </ { kernel = substr($2, 2); if (!sub(/_simd_[.>].*/, "", kernel)) kernel = "" }
        !kernel { next }
        { seen[kernel] = 1 }
        /(v(mul|cmp[a-z_]*)p[sd]|vpmul[a-z]*) .*ymm|f(mul|ml[as])\tv[0-9]+\.4s|(fcm[a-z]+|smull2)\tv/ { wide[kernel] = 1 }
        /R_[A-Z0-9_]+\t(sin|sqrt)f/ { calls[kernel] = 1 }
        END { for (kernel in seen) print kernel ": " (kernel in wide && !(kernel in calls) ? "vectorised" : "scalar") }' | sort
}

# Usage: verdicts_agree_with_the_disassembly PROGRAM COMPILER [FLAG]...
verdicts_agree_with_the_disassembly() {
    program=tests/data/simd/$1.c
    shift
    case $1 in aarch64-*) objdump=${1%gcc}objdump ;; *) objdump=objdump ;; esac
    set -- "$@" -O2 -I. -c "$program" -o "$tmp/kernels.o"
    "$@"
    verdicts_of_the_disassembly "$objdump" "$tmp/kernels.o" >"$tmp/wanted"
    has ': vectorised' "$tmp/wanted"
    # Stable tiles have two loops, and of these kernels a newer Clang vectorises only one. That counts as scalar.
    case "$*" in
    clang-19*STABLE*) sed -i -E 's/^(landscape|table_by_pointer)_all: .*/\1_all: scalar/' "$tmp/wanted" ;;
    */clang\ *STABLE*) sed -i 's/^landscape_all: .*/landscape_all: scalar/' "$tmp/wanted" ;;
    esac
    check_simd 1 "$@"
    grep '^[^ ]' "$tmp/said" | sort | diff "$tmp/wanted" -
    # Each of these idioms is either vectorised, or given the cure that cures.c tries, or the compiler does not show its cause.
    while read -r kernel advice; do
        if grep -qx "${kernel}_all: scalar" "$tmp/said"; then says "${kernel}_all" "$advice"; fi
    done <<'END'
by_switch \.h:[0-9]+: .*type == 1
long_if_chain type == 1
escapes \.h:[0-9]+: .*always_inline
types type == 1
table_in_branch \.h:[0-9]+: .*(always in range|a branch that)|unknown.*not beneficial
wide_index \.h:[0-9]+: .*to int32_t
landscape \.h:[0-9]+: .*32 bits wide|unknown.*array bounds
table_by_pointer unknown.*array bounds
pair_by_value unknown.*return type
bounce unknown.*return type
libm_root \.h:[0-9]+: .*sparr_sqrt
root \.h:[0-9]+: .*sparr_sqrt
libm_sine \.h:[0-9]+: .*sparr_sin
END
}

# Usage: idioms_vectorise_as_documented COMPILER [FLAG]...
# The table in docs/kernels.md must have every idiom. A compiler that is newer than those that it names may do better.
idioms_vectorise_as_documented() {
    verdicts_agree_with_the_disassembly idioms "$@"
    case $1 in aarch64-*) return ;; *clang*) family=Clang column=5 ;; *) family=GCC column=4 ;; esac
    newest=$(tr '\n' ' ' <docs/kernels.md | sed "s/.* $family [0-9, ]* and \([0-9]*\)[ .].*/\1/")
    awk -F ' *[|] *' -v column=$column -v version="$("$1" -dumpversion)" -v newest="$newest" '
        NR == FNR { if (split($0, said, /_all: /) == 2) verdict[said[1]] = said[2]; next }
        /^## / { inside = /What stays scalar/ }
        inside && $3 ~ /^`/ {
            promised = $column == "yes" || ($column ~ /^from / && int(version) >= substr($column, 6) + 0)
            gsub(/[`,]/, "", $3)
            for (i = split($3, names, " "); i; i--) {
                name = names[i]
                vectorised = verdict[name] == "vectorised"
                if (!verdict[name] || (promised ? !vectorised : vectorised && int(version) <= newest + 0)) wrong = wrong " " name
                delete verdict[name]
            }
        }
        END {
            for (name in verdict) wrong = wrong " " name
            if (wrong || newest + 0 < 14) { print "the table is wrong about:" wrong; exit 1 }
        }' "$tmp/said" docs/kernels.md
}

# Without errno, Clang vectorises a loop around calls of sinf, and makes them one by one.
each_cause_is_named_and_its_cure_works() {
    check_simd 1 "$@" -O2 -fno-math-errno -I. tests/data/simd/cures.c
    same "$(grep -c '_cured: vectorised' "$tmp/said")" "$(grep -c '^WRAP(.*_cured,' tests/data/simd/cures.c)"
    says large '1008 bytes.*128 bytes'
    says unseen 'cures.c:[0-9]+: it calls elsewhere.*static inline'
    says helper 'cures.c:[0-9]+: apart was not inlined.*always_inline'
    says sine "cures.c:$(grep -n 'sinf(' tests/data/simd/cures.c | cut -d : -f 1): it calls sinf.*sparr_sin"
    says dice 'it calls rand.*sparr_random'
    says scores 'it has side effects.*f_mark.*then.*rows'
    says quotient 'divides integers.*in floats'
    says inner 'a loop of its own.*unroll'
}

large_items_vectorise_beside_small_ones() {
    check_simd 0 "$@" -O2 -Werror -I. -c tests/data/simd/sizes.c
    same "$(grep -c ': vectorised' "$tmp/said")" 3
}

reductions_and_wide_members_vectorise() {
    check_simd 0 "$@" -O2 -Werror -I. -c tests/data/simd/engine.c
    same "$(grep -c ': vectorised' "$tmp/said")" 6
}

lambdas_are_judged_and_named() {
    check_simd 1 "$(cxx_of "$1")" -O2 -I. -c tests/data/simd/lambdas.cpp
    same "$(sed -n 's/^\([a-z]*\)::.*: /\1 /p' "$tmp/said" | sort | paste -s -d ' ' -)" \
        'draw vectorised emit vectorised fly vectorised grow vectorised lose vectorised sway scalar tally vectorised'
    grep 'lambdas.cpp:[0-9]*: it calls sinf' "$tmp/said"
    same "$(grep -c cure: "$tmp/said")" 1
}

for compiler in $compilers; do
    is_x86_64 || continue
    check_under 'gcc|clang' idioms_vectorise_as_documented $compiler
    case $compiler in *gcc) check_under gcc idioms_vectorise_as_documented $compiler -DKIND=SPARR_STABLE_TILES ;; esac
    release_check verdicts_agree_with_the_disassembly idioms $compiler -DKIND=SPARR_STABLE_TILES
    release_check verdicts_agree_with_the_disassembly games $compiler
    case $compiler in aarch64-*) ;; *) check reductions_and_wide_members_vectorise $compiler ;; esac
    check_under clang large_items_vectorise_beside_small_ones $compiler
    check_under 'gcc|clang' each_cause_is_named_and_its_cure_works $compiler
    case $compiler in aarch64-* | clang-19) ;; *) check_under 'gcc|clang' lambdas_are_judged_and_named $compiler ;; esac
done
