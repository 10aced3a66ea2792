# Prints how full the pool was, and a line that names the fastest container of a single workload, by the geometric mean of its
# ratios in the builds. Those that are within the noise of it tie with it. One that clearly beats it in some build is named too.
# If kinds of swarm ran, the last line says which to choose.

function times(ratio) { return sprintf("%.2f times the packed array's time", ratio) }

# However steady a run is, 5% can come from where the code lies in memory.
function level(slow, slow_doubt, fast, fast_doubt) { return slow * (1 - slow_doubt) <= fast * (1 + fast_doubt) || slow <= 1.05 * fast }
function ties(slow, fast) { return level(mean[slow], unsure[slow], mean[fast], unsure[fast]) }

function print_exception(b, best,    winner, own) {
    winner = winner_in[b]
    own = row_at[b, point_of[winner], best]
    if (!own || !has_ratio(own) || level(figure(own, "ratio"), doubt(own), figure(winner, "ratio"), doubt(winner))) return
    printf " But under %s the fastest is %s, and %s takes %.2f times as long.", build_label[b], cell(winner, "container"), best,
        figure(own, "ratio") / figure(winner, "ratio")
}

# The fastest of the kinds that match, and any that tie with it. It leaves that fastest one in `first_kind`.
function fastest_kinds(pattern,    i, text) {
    first_kind = ""
    for (i = 1; i <= names[0]; i++) {
        if (swarm_kind(names[i]) !~ pattern) continue
        if (!first_kind) text = swarm_kind(first_kind = names[i])
        else if (ties(names[i], first_kind)) text = text " or " swarm_kind(names[i])
    }
    return text (text ~ / or / ? ", which tie" : "")
}

function print_alternative(chosen, pattern, need,    kinds) {
    kinds = fastest_kinds(pattern)
    if (kinds && kinds != chosen) printf " If %s, choose %s, at %.2f.", need, kinds, mean[first_kind]
}

function print_choice(    chosen) {
    if (!(chosen = fastest_kinds("SPARR"))) return
    printf "Choose %s, at %s.", chosen, times(mean[first_kind])
    print_alternative(chosen, "BIRTH", "you draw the oldest first")
    print_alternative(chosen, "STABLE_ROWS", "you keep pointers to particles")
    print noise_in(cell(1, "workload")) ? " The run was too noisy to be sure." : ""
}

END {
    for (r = 1; r <= rows; r++) {
        if (!has_ratio(r)) continue
        enlist(names, places, name = cell(r, "container"))
        timed[name]++
        add_score(mean, name, r)
        unsure[name] += doubt(r)
        moving[name] = moves(sample = r)
        b = build_of[r]
        if (!winner_in[b] || figure(r, "ratio") < figure(winner_in[b], "ratio")) winner_in[b] = r
    }
    for (name in timed) unsure[name] /= timed[name] * sqrt(timed[name])
    sort_by(names, mean)
    best = names[1]
    print "On average " grouped(fact(sample, "live")) " of " grouped(fact(sample, "capacity")) " slots were live. BATCH, PERIOD and FRAMES change that."
    for (i = 2; i <= names[0]; i++) if (ties(names[i], best)) equals = equals ", " names[i]
    if (match(equals, /, [^,]*$/)) equals = substr(equals, 1, RSTART - 1) " and" substr(equals, RSTART + 1)
    printf "Fastest: %s%s%s%s.", (equals ? "a tie between " : ""), best equals, (best == "packed array" ? "" : ", at " times(mean[best])),
        (builds[0] > 1 ? ", on average over the builds" : "")
    if (noise_in(cell(1, "workload"))) printf " The run was too noisy to be sure."
    for (b = 1; b <= builds[0]; b++) print_exception(b, best)

    for (i = 1; i <= names[0] && moving[names[i]]; i++) {}
    if (i > 1 && i <= names[0])
        printf " %s moves its items; the fastest that does not is %s, at %s.", (best == "packed array" ? "The " : "") best, names[i], times(mean[names[i]])
    printf "\n"
    print_choice()
}
