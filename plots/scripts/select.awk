# After bench/results/builds.awk: picks a chart's rows into picked[], and writes the text that every
# chart has. The chart's builds are shown[1..shown[0]].
#
# Variables: `workloads` (with commas between), `title` and `axis`; optionally `without` (a pattern of
# containers), `at` (an x) and `value` (the column to draw, unless it is ns_per_op). With `shorter`, there
# is no chart unless `without` leaves a container out. With `crowd`, it leaves them out only if there are more than so many.
# The workload `memory` shows its overhead, whatever `value` is. What follows a colon in the title may have {live},
# {capacity}, {frames}, {bytes} and {items}, and is left out unless all rows agree on them.

# gnuplot would let "&#x" into an SVG as markup, so a space without width goes in between.
function put(file, text) {
    gsub(/&#x/, "\\&\342\200\213#x", text)
    print text > (ENVIRON["SCRATCH"] "/" file)
}

# gnuplot reads a field up to the next tab, but would drop a leading quote or #, and act on a backslash.
function field(text) {
    gsub(/"/, "'", text)
    gsub(/\\/, "\342\210\226", text)
    return " " text
}

function label(row) { return cell(row, "container") (moves(row) ? " *" : "") }

function caption(text,    cut) {
    while (length(text) > 160) {
        for (cut = 160; cut > 1 && substr(text, cut, 1) != " "; cut--) {}
        if (cut == 1) break
        put("caption", substr(text, 1, cut - 1))
        text = substr(text, cut + 1)
    }
    put("caption", text)
}

function shows_memory(workload) { return of_memory || workload == memory }

# With a workload, only its rows must agree.
function filled_in(text, workload,    name, found, i, row) {
    while (match(text, /[{][a-z]+[}]/)) {
        name = substr(text, RSTART + 1, RLENGTH - 2)
        found = ""
        for (i = 1; i <= picked[0]; i++)
            if (ran(row = picked[i]) && (!workload || cell(row, "workload") == workload))
                found = found == "" || found == fact(row, name) ? fact(row, name) : 0
        if (!found) return substr(text, 1, index(text, ":") - 1)
        sub("[{]" name "[}]", grouped(found), text)
    }
    return text
}

function repetitions(    least, most) {
    least = quantile(repeated, 0)
    most = quantile(repeated, 1)
    return least (most > least ? " to " most : "")
}

function conditions(row,    text) {
    text = machine(row)
    if (!of_memory && repeated[0] && optional(row, "repetitions") != "") text = text " Repetitions: " repetitions() "."
    if (!of_memory && optional(row, "size") != "") text = text " Size: " cell(row, "size") "."
    return text (across || value == "ratio" ? "" : " Settings: " cell(row, "settings") ".")
}

# Conditions that all the builds share are given once.
function write_captions(    i, row, flags, differ, peer, peers, named) {
    for (i = 2; i <= shown[0]; i++) differ += conditions(first_row[shown[i]]) != conditions(first_row[shown[1]])
    for (i = 1; i <= shown[0]; i++) {
        flags = without_paths(cell(row = first_row[shown[i]], "flags"))
        caption(build_label[shown[i]] ": " compiler_version(row) (flags != "" ? ", as " flags : "") "." (differ ? " " conditions(row) : ""))
    }
    if (!differ) caption(conditions(row))
    for (i = 1; i <= picked[0]; i++) {
        if (optional(row = picked[i], "peer_version") == "") continue
        if (!named[peer = cell(row, "container") " " cell(row, "peer_version")]++) peers = peers (peers ? ", " : "") peer
    }
    if (peers) caption("Versions: " peers ".")
}

function warning(    i, row, settings, reason, noisy) {
    for (i = 1; i <= picked[0]; i++) {
        if (!(point_of[row = picked[i]] in settings)) settings[point_of[row]] = cell(row, "settings")
        if (!of_memory && settings[point_of[row]] != cell(row, "settings")) return "The runs differ in their settings, so their times may not compare."
    }
    for (i = 1; i <= panels[0]; i++)
        if (!shows_memory(panels[i]) && (reason = noise_in(panels[i]))) noisy = noisy (noisy ? ", " : "") panels[i]
    if (noisy) return panels[0] > 1 ? "Too noisy to rank: " noisy "." : "This run was too noisy to rank: " reason "."
}

function is_wanted(row) {
    if (!index("," workloads ",", "," cell(row, "workload") ",") || (at && figure(row, "x") != at)) return 0
    return value != "ratio" || !ran(row) || has_ratio(row)
}

END {
    of_memory = value == "overhead" || value == "bytes"
    for (r = 1; r <= rows; r++) if (is_wanted(r)) enlist(containers, container_places, cell(r, "container"))
    for (r = 1; r <= rows; r++) {
        if (!is_wanted(r) || (without && containers[0] > crowd && cell(r, "container") ~ without && ++left_out)) continue
        picked[++picked[0]] = r
        enlist(shown, shown_places, build_of[r])
        has_rows_in[cell(r, "workload")]
        if (!(build_of[r] in first_row)) first_row[build_of[r]] = r
        if (ran(r)) sample = r
        if (moves(r)) star = " A star marks a container that moves its items."
        if (ran(r) && optional(r, "repetitions") != "") repeated[++repeated[0]] = figure(r, "repetitions")
    }
    if (!sample || (shorter && !left_out)) exit
    for (i = 1; i <= split(workloads, listed, ","); i++) if (listed[i] in has_rows_in) enlist(panels, panel_places, listed[i])

    put("text", filled_in(title) "\n" axis " (lower is better)\n" across "\n" warning())
    if (of_memory) caption("The most memory held, heap included." star)
    else caption("Medians of the repetitions." (value == "ratio" ? "" : " A thin line spans the fastest and the slowest, as far as the axis goes.") star)
    write_captions()
}
