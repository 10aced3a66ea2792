# Every generator and function in each language and at each level, under each of $compilers.

EVERY=tests/programs/every_generator

no_warning() { "$@" -I. $STRICT -c $EVERY.c -o "$tmp/every.o"; }

no_heap_variant_links_no_malloc() {
    no_warning "$@"
    nm -u "$tmp/every.o" >"$tmp/with"
    has malloc "$tmp/with"
    no_warning "$@" -DNO_HEAP
    same "$(nm -u "$tmp/every.o" | grep -E 'alloc|free')" ''
}

for compiler in $compilers; do
    for language in 'c -std=c99' 'c++ -std=c++11'; do
        for level in 0 1 2 3; do check no_warning $compiler -x $language -O$level; done
    done
    for language in 'c -std=c11' 'c -std=c2x' 'c++ -std=c++20'; do
        for level in 0 2; do check no_warning $compiler -x $language -O$level; done
    done
    for flags in -Os -Og '-O0 -fstrict-aliasing' '-O2 -DNDEBUG' '-O2 -DSPARR_PORTABLE' '-O2 -march=x86-64-v3'; do
        check no_warning $compiler -std=c99 $flags
    done
    check no_heap_variant_links_no_malloc $compiler -O0
    check no_heap_variant_links_no_malloc $compiler -O2
done
