# The format, clang-tidy and the type check.

# Each benchmark file sees the defaults of particle.h.
INCLUDES="-I. -Ibench -Ibench/simulation -D_POSIX_C_SOURCE=200809L $(pkg-config --cflags-only-I sdl2 | sed 's/-I/-isystem /g')"

# Usage: language_of FILE
language_of() {
    case $1 in *pp) echo '-x c++ -std=c++17' ;; bench/*) echo '-x c -std=c11' ;; *) echo '-x c -std=c99' ;; esac
}

# Usage: units DIRECTORY     Lists what compiles alone there, which in variants/ is every header.
units() { c_sources | grep "^$1/" | grep -E '\.(c|cpp)$|^variants/'; }

formatted() { clang-format --dry-run --Werror $(c_sources); }

# The debuggers' own modules have no types.
python_is_formatted_and_typed() {
    black --diff --check $BLACK
    mypy --strict --ignore-missing-imports --allow-subclassing-any --cache-dir="$tmp" tools/debuggers
}

# The analyser explores each function until a budget of nodes is spent, which takes seconds wherever the
# library is inlined. Tests and benchmarks have hundreds of such functions, and get a third of the default.
tidy() {
    case $1 in tests/* | bench/*) nodes=75000 ;; *) nodes=225000 ;; esac
    clang-tidy --quiet "$1" -- $(language_of "$1") $INCLUDES -DFEW_CAPACITIES -fno-caret-diagnostics \
        -Xclang -analyzer-config -Xclang max-nodes=$nodes
}

# Usage: typed COMPILER DIRECTORY [FLAG]...
typed() {
    compiler=$1 directory=$2
    shift 2
    for file in $(units "$directory"); do
        printf '#include "%s"\ntypedef int not_empty;\n' "$file" |
            $compiler $(language_of "$file") $INCLUDES -Wall -Wextra -Wpedantic -Wconversion -Werror -fopenmp "$@" -fsyntax-only -
    done
}

check formatted
check python_is_formatted_and_typed
for directory in tests bench variants examples; do
    for file in $(units $directory); do check tidy $file; done
    for compiler in gcc clang; do check typed $compiler $directory; done
done
for compiler in gcc clang; do
    for kind in GAME EMBER DRIFTER=64; do check typed $compiler bench/containers -D$kind; done
done
