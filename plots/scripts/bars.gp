# Horizontal bars, with the builds side by side in each row. bars.awk writes the data.
depth = number(1)
thickness = number(2)
title_lines = int(number(4))
scale(p, n) = real(word(line("scales", p), n))
timed = panels - int(scale(panels, 4))
builds = lines_in("key")
left = 30 + 7 * number(3)
width = left + (panels < 5 ? 740 : 160 * panels)
key_top = heading_height + 4
top = key_top + 18 * builds + (title_lines ? 16 + 16 * title_lines : 10)
bottom = caption_height + 54
height = top + depth + bottom
eval open_page

# The last panel may show memory, and then has an axis of its own.
pitch = (width - 24 - left) / panels
axis_y = (caption_height + 14.0) / height
if (timed) { set label 4 line("text", 2) at screen (left + pitch * timed / 2) / width, axis_y center textcolor rgb ink }
if (timed < panels) { set label 3 "bytes" at screen (width - 24 - pitch / 2) / width, axis_y center textcolor rgb ink }
do for [b = 1 : builds] {
    y = 1 - (key_top + 18.0 * b - 9) / height
    set object b rectangle center screen 22 / width, y size screen 16 / width, 11 / height \
        fillcolor rgb colour(int(line("colours", b))) fillstyle solid noborder noclip
    set label 10 + b line("key", b) at screen 38 / width, y textcolor rgb ink
}

# A line of "groups" has a group's place down the page, and its title.
do for [g = 1 : (number(5) > 0 ? lines_in("groups") : 0)] {
    entry = line("groups", g)
    y = 1 - (top + real(word(entry, 1))) / height
    set label 500 + g entry[strstrt(entry, " ") + 1 : *] at screen 14 / width, y - 15.0 / height font ",15" textcolor rgb ink
    set object 500 + g rectangle from screen 14 / width, y to screen 1 - 24 / width, y - 0.8 / height fillcolor rgb "#bbbbbb" fillstyle solid noborder noclip
}

set multiplot layout 1, panels margins left / width, 1 - 24 / width, bottom / height, 1 - top / height spacing 20 / width, 0
set yrange [depth : 0]
set ytics scale 0
set format y ""
set style fill solid noborder
unset key
half = thickness / 2 - 1

do for [p = 1 : panels] {
    data = "panel".p
    limit = scale(p, 2)
    set xrange [scale(p, 1) : limit * (panels > 3 ? 1.6 : panels > 1 ? 1.35 : 1.18)]
    set format x (limit >= 10000 ? "%.0s%c" : "%g")
    set xtics autofreq
    if (scale(p, 3) > 0 && limit < 6) { set xtics 1 }
    if (scale(p, 4) > 0) { set xtics 10 ** floor(log10(limit)) * (limit < 2 * 10 ** floor(log10(limit)) ? 0.5 : 2) }
    # The baseline's mark runs only between the rows, and so crosses no figure.
    mark = scale(p, 3) > 0 ? 1 : NaN
    set label 5 line("panels", p) at graph 0, graph 1 offset 0.3, title_lines - 0.2 font ",14" textcolor rgb ink
    set label 6 line("subtitles", p) at graph 0, graph 1 offset 0.3, 0.7 font ",11" textcolor rgb "#555555"
    plot "rows" using (0):1:ytic(p == 1 ? 2 : 3) with dots linecolor rgb "#777777", \
        "rows" using (mark):($1 + builds * thickness / 2 + 1):(0):(6) with vectors nohead linecolor rgb "#777777", \
        data using (0):($2 == 0 ? $1 : NaN):(0):3:($1 - half - 2):($1 + half + 2) with boxxyerror linecolor rgb "#888888", \
        for [b = 1 : builds] data using (0):($2 == b ? $1 : NaN):(0):3:($1 - half):($1 + half) \
            with boxxyerror linecolor rgb colour(int(line("colours", b))), \
        data using (0):1:(0):($3 * $8):($1 - half):($1 + half) with boxxyerror fillstyle transparent solid 0.6 noborder linecolor rgb "#ffffff", \
        data using (0):1:(0.97 * limit * $6):(0.995 * limit * $6):($1 - half - 1):($1 + half + 1) with boxxyerror linecolor rgb "#ffffff", \
        data using (0):1:4:5:($1 + half - 0.3):($1 + half + 0.6) with boxxyerror linecolor rgb ink, \
        data using ($3 > 0 ? $3 : 0):($1 - 0.5):7 with labels left offset 0.5, 0 font ",10" textcolor rgb ink
    unset label
    unset object
}
unset multiplot
