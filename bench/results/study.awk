# Given our results and then the study's, prints the seconds of both, and holds our sums to the study's.

function print_workload(workload,    names, places, seconds, row, i, b) {
    for (row = rows; row >= 1; row--) if (cell(row, "workload") == workload) seconds[cell(row, "container"), build_of[row]] = figure(row, "seconds")
    for (row = 1; row <= rows; row++) if (side_of[row] == 2) enlist(names, places, cell(row, "container"))
    printf "\n%-25s", "seconds, " workload " load"
    for (b = 1; b <= builds[0]; b++) printf "  %10s", build_label[b]
    for (i = 1; i <= names[0]; i++) {
        printf "\n%-25s", names[i]
        for (b = 1; b <= builds[0]; b++) printf "  %" (length(build_label[b]) > 10 ? length(build_label[b]) : 10) ".3f", seconds[names[i], b]
    }
    printf "\n"
}

function check_sums(workload,    row, theirs) {
    for (row = rows; row >= 1; row--) {
        if (cell(row, "workload") != workload) continue
        if (side_of[row] == 2) {
            theirs = row
        } else if (cell(row, "settings") != cell(theirs, "settings")) {
            print "These runs were shorter than the study's, so neither their seconds nor their sums compare."
            return
        } else if (figure(row, "sum") != figure(theirs, "sum")) {
            fail(place_of[row], "the sum is " cell(row, "sum") ", and the study's is " cell(theirs, "sum"))
        }
    }
    print "Every variant ends with the study's own sum, " cell(theirs, "sum") "."
    if (noise_in(workload)) print "warning: " workload " was too noisy to rank: " noise_in(workload)
}

END {
    print_workload("high")
    check_sums("high")
    print_workload("low")
    check_sums("low")
}
