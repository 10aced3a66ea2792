# What every chart has: a title, any warning, and a caption. draw.sh sets `format`, and runs this before
# bars.gp or lines.gp. Text comes from files, through variables, and so is never read as a command.
set encoding utf8
set datafile separator "\t"

line(file, n) = system(sprintf("sed -n %dp %s", n, file))
lines_in(file) = int(system("wc -l < ".file))
number(n) = real(word(line("numbers", 1), n))

panels = lines_in("panels")
captions = lines_in("caption")
caption_height = 13 * captions + 14
heading_height = line("text", 4) eq "" ? 40 : 60
ink = "#222222"

# The first eight are Okabe and Ito's, which colour-blind readers can tell apart.
colours = "#0072B2 #E69F00 #009E73 #D55E00 #56B4E9 #CC79A7 #000000 #999999 #882255 #999933 #332288 " . \
    "#E6194B #8C564B #17BECF #AA44DD #66CC00 #FF77DD #005544"
colour(n) = word(colours, (n - 1) % words(colours) + 1)

# Sizes are in the pixels of an SVG. A PNG has twice as many, for sharp screens.
if (format eq "svg") { terminal = 'svg size width, height font "Helvetica,Arial,sans-serif,13"' }
if (format eq "png") { terminal = 'pngcairo size 2 * width, 2 * height font "Helvetica,13" fontscale 1.5 linewidth 2 pointscale 2' }
if (format eq "pdf") { terminal = 'pdfcairo size width / 96.0, height / 96.0 font "Helvetica,13" fontscale 0.5625 linewidth 0.75 pointscale 0.75' }

# A white page of its own, so that the chart reads on a dark one too. Needs width and height.
open_page = 'set terminal '.terminal.' noenhanced background "#ffffff"; \
    set label 1 line("text", 1) at screen 14.0 / width, 1 - 22.0 / height font ",17" textcolor rgb ink; \
    set label 2 line("text", 4) at screen 14.0 / width, 1 - 46.0 / height textcolor rgb "#B00020"; \
    set for [n = 1 : captions] label 1000 + n line("caption", n) at screen 14.0 / width, \
        (caption_height + 3.0 - 13 * n) / height font ",10" textcolor rgb "#555555"'

set border 3 linecolor rgb "#777777"
set tics nomirror out scale 0.5 textcolor rgb ink
set xtics offset 0, 0.3
set style line 100 linecolor rgb "#dddddd" linewidth 1
