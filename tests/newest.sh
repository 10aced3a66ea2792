# The library's tests and the benchmark under compilers that are newer than Debian's. They come from
# conda-forge, and stay in the build directory until `make clean`.

if ! command -v micromamba >/dev/null; then
    echo 'skip  GCC 14 and the newest GCC and Clang, since micromamba was not found'
    return
fi

# Usage: install_compiler DIRECTORY COMMAND PACKAGE...     Adds it to $compilers.
install_compiler() {
    prefix=${work%/*}/compilers/$1 command=$2
    shift 2
    if [ ! -e "$prefix/complete" ]; then
        rm -rf "$prefix"
        micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$@" benchmark ||
            die "micromamba could not install $*"
        : >"$prefix/complete"
    fi
    compilers="$compilers $prefix/bin/$command"
    echo "using $("$prefix/bin/$command" --version | sed 1q)"
}

compilers=
install_compiler gcc-14 gcc gcc=14 gxx=14
install_compiler gcc gcc gcc gxx
install_compiler clang clang clang clangxx compiler-rt

the_benchmark_gets_right_results() {
    set -- BUILD="$tmp" COMPILERS="$1" BENCHMARK="$(cd "${1%/bin/*}" && pwd)" SIZE=smoke REPETITIONS=1
    make -s charts "$@" PARTICLE=tests/data/outside/spark.h CAPACITY=1000 CONTAINERS='tiles cxx_pool'
    same "$(grep -c '^custom.*	ok	' "$tmp/charts/results.tsv")" 3
    make -s charts "$@"
    same "$(grep -c '	ColumnSA	.*	ok	' "$tmp/charts/results.tsv")" 5
}

for part in library declarations cxx kernels tiles released warnings; do . "tests/$part.sh"; done
for compiler in $compilers; do check the_benchmark_gets_right_results $compiler; done
