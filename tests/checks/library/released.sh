# Programs written against a release keep working, under each of $compilers. tests/data/programs-VERSION
# has that release's examples and doc snippets, unedited, but for those that an earlier one has, and those that
# use a name that the changelog lists as removed. output.txt has what they printed then.

# Usage: released_programs_print_the_same VERSION COMPILER [FLAG]...
released_programs_print_the_same() {
    directory=tests/data/programs-$1
    shift
    for source in $(cd "$directory" && printf '%s\n' *.c* | LC_ALL=C sort); do
        # This one needs SDL2, and is in tools/fireworks.sh.
        [ "$source" != fireworks.c ] || continue
        case $source in *.cpp) language='c++ -std=c++11' ;; *) language='c -std=c99' ;; esac
        "$@" -x $language -I. -Ibench -ffp-contract=off -c "$directory/$source" -o "$tmp/program.o"
        # The benchmark's containers have no main.
        grep -q '^int main' "$directory/$source" || continue
        "$1" "$tmp/program.o" -lstdc++ -o "$tmp/program"
        echo "== $source"
        case $source in waterfall.c) "$tmp/program" 300 ;; *) "$tmp/program" ;; esac
    done >"$tmp/output.txt"
    diff "$directory/output.txt" "$tmp/output.txt"
}

# Programs have stored such hashes since 0.1.0, so they must never change.
columns_keep_their_hashes() {
    "$@" -std=c99 -O2 -I. tests/programs/column_hashes.c -o "$tmp/program"
    prints 'frame  30: 990000 vertices, the first at y =  -28.12, hash 04b229ef633be558
frame  60: 690000 vertices, the first at y =  -56.25, hash 0ac885d1b12fc8ad
frame  90: 390000 vertices, the first at y =  -84.38, hash db0e5c7ce4daca35
frame 120:  90000 vertices, the first at y = -112.50, hash bbf70058afd8a3af' "$tmp/program"
}

for compiler in $compilers; do
    check_under gcc columns_keep_their_hashes $compiler
    check_under clang released_programs_print_the_same 0.1.0 $compiler -O2
    check_under gcc released_programs_print_the_same 0.2.0 $compiler -O0
    check_under clang released_programs_print_the_same 0.3.0 $compiler -O0
    check_under gcc released_programs_print_the_same 0.4.0 $compiler -O2
    release_check released_programs_print_the_same 0.1.0 $compiler -O0
    for version in 0.2.0 0.3.0; do release_check released_programs_print_the_same $version $compiler -O2; done
done
