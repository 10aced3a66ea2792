#!/bin/sh
# Builds one benchmark program in each of the chosen builds, and prints the programs' paths.
# Usage: build.sh PROGRAM
set -euf
. tools/shell.sh
. bench/scripts/settings.sh
. bench/scripts/compiler.sh
program=$1

ENTT=$(home_expanded "$ENTT") BENCHMARK=$(home_expanded "$BENCHMARK")
[ -z "$BENCHMARK" ] || [ -d "$BENCHMARK/include/benchmark" ] ||
    die "BENCHMARK is '$BENCHMARK', which has no include/benchmark/ in it"

# ENTT may name the headers' directory or the prefix above it. An active conda environment counts.
if [ -n "$ENTT" ]; then
    [ -d "$ENTT/include/entt" ] && ENTT=$ENTT/include
    [ -d "$ENTT/entt" ] || die "ENTT is '$ENTT', which has no entt/ or include/entt/ in it"
elif [ -d "${CONDA_PREFIX:-}/include/entt" ]; then
    ENTT=$CONDA_PREFIX/include
fi

[ -z "${CFLAGS:-}" ] || echo "note: the benchmark does not use CFLAGS; its flags are in OPT or BUILDS" >&2
. bench/scripts/choose.sh
[ "$program" != study ] || WORKLOADS='high low'

# People edit either sparsearray.h or its sources. The newer is timed, and neither is overwritten.
HEADER_DIR=.
awk -f tools/join.awk variants/all.h >"$BUILD/bench/sparsearray.h"
if ! cmp -s "$BUILD/bench/sparsearray.h" sparsearray.h && find variants -newer sparsearray.h | grep -q .; then
    echo "note: timing variants/, which is newer than sparsearray.h; 'make header' updates that" >&2
    HEADER_DIR=$BUILD/bench
fi

# Usage: c_bytes NAME <BYTES     They become octal escapes, so that no text can end the string.
c_bytes() {
    echo "const char $1[] = \"\""
    od -An -v -to1 | sed 's/  */\\/g; s/\\$//; s/.*/"&"/'
    echo ';'
}

# Usage: c_string NAME TEXT
c_string() { printf '%s' "$2" | c_bytes "$1"; }

print_words() { printf '%s\0' "$@"; }

# Of CPPFLAGS and CXXFLAGS, the results record those that can change the code and name no path.
write_build_info() {
    recorded=$(printf '%s\n' $CXXFLAGS $CPPFLAGS | awk '/^-([DUfm]|std=)[^\/]*$/ { printf "%s ", $0 }')
    c_string build_name "$build"
    c_string build_compiler "$COMPILER"
    c_string build_flags "$recorded$OPT $(exact_flags)"
    c_string build_version "$(. tools/project.sh && cd "$HEADER_DIR" && project_version)"
    c_string build_checksum "$(cksum <"$HEADER_DIR/sparsearray.h" | cut -d ' ' -f 1)"
    c_string build_workloads "${WORKLOADS:+ $WORKLOADS }"
    (through=print_words && compile c -c -o "$DIR/scratch.o") | c_bytes build_command
}

# Usage: empty_program_builds FLAG...
empty_program_builds() { echo 'int main(void) { return 0; }' | "$COMPILER" "$@" -x c -o "$DIR/probe" -; }

# Usage: select_build BUILD     Sets COMPILER, OPT and DIR. The directories are listed in $taken.
select_build() {
    build=$1 COMPILER=$(home_expanded "${1%% *}") OPT=${1#"${1%% *}"}
    OPT=${OPT# }
    [ -n "$BUILDS" ] || set -- "${1%% *}"
    DIR=$BUILD/bench/$(printf '%.100s' "$1" | tr -c 'A-Za-z0-9.+-' _)
    while printf '%s\n' $taken | grep -qxF -- "$DIR"; do DIR=$DIR+; done
    taken="$taken $DIR"
}

check_build() {
    need "$COMPILER" "${COMPILER##*/}"
    mkdir -p "$DIR"
    echo '#include <cstddef>' | "$COMPILER" -x c++ -E - >/dev/null ||
        die "$COMPILER cannot compile C++; the benchmark needs GCC or Clang, and the package g++"
    [ -z "$BUILDS" ] && flags="OPT='$OPT'" || flags="'$OPT', from BUILDS"
    case $OPT in
    *,\ * | [!-@]*) flags="$flags; flags have spaces between them, and builds have semicolons" ;;
    esac
    empty_program_builds $OPT || die "$COMPILER does not accept $flags"
    case " $OPT" in *\ -O*) ;; *) echo "note: '$build' has no -O flag, so it is not optimised" >&2 ;; esac
    for flag in $CXXFLAGS $CPPFLAGS $OPT; do
        case $flag in -ffast-math | -Ofast | -funsafe-math-* | -fassociative-math | -freciprocal-math | -ffinite-math-only | -ffp-contract=fast | -ffp-contract=on)
            echo "note: what $flag does to float results is turned off, so that every container computes the same bits" >&2 ;;
        esac
    done
    with_home_expanded "$CPPFLAGS" >"$DIR/cppflags"
    with_home_expanded "$CXXFLAGS" >"$DIR/cxxflags"
    with_home_expanded "$LDLIBS" >"$DIR/ldlibs"
    # A shared library is looked for at run time where it was found for linking.
    search=$(xargs printf '%s\n' <"$DIR/ldlibs" | sed -n '/^-L$/N; s/^-L\n\{0,1\}//p' | sed 's/[^A-Za-z0-9]/\\&/g; s/^/-Xlinker -rpath -Xlinker /')
    printf '%s\n' "$search" >>"$DIR/ldlibs"
    empty_program_builds "@$DIR/cppflags" -c || die "$COMPILER does not accept CPPFLAGS='$CPPFLAGS'"
    compile c++ -E /dev/null >/dev/null || die "$COMPILER does not accept CXXFLAGS='$CXXFLAGS'"
    printf '#if !__has_include(<benchmark/benchmark.h>)\n#error\n#endif\n' | compile c++ -E - >/dev/null 2>&1 && return
    [ ! -e /usr/include/benchmark/benchmark.h ] ||
        die "Google Benchmark is in /usr/include, where '$build' does not look; set BENCHMARK to the prefix of one for that compiler"
    die "Google Benchmark is missing; install libbenchmark-dev, run 'make setup', or set BENCHMARK to its prefix"
}

build_program() {
    { "$COMPILER" --version; printf '%s\n' "$OPT $(exact_flags)" "$CPPFLAGS" "$CXXFLAGS"; } >"$DIR/settings"
    write_build_info >"$DIR/build_info.c"
    printf 'Building %s with %s\n' "$program" "$build" >&2

    OPENMP=
    if [ "$program" = costs ]; then
        empty_program_builds -fopenmp -include omp.h 2>/dev/null && OPENMP=-fopenmp ||
            echo "note: $COMPILER has no OpenMP, so two threads are not timed (for Clang on Debian: sudo apt-get install libomp-dev)" >&2
    fi
    holders=$TIMED outside=$EXTRA$PARTICLE
    [ -z "$PARTICLE" ] || holders=$(sh bench/scripts/particle.sh)

    TIMED=$holders MAKEFLAGS='' "$MAKE" -s -j"$(getconf _NPROCESSORS_ONLN)" -f bench/scripts/build.mk "$DIR/$program" >&2 ||
        die "$program did not build with $build${outside:+; a file of yours gets its headers from CPPFLAGS, its C++ standard from CXXFLAGS on the command line, and other sources or its libraries from LDLIBS}"
    printf '%s\n' "$DIR/$program"
}

# Every build is checked before the first is built.
builds=$(chosen_builds)
export COMPILER OPT DIR ENTT BENCHMARK HEADER_DIR OPENMP
for step in check_build build_program; do
    taken=
    while read -r line <&3; do
        select_build "$line"
        $step
    done 3<<END
$builds
END
done
