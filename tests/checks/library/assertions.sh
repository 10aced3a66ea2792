# The assertions of the other groups fail when there is nothing to judge.

# Usage: fails STATEMENT     It runs in a shell of its own, since `if` would turn `set -e` off.
fails() {
    if sh -ec ". tests/checks/assertions.sh; $1"; then fail "this passed: $1"; fi
}

an_assertion_fails_on_a_failed_command_or_a_missing_file() {
    echo text >"$tmp/text"
    : >"$tmp/empty"
    prints text cat "$tmp/text"
    has_no other "$tmp/text"
    fails 'prints text echo other'
    fails "prints '' false"
    fails 'crashes() { echo text; false; echo; }; prints text crashes'
    fails "has '' '$tmp/text'"
    fails "has_no '(' '$tmp/text'"
    for file in text empty missing; do fails "has_no 't.xt' '$tmp/$file'"; done
}

check an_assertion_fails_on_a_failed_command_or_a_missing_file
