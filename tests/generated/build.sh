# Writes, builds and runs one program of generated types.
# $HEADER_DIR holds the sparsearray.h to test, $TYPES is full or lean, and $RUNNER is an emulator.

# Usage: generated_types_give_their_scalar_results SEED COUNT COMPILER [FLAG]...
generated_types_give_their_scalar_results() {
    from=tests/generated
    [ -x "$tmp/writer" ] || gcc $from/writer.c $from/layouts.c $from/functions.c -o "$tmp/writer" || return
    "$tmp/writer" "$1" "$2" "${TYPES:-full}" >"$tmp/types.c" || return
    shift 2
    set -- "$@" -w -Wno-packed-bitfield-compat -ffp-contract=off -I"${HEADER_DIR:-.}" -I$from
    [ -f "$tmp/trial.o" ] || "$@" -O1 -c $from/trial.c -o "$tmp/trial.o" || return
    "$@" -c "$tmp/types.c" -o "$tmp/paths.o" &&
        "$@" -O0 -DPLAIN "$tmp/types.c" "$tmp/paths.o" "$tmp/trial.o" -o "$tmp/types" &&
        ${RUNNER:-} "$tmp/types"
}
