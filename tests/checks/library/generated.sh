# Random item types and functions, under each of $compilers, on every path that touches an item.
. tests/generated/build.sh

for compiler in $compilers; do
    # Each compiler gets types of its own.
    # The first seed has bit-fields that GCC miscompiles without the library's guards: in set and sort_slots
    # under version 12, and in an output and a spawn under 14. A change to the generator must keep that so.
    version=$($compiler -dumpversion 2>/dev/null | cut -d . -f 1)
    case $compiler in *clang) many=32 few=8 ;; /*) many=13 few=3 ;; *) many=22 few=6 ;; esac
    check generated_types_give_their_scalar_results ${version}3 $many $compiler -O2 -DSPARR_NO_DISPATCH
    check generated_types_give_their_scalar_results ${version}4 $few $compiler -O3 -march=native
    release_check generated_types_give_their_scalar_results 2 60 $compiler -O2
    release_check generated_types_give_their_scalar_results 3 60 $compiler -O3 -march=native
done
