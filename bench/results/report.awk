# Prints the report's heat map of ratios and its description of the builds, as HTML.

function escaped(text) {
    gsub(/&/, "\\&amp;", text)
    gsub(/</, "\\&lt;", text)
    gsub(/>/, "\\&gt;", text)
    gsub(/"/, "\\&quot;", text)
    return text
}

function tag(name, text, attributes) { return "<" name (attributes ? " " attributes : "") ">" escaped(text) "</" name ">" }

# White at 1, and a full blue or orange at a quarter or four times.
function heat(ratio,    strength) {
    strength = ratio > 0 ? log(ratio) / log(4) : -1
    if (strength < 0) strength = -strength
    return sprintf("rgba(%s, %.2f)", ratio < 1 ? "60, 160, 225" : "240, 130, 40", strength > 1 ? 1 : strength)
}

function heat_cell(row, class) {
    if (!row) return tag("td", "", class)
    if (!has_ratio(row)) return tag("td", "not run", class " title=\"" escaped(cell(row, "status")) "\"")
    return tag("td", sprintf("%.2f", figure(row, "ratio")) (is_in_doubt(row) ? "?" : ""), class sprintf(" style=\"background: %s\" title=\"%.2f ns\"", heat(figure(row, "ratio")), figure(row, "ns_per_op")))
}

function edge(b) { return b == 1 ? "class=\"first\"" : "" }

function print_heat_map(    i, w, b) {
    print "<div class=\"wide\"><table class=\"heat\">\n<tr><td></td>"
    for (w = 1; w <= workloads[0]; w++) print tag("th", workloads[w], edge(1) " colspan=\"" builds[0] "\"")
    print "</tr>\n<tr><td></td>"
    for (w = 1; w <= workloads[0]; w++) for (b = 1; b <= builds[0]; b++) print tag("th", short_name[b], edge(b))
    print "</tr>"
    for (i = 1; i <= names[0]; i++) {
        if (in_groups && group_of[names[i]] != group_of[names[i - 1]])
            print "<tr>" tag("th", group_title[group_of[names[i]]], "scope=\"rowgroup\"") "</tr>"
        print "<tr>" tag("th", names[i], "scope=\"row\"")
        for (w = 1; w <= workloads[0]; w++) for (b = 1; b <= builds[0]; b++) print heat_cell(heat_row[names[i], workloads[w], b], edge(b))
        print "</tr>"
    }
    print "</table></div>"
}

# A column is headed by its compiler, with the build's number where two builds share one.
function name_builds(    b, uses, shared) {
    for (b = 1; b <= builds[0]; b++) shared += uses[short_name[b] = without_paths(cell(build_row[b], "compiler"))]++
    for (b = 1; shared && b <= builds[0]; b++) short_name[b] = short_name[b] " #" b
}

function print_builds(    b, row, w) {
    print "<h2>The machine and the builds</h2>\n<dl>"
    for (b = 1; b <= builds[0]; b++) {
        row = build_row[b]
        print tag("dt", short_name[b]) "<dd>" tag("code", without_paths(cell(row, "flags"))) "<br>"
        print escaped(compiler_version(row) ". " machine(row)) "</dd>"
    }
    print "</dl>\n<h2>The workloads</h2>\n<dl>"
    for (w = 1; w <= workloads[0]; w++)
        print tag("dt", workloads[w]) tag("dd", about[workloads[w]] " Settings: " cell(example[workloads[w]], "settings") ".")
    print "</dl>"
}

BEGIN {
    about["high"] = "Particles of five integers fill the pool until it has few holes."
    about["low"] = "The same particles are born rarely, so the pool stays nearly empty."
    about["burst"] = "The pool fills at once, and then thins out to scattered holes."
    about["large"] = "The high load, in a pool a hundred times as large."
    about["game"] = "Particles of floats are updated and then drawn in each frame."
    about["explosions"] = "Game particles refill the pool at once, and die at random until the next explosion."
    about["steady"] = "Game particles with random lifetimes are born in every frame, and keep the pool nearly full."
    about["short"] = "Game particles live for 20 frames on average, so adds and deletes count for much."
    about["tail"] = "Game particles refill the pool at once. Most die soon, and a few linger among the holes."
    about["million"] = "The steady workload, in a pool of a million."
    about["pools"] = "The game workload is spread over many small pools."
    about["birth"] = "The game workload is drawn oldest first. Its baseline is the closing array, which closes its holes in order."
    about["custom"] = "The particle, and how it is born and updated, are those of whoever ran the benchmark."
}

END {
    for (r = 1; r <= rows; r++) {
        enlist(workloads, workload_places, cell(r, "workload"))
        enlist(names, name_places, name = cell(r, "container") (moves(r) ? " *" : ""))
        example[cell(r, "workload")] = heat_row[name, cell(r, "workload"), build_of[r]] = r
        group_of[name] = group(r)
        # The rows of birth have another baseline, and go last.
        if (cell(r, "workload") != "birth") add_score(score, name, r)
        else if (!(name in score)) score[name] = 1e17
    }
    in_groups = sort_in_groups(names, score, group_of)
    name_builds()
    for (n = 1; n <= workloads[0]; n++)
        if (reason = noise_in(workloads[n])) print tag("p", workloads[n] " was too noisy to rank: " reason ".", "class=\"warning\"")
    print_heat_map()
    print_builds()
}
