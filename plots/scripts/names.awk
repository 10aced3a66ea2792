# Stops at a mistyped name, which would drop its row from the charts or misdescribe it.
# Variables: `workloads`, with spaces or commas between.

function must_be_among(row, column, names,    list, known, places, count, i, text) {
    count = split(names, list, /[ ,]+/)
    for (i = 1; i <= count; i++) if (list[i] != "") enlist(known, places, list[i])
    if (cell(row, column) in places) return
    for (i = 1; i <= known[0]; i++) text = text " " known[i]
    fail(place_of[row], column " is '" cell(row, column) "', which is not one of these:" text)
}

END {
    for (r = 1; r <= rows; r++) {
        must_be_among(r, "workload", workloads)
        must_be_among(r, "kind", "library baseline peer")
        must_be_among(r, "addresses", "stable moving")
    }
}
