# What every chart has: a title, a panel for each compiler, and a caption. draw.sh runs this before
# bars.gp or lines.gp. Text comes from files, through variables, and so is never read as a command.
set encoding utf8
set datafile separator "\t"

line(file, n) = system(sprintf("sed -n %dp %s", n, file))
lines_in(file) = int(system("wc -l < ".file))
number(n) = real(word(line("numbers", 1), n))

panels = lines_in("compilers")
caption_height = 15 * lines_in("caption") + 14
ink = "#222222"

# The Okabe-Ito colours, which colour-blind readers can tell apart.
colour(n) = word("#0072B2 #E69F00 #009E73 #D55E00 #56B4E9 #CC79A7 #000000 #999999", (n - 1) % 8 + 1)

# A white page of its own, so that the chart reads on a dark one too. Needs width and height.
open_page = 'set terminal svg size width, height noenhanced font "Helvetica,Arial,sans-serif,13" background "#ffffff"; \
    set label 1 line("text", 1) at screen 14.0 / width, 1 - 22.0 / height font ",17" textcolor rgb ink; \
    set label 2 system("cat caption") at screen 14.0 / width, (caption_height - 8.0) / height font ",10" textcolor rgb "#555555"'

set border 3 linecolor rgb "#777777"
set tics nomirror out scale 0.5 textcolor rgb ink
set xtics offset 0, 0.3
set style line 100 linecolor rgb "#dddddd" linewidth 1
