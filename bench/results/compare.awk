# Sets two tables side by side. Run it in a scratch directory, where it writes the files of ministat.

function side(b) { return side_of[build_row[b]] }

# Builds are paired by name, then those left over by compiler, and then the rest in order.
function pairing_key(pass, b) {
    if (pass == 1) return build_name(build_row[b])
    return pass == 2 ? compiler_version(build_row[b]) ~ /Clang/ : ""
}

function pair_builds(    pass, a, b) {
    for (pass = 1; pass <= 3; pass++)
        for (a = 1; a <= builds[0]; a++)
            for (b = 1; b <= builds[0]; b++) {
                if (side(a) != 1 || side(b) != 2 || (a in partner) || (b in partner)) continue
                if (pairing_key(pass, a) != pairing_key(pass, b)) continue
                partner[a] = b
                partner[b] = a
            }
}

# Writes a row's repetitions to the file, each divided by the baseline's time if there is a baseline.
function write_samples(file, row, baseline,    values, i) {
    if (samples(row, values) < 3) return 0
    for (i = 1; i <= values[0]; i++) print values[i] / (baseline ? figure(baseline, "ns_per_op") : 1) > file
    close(file)
    return 1
}

# The factor, of 1 or more, by which a figure rose or fell.
function factor(a, b, column,    rise) {
    rise = figure(b, column) / figure(a, column)
    return rise < 1 ? 1 / rise : rise
}

# What slows a machine does not slow every container alike, so it can move a ratio about as far as it moves the baseline.
# That may last a whole run, and then the repetitions do not show it.
function verdict(a, b, baseline_a, baseline_b,    command, text, answer) {
    if (!write_samples("a", a, baseline_a) || !write_samples("b", b, baseline_b)) return untested = "?"
    command = "ministat -A -c 99 a b"
    while ((command | getline text) > 0) {
        if (text ~ /^Difference at/) answer = "*"
        if (text ~ /^No difference proven/) answer = " "
    }
    close(command)
    if (answer == "") fail("ministat", "it gave no verdict on " cell(a, "container"))
    if (answer == "*" && baseline_a && factor(a, b, "ratio") < factor(baseline_a, baseline_b, "ns_per_op")) answer = doubted = "~"
    tested++
    beyond += answer == "*"
    return answer
}

function change(a, b, column, mark) {
    return sprintf("%9.3f %9.3f %+7.1f%% %s", figure(a, column), figure(b, column), 100 * (figure(b, column) / figure(a, column) - 1), mark)
}

# A machine's speed drifts between runs by more than the repetitions within one run show. So times are tested only
# where there is no baseline to divide them by.
function comparison(a, b,    text, base_a, base_b) {
    if (!a || !b) return "only in " (a ? "A" : "B")
    if (!ran(a) || !ran(b)) return "not run in " (ran(a) ? "B" : ran(b) ? "A" : "either")
    compared++
    base_a = baseline_of[build_of[a], point_of[a]]
    base_b = baseline_of[build_of[b], point_of[b]]
    text = change(a, b, "ns_per_op", base_a && base_b ? " " : verdict(a, b))
    if (base_a && base_b && a != base_a) text = text "  " change(a, b, "ratio", verdict(a, b, base_a, base_b))
    return text (cell(a, "settings") == cell(b, "settings") ? "" : "  (the settings differ)")
}

function print_pair(a, b) { printf "  %-32s %s\n", cell(a ? a : b, "container"), comparison(a, b) }

function describe(b,    row) {
    row = build_row[b]
    print (side(b) == 1 ? "A: " : "B: ") build_name(row) ", " compiler_version(row) ". " machine(row)
}

function print_builds(a, b,    points, places, has, row, p, other) {
    print ""
    describe(a)
    describe(b)
    for (row = 1; row <= rows; row++) {
        if (build_of[row] == a || build_of[row] == b) enlist(points, places, point_of[row])
        has[build_of[row], point_of[row]]
    }
    for (p = 1; p <= points[0]; p++) {
        if (!((a, points[p]) in has) || !((b, points[p]) in has)) {
            print "\n" points[p] " is only in " ((a, points[p]) in has ? "A" : "B")
            continue
        }
        printf "\n%-34s %9s %9s %8s    %9s %9s %8s\n", points[p], "ns in A", "ns in B", "change", "ratio A", "ratio B", "change"
        for (row = 1; row <= rows; row++) {
            if (point_of[row] != points[p]) continue
            other = row_at[partner[build_of[row]], points[p], cell(row, "container")]
            if (build_of[row] == a) print_pair(row, other)
            if (build_of[row] == b && !other) print_pair(0, row)
        }
    }
}

function warn_of_load(of_side, workload,    list, row) {
    for (row = 1; row <= rows; row++) if (side_of[row] == of_side && cell(row, "workload") == workload) list[++list[0]] = row
    if (load(list)) print "warning: do not trust the stars of " workload ": in " (of_side == 1 ? "A " : "B ") load(list)
}

END {
    pair_builds()
    for (n = 1; n <= builds[0]; n++) alone[n] = !(n in partner)
    for (n = 1; n <= builds[0]; n++) if (side(n) == 1 && !alone[n]) print_builds(n, partner[n])
    for (n = 1; n <= builds[0]; n++) if (alone[n]) print "\nOnly in " (side(n) == 1 ? "A: " : "B: ") build_name(build_row[n])
    if (!compared) fail("A and B", "no container ran on the same workload in both")

    print "\nThe figures are medians. A ratio is the time over the baseline's in the same run, which takes out most of"
    print "a difference between machines. A star marks a difference beyond noise, by ministat at 99% confidence."
    print "Where there are ratios, only they are tested, since a machine's speed also drifts between runs."
    print "Of " tested + 0 " differences tested, " beyond + 0 " are beyond noise. Chance alone gives about one in a hundred."
    if (doubted) print "A tilde takes the place of a star where the baseline's time changed more than the ratio, so the machine may be the cause."
    if (untested) print "A question mark means no test, which needs 3 repetitions or more, recorded by release 0.2.0 or later."
    for (r = 1; r <= rows; r++) if (!warned[side_of[r], cell(r, "workload")]++) warn_of_load(side_of[r], cell(r, "workload"))
}
