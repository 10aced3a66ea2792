# Prints how full the pool was, and a last line that names the fastest container of a single workload, by the geometric mean of its
# ratios in the builds. Those that are within the noise of it are named too.

function times(name) { return sprintf("%.2f times the packed array's time", mean[name]) }

END {
    for (r = 1; r <= rows; r++) {
        if (!has_ratio(r)) continue
        enlist(names, places, name = cell(r, "container"))
        timed[name]++
        mean[name] += log(figure(r, "ratio"))
        unsure[name] += doubt(r)
        moving[name] = moves(sample = r)
    }
    for (name in timed) {
        mean[name] = exp(mean[name] / timed[name])
        unsure[name] /= timed[name] * sqrt(timed[name])
    }
    sort_by(names, mean)
    best = names[1]
    print "On average " grouped(fact(sample, "live")) " of " grouped(fact(sample, "capacity")) " slots were live. BATCH, PERIOD and FRAMES change that."
    printf "Fastest: %s%s.", best, (best == "packed array" ? "" : ", at " times(best))

    for (i = 2; i <= names[0]; i++)
        if (mean[names[i]] * (1 - unsure[names[i]]) <= mean[best] * (1 + unsure[best])) level = level (level ? ", " : "") names[i]
    if (noise_in(cell(1, "workload"))) printf " The run was too noisy to be sure."
    else if (level) printf " Within the noise of it: %s.", level

    for (i = 1; i <= names[0] && moving[names[i]]; i++) {}
    if (i > 1 && i <= names[0]) printf " %s moves its items; the fastest that does not is %s, at %s.", (best == "packed array" ? "The " : "") best, names[i], times(names[i])
    printf "\n"
}
