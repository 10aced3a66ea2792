# A line for each container on a logarithmic axis, with a panel for each build. lines.awk writes the data.
series = lines_in("series")
key_width = number(4) < 27 ? 250 : 61 + 7 * number(4)
width = 80.0 + key_width + (panels < 2 ? 2 : panels) * 400
top = heading_height + 34
bottom = caption_height + 56
height = top + 330.0 + bottom
eval open_page

set multiplot layout 1, panels margins 90 / width, 1 - (key_width + 10) / width, bottom / height, 1 - top / height spacing 56 / width, 0
spaced = number(3) == 0
if (spaced) { set xtics font ",10" } else { set logscale x number(3) }
columns = spaced ? "1:2:xticlabels(5)" : "1:2"
set logscale y
set autoscale xfix
set offsets graph 0.04, graph 0.04
set yrange [number(1) / 1.3 : number(2) * 1.3]
set format x (line("text", 3) eq "capacity" || line("text", 3) eq "items" ? "%.0s%c" : "%g")
if (number(2) < 300 * number(1)) { set ytics add (0.2, 0.5, 2, 5, 20, 50) }
set xlabel line("text", 3) offset 0, 0.9 textcolor rgb ink
set label 4 line("text", 2) at screen 20 / width, (bottom + 165) / height center rotate textcolor rgb ink
set grid xtics ytics linestyle 100
set key at screen 1 - key_width / width, 1 - top / height left top reverse Left samplen 2 spacing 1.2 font ",12"
set clip two
style(s, n) = int(word(line("styles", s), n))
marker(n) = int(word("7 5 9 13 11 6 4 8 12 10", (n - 1) % 10 + 1))

do for [p = 1 : panels] {
    set title line("panels", p) font ",14" offset 0, -0.7
    plot for [s = 1 : series] "panel".p index s - 1 using 1:3:(0):($4 - $3) with vectors nohead \
            linewidth 0.8 linecolor rgb colour(style(s, 1)) notitle, \
        for [s = 1 : series] "panel".p index s - 1 using @columns with linespoints linewidth 1.6 dashtype style(s, 3) \
            linecolor rgb colour(style(s, 1)) pointtype marker(style(s, 2)) pointsize 0.7 title (p == 1 ? line("series", s) : "")
    unset label
}
unset multiplot
