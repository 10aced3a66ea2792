# After table.awk: prints each workload's containers, fastest first, with a column for each compiler.

function print_workload(workload,    names, places, total, text, row, name, i, c) {
    for (row = 1; row <= rows; row++) {
        if (label[row] != workload) continue
        name = cell(row, "container")
        enlist(names, places, name)
        total[name] += ran(row) ? figure(row, "ns_per_op") : 1e18
        text[name, cell(row, "compiler")] = !ran(row) ? "not run" : sprintf("%.2f %8s", figure(row, "ns_per_op"), cell(row, "ratio") == "" ? "" : sprintf("(%.2fx)", figure(row, "ratio")))
        if (workload == "resident" && ran(row)) text[name, cell(row, "compiler")] = sprintf("%.1f MB", figure(row, "bytes") / 1e6)
    }
    sort_by(names, total)
    printf "\n%-37s", workload
    for (c = 1; c <= compilers[0]; c++) printf " %18s", compilers[c]
    for (i = 1; i <= names[0]; i++) {
        printf "\n%3d %-33s", i, names[i]
        for (c = 1; c <= compilers[0]; c++) printf " %18s", text[names[i], compilers[c]]
    }
    printf "\n"
}

END {
    for (r = 1; r <= rows; r++) {
        label[r] = cell(r, "workload") (figure(r, "x") ? " " cell(r, "x") : "")
        enlist(workloads, workload_places, label[r])
        enlist(compilers, compiler_places, cell(r, "compiler"))
    }
    print "\nMedian nanoseconds per operation, and times the baseline at 1.00. Lower is better."
    for (w = 1; w <= workloads[0]; w++) print_workload(workloads[w])
}
