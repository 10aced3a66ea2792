# What the scripts that format, test, install and pack the project know of its files.

PROJECT_FILES='.ci .clang-format .clang-tidy .gitignore .package CHANGELOG.md CMakeLists.txt LICENSE Makefile README.md
    bench docs examples plots sparsearray.h tests tools variants'

# Usage: copy_project DIRECTORY
copy_project() {
    mkdir -p "$1"
    cp -R $PROJECT_FILES "$1"
}

# The version is written once, in variants/all.h, and read from the header made of it.
project_version() { sed -n 's/^#define SPARR_VERSION_[A-Z]* //p' sparsearray.h | paste -s -d . -; }

# Lists the hand-written C and C++ files. Those in tests/data must stay as they were released.
c_sources() { find variants bench tests examples -name '*.[ch]' -o -name '*.[ch]pp' | grep -v ^tests/data/ | sort; }

# The arguments of black, which formats the only Python: the debuggers' printers, and the SIMD check with its tests.
BLACK='--quiet --line-length=100 tools/debuggers tools/check-simd tools/check_simd tests/unit/test_check_simd.py'

# Writes each block of the docs that names a language to DIRECTORY/PAGE-NUMBER.LANGUAGE.
extract_snippets() {
    mkdir -p "$1"
    awk -v into="$1" '
        FNR == 1 { page = FILENAME; sub(/.*\//, "", page); sub(/\.md$/, "", page); split("", count) }
        /^```/ { kind = substr($0, 4); file = kind ? into "/" page "-" (++count[kind]) "." kind : ""; next }
        file { print > file }' README.md docs/*.md
}
