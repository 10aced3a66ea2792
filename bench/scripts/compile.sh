#!/bin/sh
# Makes $DIR/[SHAPE/]PART.o. It is left as it is if the preprocessor's output and the flags are the
# same as last time, so a change in any header counts, wherever that is and whatever its date.
# Usage: compile.sh [SHAPE/]PART     A shape is KIND-CAPACITY, or DRIFTER-CAPACITY-BYTES.
set -euf
. bench/scripts/compiler.sh
object=$DIR/$1.o part=$1

# Its header has no version. The package has one, and a copy from elsewhere goes by its checksum.
colony_version() {
    header=$(echo '#include <plf_colony.h>' | compile c++ -E - 2>/dev/null | sed -n '/^# 1 "\(.*plf_colony\.h\)".*/{s//\1/p;q;}')
    if [ "$header" = /usr/include/plf_colony.h ] && dpkg-query -W -f '${Version}' libplf-colony-dev 2>/dev/null; then return; fi
    [ ! -f "$header" ] || echo "with checksum $(cksum <"$header" | cut -d ' ' -f 1)"
}

set --
case $part in [[:upper:]]*)
    IFS=- read -r kind capacity bytes <<END
${part%%/*}
END
    part=${part#*/}
    set -- "-D$kind=${bytes:-1}" "-DCAPACITY=$capacity"
    ;;
esac

source=$(source_of "$part")
dialect=c
case $part in
harness/shim) set -- -O0 ;; # It compiles sooner, and none of it is timed.
simulation/member_bits) set -- "$@" -O0 ;;
threads/* | suites/swirl) set -- "$@" $OPENMP ;;
containers/plf_colony | suites/hive) set -- "$@" "-DCOLONY_VERSION=\"$(colony_version)\"" ;;
extra/*) dialect=users-c && set -- "$@" -DOWN_ADAPTER -I"$(cat "${source%.*}.home")" ;;
esac
if [ "${kind:-}" = OWN_PARTICLE ]; then
    dialect=$(cat "$DIR/own.dialect")
    set -- "$@" -DOWN_UNIT="$(printf '%s' "$part" | cksum | cut -d ' ' -f 1)"
fi
case $source in *.cpp) dialect=c++ ;; esac

mkdir -p "${object%/*}"
key=$({ cat "$DIR/settings"; echo "$@"; compile $dialect "$@" -E "$source" 2>&1; } | cksum)
[ ! -e "$object" ] || [ "$key" != "$(cat "$object.key" 2>/dev/null)" ] || exit 0

# Even a killed compiler leaves no object that passes for a whole one.
rm -f "$object.key"
compile $dialect "$@" -c "$source" -o "$object"
echo "$key" >"$object.key"
