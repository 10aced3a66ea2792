#!/bin/sh
# Installs the Debian packages of the named groups that are missing.
# Usage: setup.sh GROUP...
set -eu
. tools/shell.sh

base='gcc g++ libc6-dev clang libclang-rt-dev libbenchmark-dev libplf-colony-dev gnuplot-nox
    cmake pkg-config git valgrind ministat libsdl2-dev'
lint='clang-format clang-tidy llvm libomp-dev jq black mypy'
portability='clang-19 tcc qemu-user gdb lldb-19 python3-lldb-19
    gcc-i686-linux-gnu libc6-dev-i386-cross gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    gcc-s390x-linux-gnu libc6-dev-s390x-cross gcc-arm-none-eabi
    gcc-mingw-w64-x86-64-win32 gcc-mingw-w64-i686-win32'

wanted=
for group; do eval "wanted=\"\$wanted \$$group\""; done

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. Install its equivalents of these Debian packages:"
    printf '  %s\n' $wanted
    exit 0
fi

# Another package may stand in for one, as gnuplot-qt does for gnuplot-nox.
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed //p' | tr -s ' ,' '\n')
missing=
for package in $wanted; do
    printf '%s\n' "$installed" | grep -qxF "$package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install$missing"
    sudo=sudo
fi
echo "Installing:$missing"
$sudo apt-get update
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
