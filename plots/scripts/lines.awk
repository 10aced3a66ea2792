# After select.awk: writes the data of lines.gp. Each compiler's panel has a block for each
# container, with a line for each point: x, median, fastest, slowest.
# With the variable `spaced`, the first is the point's rank, so x is repeated at the end as its label.

function place(row,    x, below) {
    if (!spaced) return figure(row, "x")
    for (x in xs) below += x + 0 < figure(row, "x")
    return below
}

END {
    for (i = 1; i <= picked[0]; i++) xs[figure(picked[i], "x")]
    for (i = 1; i <= picked[0]; i++) {
        r = picked[i]
        if (!ran(r)) continue
        series = enlist(names, seen, label(r))
        points[panel[cell(r, "compiler")], series] = points[panel[cell(r, "compiler")], series] \
            place(r) OFS figure(r, "ns_per_op") OFS figure(r, "ns_min") OFS figure(r, "ns_max") OFS figure(r, "x") "\n"
        if (!least || figure(r, "ns_min") < least) least = figure(r, "ns_min")
        if (figure(r, "ns_max") > most) most = figure(r, "ns_max")
    }
    for (series = 1; series <= names[0]; series++) {
        put("series", names[series])
        for (c = 1; c <= compilers[0]; c++) put("panel" c, ((c, series) in points ? points[c, series] : "NaN\tNaN\tNaN\tNaN\n") "\n")
    }
    put("numbers", names[0] " " least " " most " " (spaced ? 0 : base ? base : 10))
}
