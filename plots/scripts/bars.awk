# After select.awk: writes the data of bars.gp. Each container has a row, with a bar in it for each
# build, and each workload has a panel. A bar's line in its panel's file has its place down the page in
# pixels, its build's place in the key, its length, its whisker's ends, whether it is broken, its text, and
# whether it is pale.
#
# `value` may be ratio, overhead, or the study's units: seconds, or bytes as a multiple of a plain array's.
# With `groups`, the rows stand under the headings of a summary. `heads` has a title for each of the
# `workloads`, with semicolons between, to take the place of its name.

function value_of(workload) { return workload == memory ? "overhead" : value ? value : "ns_per_op" }

function measured(row) {
    if (value == "bytes") return figure(row, "bytes") / (figure(row, "bytes") - figure(row, "overhead"))
    return figure(row, value_of(cell(row, "workload")))
}

function printed(row) {
    if (value_of(cell(row, "workload")) == "overhead") return grouped(measured(row))
    return sprintf(value == "bytes" || measured(row) < 0.1 ? "%.3f" : "%.2f", measured(row))
}

# A table calls all hand-written code a baseline, but only one container is what the ratios are to.
function row_label(row,    name) {
    name = cell(row, "container")
    if (cell(row, "kind") == "library" || name ~ / by hand$/) return label(row)
    return label(row) " (" (cell(row, "kind") == "baseline" && (name in compared) ? "by hand" : cell(row, "kind")) ")"
}

# The axis ends at the longest bar that is within three times the typical one, or the baseline, or is little longer
# than that. Panels with one unit share it.
function axis_limit(workload,    i, row, lengths, usual, limit, near) {
    for (i = 1; i <= picked[0]; i++) {
        if (!ran(row = picked[i]) || value_of(cell(row, "workload")) != value_of(workload)) continue
        lengths[++lengths[0]] = measured(row)
        if (is_baseline(row) && measured(row) > usual) usual = measured(row)
    }
    if (lengths[0] && quantile(lengths, 0.5) > usual) usual = quantile(lengths, 0.5)
    for (i = 1; i <= lengths[0]; i++)
        if (lengths[i] > limit && (lengths[i] <= 3 * usual || shows_memory(workload) || of_study)) limit = lengths[i]
    near = 1.3 * limit
    for (i = 1; i <= lengths[0]; i++) if (lengths[i] > limit && lengths[i] <= near) limit = lengths[i]
    return limit > 0 ? limit : 1
}

# A bar whose `k` is 0 stands for all the builds.
function put_bar(panel, name, k, text, length_, least, most, is_broken, is_pale) {
    put("panel" panel, top_of[name] + (k ? k - 0.5 : keys[0] / 2) * thickness OFS k OFS length_ + 0 OFS least + 0 OFS most + 0 OFS is_broken + 0 OFS field(text) OFS is_pale + 0)
    figure_at[panel, name, k] = text (is_pale ? "?" : "")
    in_panel[panel, name]
}

function put_row(p, row, k,    length_, least, most, is_broken, is_pale) {
    if (!ran(row)) return put_bar(p, row_label(row), k, panels[0] > 1 ? "not run" : cell(row, "status"))
    length_ = measured(row)
    if (length_ < lowest[p]) lowest[p] = length_
    broken += is_broken = length_ > limit[p]
    pale += is_pale = !shows_memory(panels[p]) && is_in_doubt(row)
    if (!is_broken && !of_memory && value != "ratio" && optional(row, "ns_per_op") != "" && length_) {
        least = length_ * figure(row, "ns_min") / figure(row, "ns_per_op")
        most = length_ * figure(row, "ns_max") / figure(row, "ns_per_op")
    }
    put_bar(p, row_label(row), k, printed(row), is_broken ? 1.06 * limit[p] : length_, least, most, is_broken, is_pale)
}

# Whether this is the row of a panel of memory in which every build has the same figure.
function all_agree(row,    i, other) {
    for (i = 1; i <= shown[0]; i++) {
        other = row_at[shown[i], point_of[row], cell(row, "container")]
        if (cell(row, "workload") != memory || !other || !ran(other) || !ran(row) || measured(other) != measured(row)) return 0
    }
    return 1
}

# A line of "scales" has the ends of the panel's axis, and whether it shows ratios, and memory among times.
function put_panel(p,    titles, i, parts) {
    split(heads, titles, ";")
    for (i = 1; listed[i] != panels[p]; i++) {}
    head[p] = heads ? filled_in(titles[i], panels[p]) : value == "ratio" ? panels[p] : ""
    split(head[p], parts, ": ")
    put("panels", parts[1])
    put("subtitles", parts[2])
    put("scales", lowest[p] + 0 " " limit[p] " " (value_of(panels[p]) == "ratio") " " (panels[p] == memory))
}

# Gives each build its place in the key. Builds that use the same memory share one.
function make_key(    i, row, results, b, places) {
    for (i = 1; i <= picked[0]; i++) {
        row = picked[i]
        results[build_of[row]] = results[build_of[row]] SUBSEP label(row) SUBSEP (ran(row) ? measured(row) : "")
    }
    for (i = 1; i <= shown[0]; i++) {
        b = shown[i]
        key_of[b] = enlist(keys, places, of_memory ? results[b] : b)
        if (key_of[b] in key_text) {
            key_text[key_of[b]] = key_text[key_of[b]] "; " build_label[b]
            merged[b]
        } else {
            key_text[key_of[b]] = build_label[b]
            put("colours", b)
        }
    }
    for (i = 1; i <= keys[0]; i++) put("key", key_text[i])
}

# Best first, except that the study's figures keep its order. Says whether the rows are in groups.
function order_rows(    i, row, name, places, score) {
    for (i = 1; i <= picked[0]; i++) {
        enlist(names, places, name = row_label(row = picked[i]))
        group_of[name] = groups ? group(row) : 1
        if (of_study) score[name] = row
        else if (cell(row, "workload") == memory && panels[0] > 1) continue
        else if (!of_memory) add_score(score, name, row)
        else if (ran(row) || !(name in score)) score[name] = ran(row) ? measured(row) : 1e18
    }
    return sort_in_groups(names, score, group_of)
}

END {
    of_study = value == "seconds" || value == "bytes"
    for (r = 1; r <= rows; r++) if (has_ratio(r) && !is_baseline(r)) compared[cell(r, "container")]
    make_key()
    in_groups = order_rows()
    for (p = 1; p <= panels[0]; p++) limit[p] = axis_limit(panels[p])
    thickness = keys[0] == 1 ? 16 : 13
    pitch = keys[0] * thickness + 8
    if (in_groups) longest = length(group_title[1]) + 4
    for (i = 1; i <= names[0]; i++) {
        if (in_groups && group_of[names[i]] != group_of[names[i - 1]]) {
            put("groups", depth + 0 " " group_title[group_of[names[i]]])
            depth += 26
        }
        top_of[names[i]] = depth + 4
        put("rows", depth + pitch / 2 OFS field(names[i]) OFS field(""))
        depth += pitch
        if (length(names[i]) > longest) longest = length(names[i])
    }
    for (i = 1; i <= picked[0]; i++) {
        if (build_of[r = picked[i]] in merged) continue
        if (!all_agree(r)) put_row(panel_places[cell(r, "workload")], r, key_of[build_of[r]])
        else if (build_of[r] == shown[1]) put_row(panel_places[memory], r, 0)
    }
    # Joined tables leave gaps, beside which a bar could pass for one of the next row.
    for (p = 1; p <= panels[0]; p++) {
        for (i = 1; i <= names[0]; i++)
            for (k = 1; (p, names[i]) in in_panel && !((p, names[i], 0) in figure_at) && k <= keys[0]; k++)
                if (!((p, names[i], k) in figure_at)) put_bar(p, names[i], k, "not run")
        put_panel(p)
    }
    if (broken) caption("A broken bar runs off the scale.")
    if (pale) caption("A pale bar may be off by over 10%.")
    put("numbers", depth " " thickness " " longest " " (value == "ratio") + (heads != "") " " in_groups)
}
