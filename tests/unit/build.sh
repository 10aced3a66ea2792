# Builds programs on the unit tests' subjects, against the shipped sparsearray.h.

HARNESS='tests/unit/check.c tests/unit/subject.c tests/unit/subjects.c'
MODEL="$HARNESS tests/unit/model.c tests/unit/script.c"
UNIT="$MODEL tests/unit/main.c $(echo tests/unit/test_*.c)"
export ASAN_OPTIONS=allocator_may_return_null=1

# Usage: unit_tests COMPILER [FLAG]...     $RUNNER, if set, is an emulator.
unit_tests() {
    "$@" -std=c99 -I. $UNIT -o "$tmp/unit"
    ${RUNNER:-} "$tmp/unit"
}
