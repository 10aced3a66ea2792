# After select.awk: writes the data of lines.gp. Each compiler's panel has a block for each
# container, with a line for each point: x, median, fastest, slowest.

END {
    for (i = 1; i <= picked[0]; i++) {
        r = picked[i]
        if (!ran(r)) continue
        series = enlist(names, seen, label(r))
        points[panel[cell(r, "compiler")], series] = points[panel[cell(r, "compiler")], series] \
            figure(r, "x") OFS figure(r, "ns_per_op") OFS figure(r, "ns_min") OFS figure(r, "ns_max") "\n"
        if (!least || figure(r, "ns_min") < least) least = figure(r, "ns_min")
        if (figure(r, "ns_max") > most) most = figure(r, "ns_max")
    }
    for (series = 1; series <= names[0]; series++) {
        put("series", names[series])
        for (c = 1; c <= compilers[0]; c++) put("panel" c, ((c, series) in points ? points[c, series] : "NaN\tNaN\tNaN\tNaN\n") "\n")
    }
    put("numbers", names[0] " " least " " most " " (base ? base : 10))
}
