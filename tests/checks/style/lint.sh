# The format, the linters and the type check.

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
    "$cache/conda/ruff/bin/ruff" check --no-cache --select E,F,W,B,I,UP,SIM --target-version py38 --line-length 100 tools tools/check-simd tests
    mypy --strict --ignore-missing-imports --allow-subclassing-any --cache-dir="$tmp" tools/debuggers tools/check-simd tools/check_simd tests/unit/test_check_simd.py
}

scripts_pass_shellcheck() { shellcheck -x -s sh .ci/* tools/setup.sh bench/scripts/particle.sh bench/scripts/aliases.sh plots/refresh.sh $(find tests -name '*.sh'); }

# The analyser explores each function until a budget of nodes is spent, which takes seconds wherever the
# library is inlined. Its users have hundreds of such functions, and get a large budget only in a release.
tidy() {
    nodes=1500
    if is_release; then nodes=75000; fi
    case $1 in variants/*) nodes=225000 ;; esac
    file=$1
    shift
    clang-tidy --quiet "$file" -- $(language_of "$file") $INCLUDES "$@" -fno-caret-diagnostics \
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
check scripts_pass_shellcheck
check python_is_formatted_and_typed
# One file includes all of variants/. The tests of the templates cover those.
check tidy variants/all.h -O2 -Xclang -analyzer-opt-analyze-headers
for file in $(units variants); do release_check tidy $file; done
for file in $(units tests) $(units bench) $(units examples); do check tidy $file; done
for compiler in $compilers; do
    for directory in bench variants examples; do check typed $compiler $directory; done
    check_under gcc typed $compiler tests # Their own checks compile them with Clang's warnings too.
    for kind in GAME EMBER DRIFTER=64; do release_check typed $compiler bench/containers -D$kind; done
    release_check typed $compiler bench/effects -DCURED
done
