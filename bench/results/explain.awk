# Prints callgrind's counts per update. The counts of the Nth row that ran in X.tsv are in X.counts.N.

function read_counts(file, counts,    text, names, values, i) {
    while ((getline text < file) > 0) {
        if (text ~ /^events:/) split(text, names, " ")
        if (text ~ /^(summary|totals):/) split(text, values, " ")
    }
    close(file)
    if (!(2 in values)) fail(file, "valgrind saved no counts for a timed pass; do the flags strip the program's symbols?")
    for (i in names) counts[names[i]] = values[i]
}

function print_counts(row,    file, counts, updates) {
    file = file_of[row]
    sub(/tsv$/, "counts." (++passes[side_of[row]]), file)
    read_counts(file, counts)
    updates = figure(row, "operations")
    printf "  %-32s %13.2f %14.4f %10.4f %18.4f\n", cell(row, "container"), counts["Ir"] / updates,
        (counts["Bcm"] + counts["Bim"]) / updates, (counts["D1mr"] + counts["D1mw"]) / updates,
        (counts["DLmr"] + counts["DLmw"]) / updates
}

END {
    print "\nCounts per update in the timed passes, simulated with a 32 KiB first-level and an 8 MiB last-level cache."
    for (r = 1; r <= rows; r++) {
        if ((title = point_of[r] ", " build_label[build_of[r]]) != last_title)
            printf "\n%-34s %13s %14s %10s %18s\n", last_title = title, "instructions", "branch misses", "L1 misses", "last-level misses"
        if (ran(r)) print_counts(r)
        else printf "  %-32s %s\n", cell(r, "container"), cell(r, "status")
    }
}
