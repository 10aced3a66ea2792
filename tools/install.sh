#!/bin/sh
# Puts the header, its pkg-config and CMake files, the SIMD check and the debuggers' printers under
# $DESTDIR$PREFIX, or takes them away.
# Usage: install.sh install|uninstall
set -eu
. tools/shell.sh
. tools/project.sh

version=$(project_version)
PREFIX=$(home_expanded "$PREFIX")
case $PREFIX in /* | '') ;; *) PREFIX=$PWD/$PREFIX ;; esac
root=$(home_expanded "$DESTDIR")$PREFIX
cmake=share/cmake/sparsearray
printers=$(cd tools/debuggers && printf 'share/sparsearray/%s ' *.py)
modules=$(cd tools && printf 'share/sparsearray/%s ' check_simd/*.py)

# Usage: put FILE [MODE], with its text on stdin
put() {
    mkdir -p -- "$(dirname -- "$root/$1")"
    cat >"$root/$1"
    chmod "${2:-644}" "$root/$1"
    printf 'Installed %s\n' "$root/$1"
}

if [ "$1" = install ]; then
    umask 022
    put include/sparsearray.h <sparsearray.h
    sed 's|^MODULES = .*|MODULES = "../share/sparsearray"|' tools/check-simd | put bin/check-simd 755
    for file in $modules; do put "$file" <"tools/check_simd/${file##*/}"; done
    {
        printf 'prefix=%s\n' "$PREFIX" | sed 's/[[:blank:]#"'\''\\]/\\&/g'
        sed "/@PREFIX@/d; s|@INCLUDEDIR@|\${prefix}/include|; s/@VERSION@/$version/" .package/sparsearray.pc
    } | put share/pkgconfig/sparsearray.pc
    put $cmake/sparsearray-targets.cmake <.package/sparsearray-targets.cmake
    sed 's|@PACKAGE_TO_BIN@|../../../bin|' .package/sparsearray-config.cmake | put $cmake/sparsearray-config.cmake
    sed "s/@VERSION@/$version/" .package/sparsearray-config-version.cmake | put $cmake/sparsearray-config-version.cmake
    for file in $printers; do put "$file" <"tools/debuggers/${file##*/}"; done
else
    for file in bin/check-simd include/sparsearray.h share/pkgconfig/sparsearray.pc $cmake/sparsearray-config.cmake $cmake/sparsearray-config-version.cmake \
        $cmake/sparsearray-targets.cmake $printers $modules; do
        rm -f -- "$root/$file"
    done
    # Python writes its cache beside the printers.
    rm -f -- "$root"/share/sparsearray/__pycache__/sparsearray_*.pyc
    for directory in $cmake share/sparsearray/check_simd share/sparsearray/__pycache__ share/sparsearray; do
        [ ! -d "$root/$directory" ] || rmdir -- "$root/$directory"
    done
fi
