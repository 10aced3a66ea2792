# Prints each file's share of lines and branches, then what was missed. Lines come from llvm-cov's
# LCOV, and branches from its JSON, one function to a line, which lets a branch that many functions
# share through a macro count once. A condition that is constant has no counts, and is no branch.

function note(kind, path, place, count) {
    if (!sub(/.*\/variants\//, "variants/", path)) return
    if (!seen[path]++) files[++file_count] = path
    if (!((kind, path, place) in hits)) keys[++total] = kind SUBSEP path SUBSEP place
    hits[kind, path, place] += count
}

function share(path, kind) { return covered[path, kind] + 0 "/" all[path, kind] + 0 }

/^SF:/ { file = $0 }
/^DA:/ { split($0, field, /[:,]/); note("line", file, field[2], field[3]) }

# Each branch is: line, column, end line, end column, times true, times false, index of its file.
/^"branches"/ {
    names = substr($0, index($0, "\"filenames\":[") + 14)
    split(substr(names, 1, index(names, "\"]") - 1), paths, "\",\"")
    for (i = split(substr($0, 14, index($0, "]]") - 14), branches, /\],\[/); i; i--) {
        split(branches[i], field, ",")
        if (field[5] + field[6] == 0) continue
        note("branch", paths[field[7] + 1], field[1] ":" field[2] " true", field[5])
        note("branch", paths[field[7] + 1], field[1] ":" field[2] " false", field[6])
    }
}

END {
    for (i = 1; i <= total; i++) {
        split(keys[i], part, SUBSEP)
        all[part[2], part[1]]++
        all["all", part[1]]++
        covered[part[2], part[1]] += hits[keys[i]] > 0
        covered["all", part[1]] += hits[keys[i]] > 0
        if (!hits[keys[i]]) missed = missed "missed " part[1] " " part[2] ":" part[3] "\n"
    }
    files[++file_count] = "all"
    printf "%-26s %11s %11s\n", "", "lines", "branches"
    for (i = 1; i <= file_count; i++) printf "%-26s %11s %11s\n", files[i], share(files[i], "line"), share(files[i], "branch")
    printf "%s", missed
}
