# Random item types and functions, under each of $compilers, on every path that touches an item.
. tests/generated/build.sh

for compiler in $compilers; do
    # Each compiler gets types of its own. Without dispatch they compile sooner.
    # Those of GCC 12 and 14 have bit-fields that it gets wrong in outputs and spawns unless the library guards them.
    version=$($compiler -dumpversion 2>/dev/null | cut -d . -f 1)
    case $compiler in /*) many=13 few=3 ;; *) many=22 few=5 ;; esac
    check generated_types_give_their_scalar_results ${version}1 $many $compiler -O2 -DSPARR_NO_DISPATCH
    check generated_types_give_their_scalar_results ${version}2 $few $compiler -O3 -march=native
    release_check generated_types_give_their_scalar_results 2 60 $compiler -O2
    release_check generated_types_give_their_scalar_results 3 60 $compiler -O3 -march=native
done
