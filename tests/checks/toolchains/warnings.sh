# Every generator and function in each language and at each level, under each of $compilers.
[ "$group" != warnings ] || compilers='gcc clang clang-19'

no_heap_variant_links_no_malloc() {
    no_warning "$@"
    nm -u "$tmp/every.o" >"$tmp/with"
    has free "$tmp/with"
    no_warning "$@" -DNO_HEAP
    nm -u "$tmp/every.o" >"$tmp/without"
    has_no 'alloc|memalign|free' "$tmp/without"
}

# Clang's warnings all come before it optimises, and most of GCC's do.
no_early_warning() {
    for language in 'c -std=c99' 'c -std=c2x -DNDEBUG' 'c -std=c11 -DSPARR_PORTABLE' 'c++ -std=c++11' 'c++ -std=c++20'; do
        for level in 0 2; do "$1" -x $language -O$level -I. $STRICT -fsyntax-only $EVERY.c; done
    done
}

for compiler in $compilers; do
    check_under 'gcc|clang|.*/(gcc|clang)/bin/[a-z]*' no_early_warning $compiler
    check_under gcc no_heap_variant_links_no_malloc $compiler -O0
    release_check no_heap_variant_links_no_malloc $compiler -O2
    check_under gcc no_warning $compiler -std=c99 -O2
    check_under '.*/gcc/bin/gcc' no_warning $compiler -x c++ -std=c++11 -O3
    check_under '.*/gcc-14/bin/gcc' no_warning $compiler -std=c99 -Os
    for flags in -O1 -O3 -Og '-O0 -fstrict-aliasing' '-O2 -DNDEBUG' '-O2 -DSPARR_PORTABLE' '-O2 -march=x86-64-v3'; do
        release_check no_warning $compiler -std=c99 $flags
    done
    for flags in 'c -std=c2x -O2' 'c++ -std=c++11 -O1' 'c++ -std=c++11 -O2' 'c++ -std=c++20 -O2'; do
        release_check no_warning $compiler -x $flags
    done
done
