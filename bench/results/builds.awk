# After table.awk: tells the builds apart, and judges their noise. A row belongs to the build
# build_of[row], from 1 to builds[0], which is called build_label[build]. Its point(row) is kept in
# point_of[row], and row_at[build, point, container] finds it again, as baseline_of[build, point] finds a baseline.

# A command line without its directories, which are nobody else's business.
function without_paths(command,    words, count, i, text, takes_path) {
    takes_path = "(-[IBFL]|-i(system|quote|dirafter|nclude|macros|sysroot)|--sysroot|@)"
    count = split(command, words, " ")
    sub(/.*\//, "", words[1])
    for (i = 1; i <= count; i++) {
        if (i > 1 && (words[i] ~ /[\/~]/ || words[i] ~ "^" takes_path "." || words[i - 1] ~ "^" takes_path "$")) {
            match(words[i], "^(" takes_path "|-[^/=]*=|-Wl,[^/]*,)")
            words[i] = substr(words[i], 1, RLENGTH) "..."
        }
        text = text (i > 1 ? " " : "") words[i]
    }
    return text
}

function build_name(row,    text) {
    text = optional(row, "build") != "" ? cell(row, "build") : cell(row, "flags")
    sub(/ -fno-fast-math -ffp-contract=off -DNDEBUG$/, "", text)
    return without_paths(text != "" ? text : cell(row, "compiler"))
}

# Clang adds where its source came from.
function compiler_version(row,    text) {
    text = cell(row, "compiler_version")
    sub(/ *\([^)]*\/.*/, "", text)
    return text
}

function machine(row,    text) {
    text = "CPU: " cell(row, "cpu") "."
    if (optional(row, "version") != "")
        text = text " sparsearray.h " cell(row, "version") ", checksum " sprintf("%.0f", figure(row, "checksum")) "."
    if (optional(row, "date") != "") text = text " Measured on " substr(cell(row, "date"), 1, 10) "."
    return text
}

# A workload, with its place if it is a sweep.
function point(row) { return cell(row, "workload") (figure(row, "x") ? " " sprintf("%.10g", figure(row, "x")) : "") }

# The number in a row's settings that the pattern finds, or 0.
function setting(row, pattern,    text) {
    if (!match(text = cell(row, "settings"), pattern)) return 0
    text = substr(text, RSTART, RLENGTH)
    gsub(/[^0-9]/, "", text)
    return text + 0
}

# A row's "capacity", "bytes" an item, bytes of all "items", "frames", or "live" slots on average. 0 if it does not say.
function fact(row, name) {
    if (name == "capacity") return setting(row, "capacity [0-9]+")
    if (name == "bytes") return setting(row, "[0-9]+-byte")
    if (name == "items") return fact(row, "capacity") * fact(row, "bytes")
    if (name == "frames" || !fact(row, "frames")) return setting(row, "[0-9]+ frames")
    return figure(row, "operations") / fact(row, "frames")
}

function has_ratio(row) { return ran(row) && optional(row, "ratio") != "" }
function is_baseline(row) { return has_ratio(row) && figure(row, "ratio") == 1 && cell(row, "kind") == "baseline" }
function moves(row) { return cell(row, "addresses") == "moving" }

# Puts the time of each repetition in values, and returns how many the table has.
function samples(row, values,    i, count) {
    count = split(optional(row, "ns_samples"), values, " ")
    for (i = 1; i <= count; i++) values[i] = number(row, "ns_samples", values[i])
    return values[0] = count
}

# How far off the median may be, as a share of it: the notch of a box plot, which is about a 95% interval.
# Where a table has no samples, half the range stands for the distance between the quartiles.
function doubt(row,    values, spread) {
    if (samples(row, values)) spread = quantile(values, 0.75) - quantile(values, 0.25)
    else spread = (figure(row, "ns_max") - figure(row, "ns_min")) / 2
    return spread ? 1.58 * spread / sqrt(figure(row, "repetitions")) / figure(row, "ns_per_op") : 0
}

# Whether the others' ratios are to this row. A suite without a baseline compares them with one of its containers.
function sets_the_scale(row) {
    return baseline_of[build_of[row], point_of[row]] ? is_baseline(row) : has_ratio(row) && figure(row, "ratio") == 1
}

# No ratio depends on the scale.
function is_in_doubt(row) { return ran(row) && optional(row, "ns_per_op") != "" && !sets_the_scale(row) && doubt(row) > 0.1 }

# Says so if the rows list[1..list[0]] spent over a tenth more real time than CPU time, and otherwise gives "".
function load(list,    i, row, real, cpu) {
    for (i = 1; i <= list[0]; i++) {
        if (optional(row = list[i], "real_over_cpu") == "" || !figure(row, "real_over_cpu")) continue
        real += figure(row, "seconds")
        cpu += figure(row, "seconds") / figure(row, "real_over_cpu")
    }
    return real > 1.1 * cpu ? sprintf("the machine was busy, so real time was %.1f times CPU time", real / cpu) : ""
}

# Why the rows list[1..list[0]] are too noisy to rank, or "" if the machine was idle and most of them are sure.
function noise(list,    i, timed, unsure) {
    if (load(list)) return load(list)
    for (i = 1; i <= list[0]; i++) {
        if (!ran(list[i]) || optional(list[i], "ns_per_op") == "") continue
        if (figure(list[i], "repetitions") < 3) return "there are fewer than 3 repetitions"
        timed++
        unsure += is_in_doubt(list[i])
    }
    return unsure > timed / 2 ? "most figures may be off by over 10%" : ""
}

# The same for a whole workload.
function noise_in(workload,    list, row) {
    for (row = 1; row <= rows; row++) if (cell(row, "workload") == workload) list[++list[0]] = row
    return noise(list)
}

# Adds a row to the score by which its container is ranked: the geometric mean of its ratios, or of its times where
# there is no baseline. A build or a workload in which it did not run does not count.
function add_score(score, name, row) {
    if (!((name, "runs") in score)) score[name] = 1e18
    if (!ran(row)) return
    score[name, "logs"] += log(figure(row, has_ratio(row) ? "ratio" : "ns_per_op") + 1e-9)
    score[name] = exp(score[name, "logs"] / ++score[name, "runs"])
}

# The swarm's kind that a container is, or "".
function swarm_kind(name) {
    if (name !~ /^swarm (packed|birth|stable) (rows|tiles)$/) return ""
    gsub(/ /, "_", name)
    return "SPARR" toupper(substr(name, 6))
}

# A summary has three groups of rows. This gives a row's, as a key of group_title.
function group(row,    name) {
    name = cell(row, "container")
    if (swarm_kind(name) || (has_swarm && name == "packed array")) return 1
    return name ~ /^(Bitmap|(Static)?Chunk|(Unordered)?LinkedList|(Double)?LinkedListBitmap|Reordering)SA$/ ? 3 : 2
}

# Sorts names[1..names[0]] by group and then by score, and says whether there is more than one group.
function sort_in_groups(names, score, group_of) {
    sort_by(names, score)
    sort_by(names, group_of)
    return group_of[names[1]] != group_of[names[names[0]]]
}

# A row that comes twice is from another run, even if nothing else says so.
function find_builds(    row, key, places, times, b, name, alike, nth) {
    for (row = 1; row <= rows; row++) {
        key = side_of[row] SUBSEP build_name(row) SUBSEP cell(row, "flags") SUBSEP cell(row, "compiler_version") \
            SUBSEP machine(row) SUBSEP optional(row, "date")
        point_of[row] = point(row)
        if (swarm_kind(cell(row, "container"))) has_swarm = 1
        b = build_of[row] = enlist(builds, places, key SUBSEP (++times[key, point_of[row], cell(row, "container")]))
        row_at[b, point_of[row], cell(row, "container")] = row
        if (is_baseline(row)) baseline_of[b, point_of[row]] = row
        if (!(b in build_row)) alike[build_name(build_row[b] = row)]++
    }
    for (b = 1; b <= builds[0]; b++) {
        name = build_name(build_row[b])
        build_label[b] = name (alike[name] > 1 ? " (" (++nth[name]) ")" : "")
    }
}

BEGIN { split("Swarms and the baseline;Other containers;The study's variants", group_title, ";") }
END { find_builds() }
