# What the scripts that test and pack the project know of its files.

PROJECT_FILES='.ci .clang-format .clang-tidy .gitignore .package CMakeLists.txt LICENSE Makefile README.md
    bench docs examples plots sparsearray.h tests variants'

# Usage: copy_project DIRECTORY
copy_project() {
    mkdir -p "$1"
    cp -R $PROJECT_FILES "$1"
}

# The warnings that users may have on; the header raises none of them.
STRICT='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wundef -Werror'
SANITIZE='-g -fsanitize=address,undefined -fno-sanitize-recover=all'

# Lists the hand-written C and C++ files. Those in tests/data must stay as they were released.
c_sources() { find variants bench tests examples -name '*.[ch]' -o -name '*.cpp' | grep -v ^tests/data/ | sort; }

# Writes each block of the docs that names a language to DIRECTORY/PAGE-NUMBER.LANGUAGE.
extract_snippets() {
    mkdir -p "$1"
    awk -v into="$1" '
        FNR == 1 { page = FILENAME; sub(/.*\//, "", page); sub(/\.md$/, "", page); split("", count) }
        /^```/ { kind = substr($0, 4); file = kind ? into "/" page "-" (++count[kind]) "." kind : ""; next }
        file { print > file }' README.md docs/*.md
}
