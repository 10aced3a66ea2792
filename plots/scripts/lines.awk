# After select.awk: writes the data of lines.gp. Each build's panel has a block for each container,
# with a line for each point: x, median, fastest, slowest.
#
# Variables: `across` names the x axis, which is logarithmic to the `base`, or 10. With `spaced`, the
# points are evenly spaced instead: the first figure is the point's rank, and x follows as its label.

function place(row,    x, below) {
    if (!spaced) return figure(row, "x")
    for (x in xs) below += x + 0 < figure(row, "x")
    return below + 0
}

# A container's colour, marker and dashes follow from its name alone, so they are the same in every chart.
# The rows for threads have their variant's colour, dashed for two. Any other name gets one of the colours left over.
function style(name,    known, count, variant, i, hash) {
    count = split("BitmapSA,ColumnSA,TileSA,StaticChunkSA,BitmapSA delete_if,LinkedListSA,packed array,packed columns," \
        "alive flags,plf::colony,EnTT stable,swarm packed tiles", known, ",")
    variant = name
    if (name ~ /, [12] threads?$|^BitmapSA new_at$/) sub(/ .*/, "", variant)
    for (i = 1; i <= count; i++) if (known[i] == variant) return i " " i " " (name ~ /2 threads$/ ? 2 : 1)
    for (i = 1; i <= length(name); i++) hash = (hash * 31 + index("abcdefghijklmnopqrstuvwxyz0123456789", tolower(substr(name, i, 1)))) % 9973
    return count + 1 + hash % 6 " " 1 + hash % 10 " " 1
}

END {
    for (i = 1; i <= picked[0]; i++) xs[figure(picked[i], "x")]
    for (i = 1; i <= picked[0]; i++) {
        if (!ran(r = picked[i])) continue
        series = enlist(names, seen, label(r))
        styles[series] = style(cell(r, "container"))
        median = figure(r, "ns_per_op")
        points[build_of[r], series] = points[build_of[r], series] \
            place(r) OFS median OFS figure(r, "ns_min") OFS figure(r, "ns_max") OFS figure(r, "x") "\n"
        if (!least || median < least) least = median
        if (median > most) most = median
    }
    for (series = 1; series <= names[0]; series++) {
        put("series", names[series])
        put("styles", styles[series])
        if (length(names[series]) > longest) longest = length(names[series])
        for (p = 1; p <= shown[0]; p++)
            put("panel" p, ((shown[p], series) in points ? points[shown[p], series] : "NaN\tNaN\tNaN\tNaN\n") "\n")
    }
    for (p = 1; p <= shown[0]; p++) put("panels", build_label[shown[p]])
    put("numbers", least " " most " " (spaced ? 0 : base ? base : 10) " " longest)
}
