#!/bin/sh
# Runs the checks of the named groups, one for each processor at a time, and counts them.
# Usage: run.sh GROUP...     tests/GROUP.sh holds a group; $ONLY is a pattern that picks checks.
set -u
. tools/shell.sh
. tools/project.sh
. tests/flags.sh

mkdir -p "$BUILD"
work=$(mktemp -d "$BUILD/tests.XXXXXX") || exit 2
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

# The checks run make themselves, and must not inherit this run's settings.
only=$ONLY
unset MAKEFLAGS MAKELEVEL MFLAGS BUILD $SETTINGS

# A pipe holds a line for each idle processor.
mkfifo "$work/idle"
exec 3<>"$work/idle"
awk -v n="$(getconf _NPROCESSORS_ONLN)" 'BEGIN { while (n--) print "" }' >&3

# Usage: check FUNCTION [ARGUMENT]...
# Runs it in the background under `set -e`, with $tmp as an empty directory of its own. It counts
# once, or once for each line of its output that starts with "ok ".
started=0
check() {
    printf '%s\n' "$group $*" | grep -Eq -- "$only" || return 0
    started=$((started + 1))
    read -r _ <&3
    (
        tmp=$work/$started
        mkdir "$tmp"
        (set -e; "$@") >"$tmp.log" 2>&1 </dev/null 3>&-
        if [ $? -eq 0 ]; then
            printf 'pass  %s\n' "$*"
            awk '/^ok / { n++ } END { print n ? n : 1 }' "$tmp.log" >>"$work/passed"
        else
            printf 'FAIL  %s\n%s\n' "$*" "$(grep -v '^ok ' "$tmp.log" | tail -n 60 | sed 's/^/      /')"
            echo >>"$work/failed"
        fi
        rm -rf "$tmp"
        echo >&3
    ) &
}

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

# Usage: same GOT WANTED
same() { [ "$1" = "$2" ] || fail "got '$1', not '$2'"; }

# Usage: has TEXT FILE
has() { grep -qF -- "$1" "$2" || fail "$2 lacks '$1': $(tail -n 20 "$2")"; }

# Usage: refused TEXT COMMAND...     The command must fail, and say TEXT on stderr.
refused() {
    reason=$1
    shift
    if "$@" >"$tmp/out" 2>"$tmp/err"; then fail "this did not fail: $*"; fi
    has "$reason" "$tmp/err"
}

# Usage: compiles CODE COMPILER [FLAG]...     The code follows an include of the header.
compiles() {
    code=$1
    shift
    printf '#include "sparsearray.h"\n%s\n' "$code" | "$@" -I. -fsyntax-only -
}

# Usage: does_not_compile PATTERN CODE COMPILER [FLAG]...
# The first error must match. The source lines that compilers quote beside it do not count.
does_not_compile() {
    pattern=$1
    shift
    if (export LC_ALL=C && compiles "$@") 2>"$tmp/err"; then fail "this compiled: $1"; fi
    sed -n 's/^[^ ]*: error: //p' "$tmp/err" | sed 1q >"$tmp/first"
    grep -Eq -- "$pattern" "$tmp/first" || fail "'$1' gave '$(cat "$tmp/first")', not '$pattern'"
}

has_avx2() { grep -qw avx2 /proc/cpuinfo 2>/dev/null; }

# Runs a command. Older sanitizers cannot map their memory under a newer kernel's address randomisation.
at_fixed_addresses() { if setarch -R true; then setarch -R "$@"; else "$@"; fi; }

: >"$work/passed"
: >"$work/failed"
for group; do
    compilers='gcc clang'
    . "tests/$group.sh"
    wait
done

passed=$(awk '{ n += $1 } END { print n + 0 }' "$work/passed")
failed=$(($(wc -l <"$work/failed")))
[ "$started" -gt 0 ] || die "no check matches ONLY='$only'"
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
