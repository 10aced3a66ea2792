# Reads a results table for the script that follows this one: cell(row, "column") for rows 1 to
# `rows`. It takes a table as a spreadsheet saves it again: columns in any order, quoted cells,
# CRLF, a byte order mark and empty rows.

function fail(message) {
    print "error: " FILENAME ": " message | "cat >&2"
    failed = 1
    exit 2
}

function unquoted(text) {
    gsub(/^ +| +$/, "", text)
    if (text !~ /^".*"$/) return text
    text = substr(text, 2, length(text) - 2)
    gsub(/""/, "\"", text)
    return text
}

function cell(row, name) {
    if (!(name in column)) fail("no column is named '" name "'; is this a tab-separated results table?")
    return cells[row, column[name]]
}

function ran(row) {
    if (cell(row, "status") !~ /^(ok$|not run)/)
        fail("line " line_of[row] ": status is '" cell(row, "status") "', not 'ok' or 'not run'")
    return cell(row, "status") == "ok"
}

function figure(row, name) {
    if (cell(row, name) !~ /^-?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?$/)
        fail("line " line_of[row] ": " name " is '" cell(row, name) "', not a number such as 1234.5")
    return cell(row, name) + 0
}

# Gives each distinct value a place in a list, in the order first seen. list[0] is its length.
function enlist(list, places, value) {
    if (!(value in places)) list[places[value] = ++list[0]] = value
    return places[value]
}

# Sorts list[1..list[0]] by key[list[i]], keeping the order of equals.
function sort_by(list, key,    i, j, value) {
    for (i = 2; i <= list[0]; i++) {
        value = list[i]
        for (j = i; j > 1 && key[list[j - 1]] > key[value]; j--) list[j] = list[j - 1]
        list[j] = value
    }
}

BEGIN { FS = OFS = "\t" }
{ sub(/\r$/, ""); if (NR == 1) sub(/^\357\273\277/, "") }
/^[ \t]*$/ { next }
!headed++ { for (i = 1; i <= NF; i++) column[tolower(unquoted($i))] = i; next }
{ line_of[++rows] = NR; for (i = 1; i <= NF; i++) cells[rows, i] = unquoted($i) }
END { if (!rows && !failed) fail("it holds no results") }
