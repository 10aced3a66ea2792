# After bench/table.awk: picks a chart's rows, and writes the text that every chart has.
# Variables: workload, title, axis; optionally `without` (a pattern of containers) and `at` (an x).

function put(file, text) { print text > (ENVIRON["SCRATCH"] "/" file) }

# gnuplot reads a field up to the next tab, but would drop a leading quote or #.
function label(row,    text) {
    text = cell(row, "container") (cell(row, "addresses") == "moving" ? " *" : "")
    gsub(/"/, "'", text)
    return " " text
}

function caption(text,    cut) {
    while (length(text) > 150) {
        for (cut = 150; cut > 1 && substr(text, cut, 1) != " "; cut--) {}
        if (cut == 1) break
        put("caption", substr(text, 1, cut - 1))
        text = substr(text, cut + 1)
    }
    put("caption", text)
}

END {
    for (r = 1; r <= rows; r++) {
        if (cell(r, "workload") != workload || (at && figure(r, "x") != at)) continue
        if (without && cell(r, "container") ~ without) continue
        picked[++picked[0]] = r
        if (!(cell(r, "compiler") in panel)) compiler_row[compilers[0] + 1] = r
        enlist(compilers, panel, cell(r, "compiler"))
        if (ran(r)) sample = r
        if (cell(r, "addresses") == "moving") moving = " * moves its items."
    }
    if (!sample) exit

    put("text", title "\n" axis " (lower is better)\n" across)
    spread = value ? "Measured bytes, heap included." : "Median of " cell(sample, "repetitions") " interleaved repetitions; whiskers span the fastest and the slowest."
    caption(spread moving " CPU: " cell(sample, "cpu") ".")
    if (!across) caption("Settings: " cell(sample, "settings") ".")
    for (c = 1; c <= compilers[0]; c++) {
        put("compilers", compilers[c])
        caption(cell(compiler_row[c], "compiler_version") ": " cell(compiler_row[c], "flags"))
    }
}
