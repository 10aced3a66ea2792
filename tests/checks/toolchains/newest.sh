# The library's tests and the benchmark under compilers that are newer than Debian's. They come from
# conda-forge. Only a release runs the checks that do not depend on the optimiser.

compilers=
for name in gcc-14/bin/gcc gcc/bin/gcc clang/bin/clang; do compilers="$compilers $cache/conda/$name"; done

a_module_may_export_a_struct_that_holds_a_template() {
    printf '%s\n' 'module;' '#define SPARR_CXX' '#include "sparsearray.h"' 'export module game;' \
        'export struct world { sparr::pool<int, 9> a; sparr::tiles<int> b{9}; sparr::swarm<int> c{3}; };' >"$tmp/game.cppm"
    printf '%s\n' 'import game;' 'int main() { world w; w.a.emplace(1), w.b.add(2); return w.b.update([](int &i) { return i > 1; }) != w.a.size() || *w.c.begin() != 3; }' >"$tmp/main.cpp"
    "$1" -std=c++20 -I. -c "$tmp/game.cppm" -fmodule-output="$tmp/game.pcm" -o "$tmp/game.o"
    "$1" -std=c++20 -fmodule-file=game="$tmp/game.pcm" "$tmp/main.cpp" "$tmp/game.o" -o "$tmp/game"
    "$tmp/game"
}

# Only a newer standard library has std::from_range.
the_members_of_hive_work_in_cxx23() {
    "$1" -std=c99 -I. -c tests/unit/check.c -o "$tmp/check.o"
    echo 'void test_hive(); int main() { test_hive(); }' >"$tmp/main.cpp"
    "$(cxx_of "$1")" -std=c++23 -I. $STRICT tests/cxx/test_hive.cpp "$tmp/main.cpp" "$tmp/check.o" -o "$tmp/tests"
    "$tmp/tests" >"$tmp/out"
    has 'ok a_swarm_is_made_from_a_range' "$tmp/out"
}

the_benchmark_gets_right_results() {
    set -- BUILD="$tmp" COMPILERS="$1" BENCHMARK="$(cd "${1%/bin/*}" && pwd)" SIZE=smoke REPETITIONS=1
    make -s charts "$@" PARTICLE=tests/data/outside/spark.h CAPACITY=1000 CONTAINERS='tiles cxx_pool'
    same "$(grep -c '^custom.*	ok	' "$tmp/charts/results.tsv")" 3
    make -s charts "$@"
    same "$(grep -c '	swarm packed tiles	.*	ok	' "$tmp/charts/results.tsv")" 7
    make -s charts "$@" CONTAINERS=columns
    same "$(grep -c '	ColumnSA	.*	ok	' "$tmp/charts/results.tsv")" 6
}

the_compilers_are_installed() {
    for compiler in $compilers; do [ -x "$compiler" ] || fail "$compiler is missing; run 'make setup-portability'"; done
}

check the_compilers_are_installed
after=$last
# shellcheck source=/dev/null
for part in kernels generated safety tiles simd_verdicts maths idioms declarations cxx released; do . "tests/checks/library/$part.sh"; done
if is_release; then . tests/checks/library/library.sh; fi
. tests/checks/toolchains/warnings.sh
check a_module_may_export_a_struct_that_holds_a_template "$cache/conda/clang/bin/clang++"
for compiler in $compilers; do check_under '.*/gcc/bin/gcc' the_members_of_hive_work_in_cxx23 $compiler; done
for compiler in $compilers; do release_check the_benchmark_gets_right_results $compiler; done
