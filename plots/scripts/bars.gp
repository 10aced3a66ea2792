# Horizontal bars, grouped by compiler. bars.awk writes the data.
bars = number(1)
left = 250.0
width = left + (panels < 2 ? 2 : panels) * 340
height = 84 + bars * 22 + 56 + caption_height
eval open_page

set multiplot layout 1, panels margins left / width, 1 - 24.0 / width, \
    (caption_height + 56.0) / height, 1 - 84.0 / height spacing 30.0 / width, 0
set xrange [0 : number(2) * 1.22]
set yrange [bars + 0.6 : 0.4]
set format x (number(2) >= 10000 ? "%.0s%c" : "%g")
set xlabel line("text", 2) offset 0, 0.9 textcolor rgb ink
set ytics scale 0
set grid xtics linestyle 100
set style fill solid noborder
set key at screen 4.0 / width, 1 - 34.0 / height left top vertical maxrows 1 samplen 1.5 reverse Left
whiskers = int(number(3))
kinds = "sparsearray.h baseline peer"

do for [p = 1 : panels] {
    data = "panel".p
    set title line("compilers", p) font ",14" offset 0, -0.7
    plot for [k = 1 : 3] data using (0):($3 == k ? $1 : NaN):(0):4:($1 - 0.36):($1 + 0.36) \
            with boxxyerror linecolor rgb colour(k) title (p == 1 && number(3 + k) > 0 ? word(kinds, k) : ""), \
        data using (whiskers && $4 > 0 ? $4 : NaN):1:5:6 with xerrorbars pointtype 0 linecolor rgb ink notitle, \
        data using 6:1:7:ytic(2) with labels left offset 0.6, 0.05 font ",11" notitle
    unset label
}
unset multiplot
