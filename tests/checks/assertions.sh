# What the checks of every group use.

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

# Usage: same GOT WANTED     Two commands that both failed would give two empty texts.
same() {
    [ -n "$2" ] || fail "there is nothing to compare '$1' with"
    [ "$1" = "$2" ] || fail "got '$1', not '$2'"
}

# Usage: prints WANTED COMMAND...     The command must also succeed, which `same "$(COMMAND)"` does not ask.
prints() {
    wanted_output=$1
    shift
    output=$("$@")
    [ "$output" = "$wanted_output" ] || fail "$* printed '$output', not '$wanted_output'"
}

# Usage: has TEXT FILE
has() {
    [ -n "$1" ] || fail "there is no text to look for in $2"
    grep -qF -- "$1" "$2" || fail "$2 lacks '$1': $(tail -n 20 "$2")"
}

# Usage: has_no PATTERN FILE     The file must have some other text.
has_no() {
    [ -s "$2" ] || fail "$2 is missing or empty"
    grep -E -- "$1" "$2" >&2 || { [ $? -eq 1 ] && return; }
    fail "$2 must not match '$1'"
}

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

# Usage: cxx_of COMPILER
cxx_of() { echo "$1" | sed 's/gcc$/g++/; s/clang$/clang++/'; }

is_x86_64() { [ "$(uname -m)" = x86_64 ]; }

# For a target whose C library is not here.
FREESTANDING='-ffreestanding -include tests/programs/bare_metal.h'

# Usage: no_warning COMPILER [FLAG]...     Compiles every generator and function.
EVERY=tests/programs/every_generator
no_warning() { "$@" -I. $STRICT -c $EVERY.c -o "$tmp/every.o"; }
