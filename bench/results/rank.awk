# Prints each workload's containers, fastest first, with a column for each build.

function result(row,    time) {
    if (!ran(row)) return "not run"
    if (cell(row, "workload") == "resident") return sprintf("%.1f MB", figure(row, "bytes") / 1e6)
    time = cell(row, "workload") == "compile" ? sprintf("%.2f s", figure(row, "seconds")) : sprintf("%.2f", figure(row, "ns_per_op"))
    doubted += is_in_doubt(row)
    return sprintf("%s %8s%s", time, has_ratio(row) ? sprintf("(%.2fx)", figure(row, "ratio")) : "", is_in_doubt(row) ? "?" : " ")
}

function in_column(b, text) { return sprintf("  %" (length(build_label[b]) > 17 ? length(build_label[b]) : 17) "s", text) }

function print_ranking(title,    names, places, score, text, row, name, i, b) {
    for (row = 1; row <= rows; row++) {
        if (point_of[row] != title) continue
        enlist(names, places, name = cell(row, "container"))
        add_score(score, name, row)
        text[name, build_of[row]] = result(row)
    }
    sort_by(names, score)
    printf "\n%-37s", title
    for (b = 1; b <= builds[0]; b++) printf "%s", in_column(b, build_label[b])
    for (i = 1; i <= names[0]; i++) {
        printf "\n%3d %-33s", i, names[i]
        for (b = 1; b <= builds[0]; b++) printf "%s", in_column(b, text[names[i], b])
    }
    printf "\n"
}

END {
    for (r = 1; r <= rows; r++) {
        enlist(points, point_places, point_of[r])
        enlist(workloads, workload_places, cell(r, "workload"))
    }
    print "\nMedian nanoseconds per operation, and times the baseline at 1.00. Lower is better."
    for (p = 1; p <= points[0]; p++) print_ranking(points[p])
    for (w = 1; w <= workloads[0]; w++)
        if (workloads[w] != "resident" && (reason = noise_in(workloads[w])))
            print (warned++ ? "" : "\n") "warning: " workloads[w] " was too noisy to rank: " reason
    if (doubted) print "\nA question mark follows a figure that may be off by over 10%."
    if (warned) print "Close other programs, or raise REPETITIONS."
}
