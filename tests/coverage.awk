# Merges LCOV reports, and prints each file's share of lines and branches, then what was missed.

function note(kind, key, count) {
    if (!((kind, key) in hits)) { keys[++total] = kind SUBSEP key; file_of[total] = file }
    hits[kind, key] += count
}

BEGIN { FS = "[:,]" }
/^SF:/ { file = $0; sub(/.*\/variants\//, "variants/", file); if (!seen[file]++) files[++file_count] = file }
/^DA:/ { note("line", file ":" $2, $3) }
/^BRDA:/ { note("branch", file ":" $2 " (way " $4 ")", $5 + 0) }

END {
    for (i = 1; i <= total; i++) {
        split(keys[i], part, SUBSEP)
        all[file_of[i], part[1]]++; all["all", part[1]]++
        if (hits[keys[i]]) { hit[file_of[i], part[1]]++; hit["all", part[1]]++ }
        else missed = missed "missed " part[1] " at " part[2] "\n"
    }
    files[++file_count] = "all"
    printf "%-26s %11s %11s\n", "", "lines", "branches"
    for (i = 1; i <= file_count; i++) {
        f = files[i]
        printf "%-26s %11s %11s\n", f, hit[f, "line"] + 0 "/" all[f, "line"] + 0, hit[f, "branch"] + 0 "/" all[f, "branch"] + 0
    }
    printf "%s", missed
}
