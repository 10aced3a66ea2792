#!/bin/sh
# Fits the user's file $PARTICLE into one build. Writes $DIR/own_particle.h, which includes it, and
# $DIR/own.dialect and own.simd, and prints those of the containers in $TIMED that can hold the particle.
set -euf
. tools/shell.sh
. bench/scripts/compiler.sh
case $PARTICLE in *\"*) die "rename '$PARTICLE': a path with a double quote cannot be included" ;; esac
export LC_ALL=C
own=$DIR/own file=${PARTICLE##*/}

{
    printf '#include <%s.h>\n' stdbool stdint stdlib string
    printf '#include "%s"\n' sparsearray.h "$PARTICLE"
} >"$own.c"

builds_as() { compile "$1" -fno-lto -fno-common -c "$own.c" -o "$own.o" 2>"$own.$1.log" && dialect=$1; }
if ! builds_as users-c && ! builds_as c++; then
    case $file in *.h | *.c) cat "$own.users-c.log" ;; *) cat "$own.c++.log" ;; esac >&2
    die "$file compiles as neither C nor C++ with $COMPILER, after <stdbool.h>, <stdint.h>, <stdlib.h> and <string.h>. If an include is missing, CPPFLAGS can add its directory"
fi
echo "$dialect" >"$own.dialect"

# Usage: has_type EXPRESSION TYPE
has_type() {
    { cat "$own.c" && echo "#ifdef __cplusplus
#include <type_traits>
#define HAS_TYPE(x, ...) static_assert(std::is_convertible<decltype(x), __VA_ARGS__>::value, \"\")
#else
#define HAS_TYPE(x, ...) _Static_assert(_Generic(x, __VA_ARGS__: 1), \"\")
#endif
HAS_TYPE($1, $2);"; } | compile "$dialect" -fsyntax-only - 2>/dev/null
}
has_type '*(particle *)0 = *(particle *)0' particle || die "$file must define the type 'particle', with a typedef and without const members"
has_type 'spawn((uint64_t)0)' particle || die "$file must define 'particle spawn(uint64_t random)'"
has_type '+step((particle *)0)' int || die "$file must define 'bool step(particle *)', which returns true when the particle dies"
[ "$dialect" = users-c ] || has_type '(char (*)[1 + (std::is_trivially_copyable<particle>() && std::is_default_constructible<particle>())])0' 'char (*)[2]' ||
    die "the particle of $file must be trivially copyable, and have a default constructor"

holders='' by_fields='' in_c='' in_cxx=''
for part in $TIMED; do
    source=$(source_of "$part")
    if grep -Eq 'PARTICLE_FIELDS|"column_pool.h"' "$source"; then
        by_fields="$by_fields ${part#*/}"
        continue
    fi
    case $dialect:$source in
    c++:*.cpp | c++:bench/containers/swarm_* | c++:bench/containers/packed_array.c) ;;
    c++:*) in_c="$in_c ${part#*/}" && continue ;;
    *.cpp) in_cxx="$in_cxx $part" && continue ;;
    esac
    holders="$holders $part"
done

draws=
if has_type '&draw' 'vertex (*)(const particle *)'; then draws=yes; fi
sh bench/scripts/aliases.sh "$draws" "$holders$in_cxx" >"${own}_particle.h"
if [ -z "$draws" ] && grep -qx draw "$own.declared"; then
    echo "note: there is no draw pass, since the draw of $file is not 'vertex draw(const particle *)'" >&2
fi

if [ -n "$in_cxx" ] && ! printf '#include "particle.h"\n#include <algorithm>\n#include <vector>\nstd::vector<particle> some(1);\n' |
    compile c++ -DOWN_PARTICLE -DOWN_UNIT=0 -fsyntax-only - 2>"$own.log"; then
    echo "note: left out, since $file does not compile as C++ (see $own.log):$(echo "$in_cxx" | sed 's| [a-z]*/| |g')" >&2
    in_cxx=
fi

# The kernels are the same on every kind of tiles. Without a draw pass, draw_all only serves the final check.
print_simd_verdict() {
    for part in swarm_packed_tiles swarm_birth_tiles swarm_stable_tiles tiles ''; do
        case "$holders " in *" containers/$part "*) break ;; esac
    done
    [ -n "$part" ] || return 0
    command -v python3 >/dev/null || { echo "The SIMD check's verdict is left out, since it needs python3." && return; }
    echo "The SIMD check on $(echo "$part" | tr _ ' '), under $COMPILER $OPT:"
    through='python3 tools/check-simd'
    compile "$dialect" -DOWN_PARTICLE -DOWN_UNIT=0 -DCAPACITY="$CAPACITY" -c "bench/containers/$part.c" 2>&1 |
        awk -v draws="$draws" '/^[^ ]/ { wanted = draws || !/^draw_all/; sub(/^step_all/, "step"); sub(/^draw_all/, "draw") } wanted { print "  " $0 }'
}
print_simd_verdict >"$own.simd"

[ -z "$by_fields" ] || echo "note: left out, since they need a list of fields in place of a struct:$by_fields" >&2
[ -z "$in_c" ] || echo "note: left out, since they are C, and $file compiles only as C++ (see $own.users-c.log):$in_c" >&2
echo "$holders$in_cxx"
