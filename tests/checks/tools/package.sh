# Installing and packing, tried from a project outside the checkout.

# Makes $outside, with the consumer's sources in it.
go_outside() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
    cp tests/consumer/* "$outside"
    prefix="$outside/my prefix"
}

header_version() {
    printf '#include "sparsearray.h"\nSPARR_VERSION_MAJOR.SPARR_VERSION_MINOR.SPARR_VERSION_PATCH\n' |
        gcc -I. -E -P - | tail -n 1 | tr -d ' '
}

consume_with_cmake() {
    cmake -S "$outside" -B "$outside/build" "$@" || return
    cmake --build "$outside/build"
    same "$("$outside/build/consumer")" 42
}

consume_with_pkg_config() {
    export PKG_CONFIG_LIBDIR="$prefix/share/pkgconfig"
    same "$(pkg-config --modversion sparsearray)" "$(header_version)"
    pkg-config --list-all | grep 'particles.*SIMD'
    pkg-config --cflags sparsearray | (cd "$outside" && xargs gcc main.c -o consumer)
    same "$("$outside/consumer")" 42
}

pkg_config_finds_the_header() {
    go_outside
    make -s install PREFIX="$prefix"
    consume_with_pkg_config
}

find_package_finds_the_header() {
    go_outside
    make -s install PREFIX="$prefix"
    consume_with_cmake -DCMAKE_PREFIX_PATH="$prefix" -DWANTED="$(header_version)"
    for range in 0.0.1...99 "0.0.1...$(header_version)"; do consume_with_cmake -DWANTED="$range"; done
    for wanted in 99 0.0.1...0.0.9 "0.0.1...<$(header_version)"; do
        refused "\"$wanted\"" consume_with_cmake -DWANTED="$wanted"
    done
}

# Usage: fetch_content_finds_the_header_and_installs_it [CMAKE FLAG]
fetch_content_finds_the_header_and_installs_it() {
    go_outside
    copy_project "$outside/origin"
    git -C "$outside/origin" init -q -b main
    git -C "$outside/origin" add .
    git -C "$outside/origin" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm test
    consume_with_cmake -DREPOSITORY="file://$outside/origin" "$@"
    cmake --install "$outside/build" --prefix "$prefix"
    has sparsearray::sparsearray "$prefix/share/cmake/engine/engine.cmake"
    rm -rf "$outside/origin" "$outside/build"
    consume_with_cmake -DCMAKE_PREFIX_PATH="$prefix" -DWANTED="$(header_version);EXACT"
}

cmake_installs_what_make_does_where_it_is_told() {
    go_outside
    make -s install PREFIX="$outside/by make"
    cmake -Werror=dev -S . -B "$tmp/build" -DCMAKE_INSTALL_INCLUDEDIR=include/games
    cmake --install "$tmp/build" --prefix "$prefix"
    same "$(cd "$prefix" && find . -type f | sed 's|/games||' | sort)" "$(cd "$outside/by make" && find . -type f | sort)"
    "$prefix/bin/check-simd" --help
    consume_with_cmake -DCMAKE_PREFIX_PATH="$prefix"
    consume_with_pkg_config
}

check_simd_runs_from_anywhere_and_leaves_no_cache() {
    go_outside
    unset PYTHONDONTWRITEBYTECODE
    make -s install DESTDIR="$outside/stage" PREFIX=/by/make
    cmake -S . -B "$tmp/build" -DCMAKE_INSTALL_BINDIR=libexec/games -DCMAKE_INSTALL_DATADIR=/data
    DESTDIR=$outside/stage cmake --install "$tmp/build" --prefix '/by/c make'
    mv "$outside/stage" "$outside/moved"
    cp -R tools "$outside/moved"
    find "$outside/moved" -name __pycache__ -prune -exec rm -r {} +
    for directory in by/make/bin 'by/c make/libexec/games' tools; do
        ln -sf "$outside/moved/$directory/check-simd" "$outside/link"
        "$outside/link" --help | grep usage:
        (cd / && PATH=$outside/moved/$directory:$PATH check-simd --help) | grep usage:
    done
    prints '' find "$outside" -name __pycache__
}

# Usage: sibling_finds_check_simd COMMANDS CONDITION [CMAKE FLAG]
# One directory gets the library with the commands, and another then tests the condition.
sibling_finds_check_simd() {
    rm -rf "$outside/build"
    mkdir -p "$outside/libraries" "$outside/game"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(game NONE)' 'add_subdirectory(libraries)' \
        'add_subdirectory(game)' >"$outside/CMakeLists.txt"
    echo "$1" >"$outside/libraries/CMakeLists.txt"
    printf '%s\n' 'find_program(CHECK_SIMD check-simd HINTS "${sparsearray_SOURCE_DIR}/tools")' \
        "if(NOT ($2))" 'message(FATAL_ERROR "check-simd was not found")' 'endif()' >"$outside/game/CMakeLists.txt"
    shift 2
    cmake -S "$outside" -B "$outside/build" "$@"
}

every_cmake_directory_finds_check_simd() {
    go_outside
    by_both='CHECK_SIMD AND CHECK_SIMD STREQUAL SPARSEARRAY_CHECK_SIMD'
    sibling_finds_check_simd "add_subdirectory([[$PWD]] ours)" "$by_both"
    sibling_finds_check_simd "include(FetchContent)
        FetchContent_Declare(sparsearray SOURCE_DIR [[$PWD]])
        FetchContent_MakeAvailable(sparsearray)" "$by_both"
    make -s install PREFIX="$outside/by make"
    sibling_finds_check_simd 'find_package(sparsearray REQUIRED)' CHECK_SIMD -DCMAKE_PREFIX_PATH="$outside/by make"
    cmake -S . -B "$tmp/build" -DCMAKE_INSTALL_BINDIR=libexec/games
    cmake --install "$tmp/build" --prefix "$prefix"
    sibling_finds_check_simd 'find_package(sparsearray REQUIRED)' 'EXISTS "${SPARSEARRAY_CHECK_SIMD}"' -Dsparsearray_ROOT="$prefix"
}

a_cmake_build_fails_on_a_scalar_kernel() {
    go_outside
    make -s install PREFIX="$prefix"
    cp "$work/snippets/kernels-1.cmake" "$outside/CMakeLists.txt"
    printf '%s\n' '#include <sparsearray.h>' '#include <stdlib.h>' 'SPARR_SWARM(xs, float, SPARR_PACKED_TILES);' \
        'static bool move(float *x, const float *dt) { return (*x *= *dt) > 9; }' 'SPARR_UPDATE(step, xs, float, move);' \
        'int main(void) { static xs all; float dt = 1; return (int)step(&all, &dt); }' >"$outside/game.c"
    cmake -S "$outside" -B "$outside/build" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release
    cmake --build "$outside/build" | grep 'step: vectorised'
    sed -i 's/> 9/> rand()/' "$outside/game.c"
    refused Error cmake --build "$outside/build"
    has 'step: scalar' "$tmp/out"
}

cmake_spares_the_makefile() {
    copy_project "$tmp/project"
    refused 'overwrite the Makefile' cmake -S "$tmp/project" -B "$tmp/project"
    cmp Makefile "$tmp/project/Makefile"
}

uninstall_undoes_a_staged_install() {
    mkdir -p "$tmp/stage/opt/x/include"
    : >"$tmp/stage/opt/x/include/other.h"
    make -s install DESTDIR="$tmp/stage" PREFIX=/opt/x
    has 'prefix=/opt/x' "$tmp/stage/opt/x/share/pkgconfig/sparsearray.pc"
    cmp sparsearray.h "$tmp/stage/opt/x/include/sparsearray.h"
    mkdir "$tmp/stage/opt/x/share/sparsearray/__pycache__"
    : >"$tmp/stage/opt/x/share/sparsearray/__pycache__/sparsearray_layout.cpython-311.pyc"
    make -s uninstall DESTDIR="$tmp/stage" PREFIX=/opt/x
    same "$(find "$tmp/stage" -type f)" "$tmp/stage/opt/x/include/other.h"
    prints '' find "$tmp/stage" -name '*sparsearray*'
}

a_prefix_may_start_with_a_tilde() {
    HOME=$PWD/$tmp make -s install PREFIX='~/.local'
    cmp sparsearray.h "$tmp/.local/include/sparsearray.h"
}

# .ci/release goes on to draw the charts and run tests in the unpacked tarball.
the_tarball_holds_the_whole_project() {
    make -s dist BUILD="$tmp"
    name=sparsearray-$(header_version)
    tar -xzf "$tmp/$name.tar.gz" -C "$tmp"
    for entry in * .ci .package; do
        [ "$entry" = build ] || diff -r "$entry" "$tmp/$name/$entry"
    done
}

# Runs `make setup`, or the target $2, with stand-ins for the package tools. They have all that
# `make setup` needs installed, but for $1.
setup_with_stand_ins() {
    mkdir -p "$tmp/bin"
    sed -n "/^base=/,/'\$/p" tools/setup.sh | sed "s/^base=//" | tr -cs 'a-z0-9+-' '\n' | grep -vx "$1" |
        sed 's/^/installed /' >"$tmp/installed"
    printf '#!/bin/sh\ncat "%s"\n' "$tmp/installed" >"$tmp/bin/dpkg-query"
    printf '#!/bin/sh\necho "apt-get $*"\n' >"$tmp/bin/apt-get"
    printf '#!/bin/sh\necho "sudo $*"\n' >"$tmp/bin/sudo"
    printf '#!/bin/sh\necho 1000\n' >"$tmp/bin/id"
    chmod +x "$tmp"/bin/*
    PATH=$tmp/bin:$PATH make -s "${2:-setup}" >"$tmp/out"
}

setup_installs_only_what_is_missing() {
    setup_with_stand_ins nothing
    prints '' cat "$tmp/out"
    setup_with_stand_ins gnuplot-nox
    grep -x 'sudo .*apt-get install -y --no-install-recommends gnuplot-nox' "$tmp/out"
}

setup_leaves_sdl_to_its_own_target() {
    setup_with_stand_ins nothing setup-fireworks
    grep -x 'sudo .*apt-get install .* libsdl2-dev pkg-config' "$tmp/out"
}

setup_lists_the_packages_where_there_is_no_apt() {
    shell=$(command -v sh)
    PATH=$tmp "$shell" tools/setup.sh base >"$tmp/out"
    has libbenchmark-dev "$tmp/out"
}

check pkg_config_finds_the_header
check find_package_finds_the_header
check fetch_content_finds_the_header_and_installs_it
check fetch_content_finds_the_header_and_installs_it '-DFETCH_OPTIONS=SOURCE_SUBDIR;.package'
check cmake_installs_what_make_does_where_it_is_told
check check_simd_runs_from_anywhere_and_leaves_no_cache
check every_cmake_directory_finds_check_simd
check a_cmake_build_fails_on_a_scalar_kernel
check cmake_spares_the_makefile
check uninstall_undoes_a_staged_install
check a_prefix_may_start_with_a_tilde
check the_tarball_holds_the_whole_project
check setup_installs_only_what_is_missing
check setup_leaves_sdl_to_its_own_target
check setup_lists_the_packages_where_there_is_no_apt
