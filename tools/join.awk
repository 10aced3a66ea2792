# Prints a header with each #include "part" replaced by that part, once, under a banner.
# Usage: awk -f tools/join.awk variants/all.h

# The source lines up the backslashes of a macro, which the joined header need not.
function emit(line) {
    sub(/ +\\$/, " \\", line)
    if (line != "" || previous != "") print line
    previous = line
}

# The name, from the top directory, of a part that the file `from` includes.
function resolve(from, part) {
    sub(/[^\/]*$/, "", from)
    part = from part
    sub(/^[^\/]*\/\.\.\//, "", part)
    return part
}

# Prints the parts that a file includes and then the file, less its #pragma once.
function join(name,    path, line, quoted, body, lines, i) {
    if (name in joined) return
    joined[name] = 1
    path = directory name
    while ((getline line < path) > 0) {
        if (line ~ /^#include "/) {
            split(line, quoted, "\"")
            join(resolve(name, quoted[2]))
        } else if (line != "#pragma once") {
            body[++lines] = line
        }
    }
    if (!lines) {
        print "join.awk: cannot read " path | "cat >&2"
        exit 1
    }
    emit("")
    emit("/* ======== " name " ======== */")
    emit("")
    for (i = 1; i <= lines; i++) emit(body[i])
}

BEGIN {
    directory = ARGV[1]
    sub(/[^\/]*$/, "", directory)
}
/^#include "/ { split($0, included, "\""); join(included[2]); next }
{ emit($0) }
