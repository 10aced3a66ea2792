# After select.awk: writes the data of bars.gp. Each compiler's panel has a line for each container,
# in one order, best first: place, label, kind, value, least, most, and the text beside the bar.

function grouped(number,    digits) {
    digits = sprintf("%d", number)
    while (match(digits, /[0-9][0-9][0-9][0-9](,|$)/)) digits = substr(digits, 1, RSTART) "," substr(digits, RSTART + 1)
    return digits
}

function measured(row) { return figure(row, value ? value : "ns_per_op") }

function bar(row) {
    if (!ran(row)) return 0 OFS 0 OFS 0 OFS cell(row, "status")
    if (value) return measured(row) OFS measured(row) OFS measured(row) OFS grouped(measured(row))
    return measured(row) OFS figure(row, "ns_min") OFS figure(row, "ns_max") OFS sprintf("%.2f", measured(row))
}

END {
    for (i = 1; i <= picked[0]; i++) {
        r = picked[i]
        enlist(names, seen, label(r))
        total[label(r)] += ran(r) ? measured(r) : 1e18
        if (ran(r)) end = value ? measured(r) : figure(r, "ns_max")
        if (end > widest) widest = end
    }
    sort_by(names, total)
    for (i = 1; i <= names[0]; i++) place[names[i]] = i
    for (i = 1; i <= picked[0]; i++) {
        r = picked[i]
        kind = cell(r, "kind") == "library" ? 1 : cell(r, "kind") == "baseline" ? 2 : 3
        used[kind] = 1
        p = panel[cell(r, "compiler")]
        put("panel" p, place[label(r)] OFS (p == 1 ? label(r) : " ") OFS kind OFS bar(r))
    }
    put("numbers", names[0] " " (widest ? widest : 1) " " (value ? 0 : 1) " " (1 in used) " " (2 in used) " " (3 in used))
}
