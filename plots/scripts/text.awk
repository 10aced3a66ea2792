# After bars.awk: with `as_text`, prints the same chart as a table, with a column for each panel.

# The builds' figures, with strokes between. Memory is given once if they agree on it.
function figures_at(p, name,    k, text) {
    if ((p, name, 0) in figure_at) return figure_at[p, name, 0]
    for (k = 1; (p, name) in in_panel && k <= keys[0]; k++) text = text (k > 1 ? " / " : "") figure_at[p, name, k]
    return text
}

function print_row(name, texts,    p) {
    printf "%-" longest "s", name
    for (p = 1; p <= panels[0]; p++) printf "%" 3 + widest[p] "s", texts[p]
    printf "\n"
}

END {
    if (!as_text) exit
    for (p = 1; p <= panels[0]; p++) {
        sub(/:.*/, "", head[p])
        widest[p] = length(head[p])
        for (i = 1; i <= names[0]; i++) if (length(figures_at(p, names[i])) > widest[p]) widest[p] = length(figures_at(p, names[i]))
    }
    for (i = 1; i <= keys[0]; i++) under = under (i > 1 ? " / " : "") key_text[i]
    print filled_in(title) ", under " under "\n"
    print_row("", head)
    for (i = 1; i <= names[0]; i++) {
        for (p = 1; p <= panels[0]; p++) texts[p] = figures_at(p, names[i])
        print_row(names[i], texts)
    }
    print "\nLower is better. Time is a multiple of the packed array's, and memory is in bytes beyond the items."
    if (star) print substr(star, 2)
    if (pale) print "A question mark follows a figure that may be off by over 10%."
}
