# A line for each container on logarithmic axes, grouped by compiler. lines.awk writes the data.
series = int(number(1))
width = 290.0 + (panels < 2 ? 2 : panels) * 340
height = 450 + caption_height
eval open_page

set multiplot layout 1, panels margins 100.0 / width, 1 - 220.0 / width, \
    (caption_height + 56.0) / height, 1 - 70.0 / height spacing 66.0 / width, 0
spaced = number(4) == 0
if (spaced) { set xtics font ",9" } else { set logscale x number(4) }
columns = spaced ? "1:2:3:4:xticlabels(5)" : "1:2:3:4"
set logscale y
set autoscale xfix
set offsets graph 0.04, graph 0.04
set yrange [number(2) / 1.3 : number(3) * 1.3]
set format x (line("text", 3) eq "capacity" || line("text", 3) eq "items" ? "%.0s%c" : "%g")
if (number(3) < 300 * number(2)) { set ytics add (0.2, 0.5, 2, 5, 20, 50) }
set xlabel line("text", 3) offset 0, 0.9 textcolor rgb ink
set label 3 line("text", 2) at screen 20.0 / width, (caption_height + 218.0) / height center rotate textcolor rgb ink
set grid xtics ytics linestyle 100
set key at screen 1 - 210.0 / width, 1 - 70.0 / height left top reverse Left samplen 2 spacing 1.2
set errorbars 0.5
marker(n) = int(word("7 5 9 13 11 6 4 8", (n - 1) % 8 + 1))

do for [p = 1 : panels] {
    set title line("compilers", p) font ",14" offset 0, -0.7
    plot for [s = 1 : series] "panel".p index s - 1 using @columns with yerrorlines linewidth 1.6 \
        linecolor rgb colour(s) pointtype marker(s) pointsize 0.7 title (p == 1 ? line("series", s) : "")
    unset label
}
unset multiplot
