#!/bin/sh
# Installs what is missing of the named groups: Debian's packages, and conda-forge's in $BUILD/conda/.
# Usage: setup.sh GROUP...
# shellcheck disable=SC2034,SC2086 # the groups are read by name, and are lists of words
set -eu
. tools/shell.sh

base='gcc g++ libc6-dev clang libclang-rt-dev ccache libbenchmark-dev libplf-colony-dev gnuplot-nox
    libglm-dev valgrind ministat python3'
fireworks='libsdl2-dev pkg-config'
lint='clang-format clang-tidy llvm libomp-dev jq black mypy shellcheck'
portability='cmake git clang-13 clang-19 tcc qemu-user gdb lldb-19 python3-lldb-19
    gcc-i686-linux-gnu libc6-dev-i386-cross gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    gcc-s390x-linux-gnu libc6-dev-s390x-cross gcc-arm-none-eabi
    gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 gcc-mingw-w64-i686-win32'
release='wine wine64'

# Usage: install_from_conda DIRECTORY PACKAGE...
install_from_conda() {
    prefix=$BUILD/conda/$1
    shift
    [ ! -e "$prefix/complete" ] || return 0
    command -v micromamba >/dev/null || die "'micromamba' was not found, and is needed to install $* from conda-forge"
    rm -rf "$prefix"
    mkdir -p "$BUILD/conda"
    micromamba create -q -y -p "$(cd "$BUILD/conda" && pwd)/${prefix##*/}" --override-channels -c conda-forge "$@"
    : >"$prefix/complete"
}

install_from_debian() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This system has no apt. Install its equivalents of these Debian packages:"
        printf '  %s\n' "$@"
        return
    fi

    # Another package may stand in for one, as gnuplot-qt does for gnuplot-nox.
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed //p' | tr -s ' ,' '\n')
    missing=
    for package; do
        printf '%s\n' "$installed" | grep -qxF "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

    sudo=
    if [ "$(id -u)" -ne 0 ]; then
        command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install$missing"
        sudo=sudo
    fi
    echo "Installing:$missing"
    $sudo apt-get update
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
}

wanted=
for group; do eval "wanted=\"\$wanted \$$group\""; done
install_from_debian $wanted

for group; do
    case $group in
    lint) install_from_conda ruff ruff ;;
    portability)
        install_from_conda gcc-9 gcc=9
        install_from_conda gcc-14 gcc=14 gxx=14 benchmark
        install_from_conda gcc gcc gxx benchmark
        install_from_conda clang clang clangxx compiler-rt benchmark
        ;;
    esac
done
