#!/bin/sh
# Fits the user's file $PARTICLE into one build. Writes $DIR/own_particle.h, which includes it, and
# prints those of the containers in $TIMED that can hold the particle.
set -euf
. tools/shell.sh
. bench/scripts/compiler.sh
case $PARTICLE in *\"*) die "rename '$PARTICLE': a path with a double quote cannot be included" ;; esac

# What the file may take for granted, as it does in the benchmark.
prelude='#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include "sparsearray.h"'
include="#include \"$PARTICLE\""

# Usage: compiles LINE...
compiles() { printf '%s\n' "$@" | compile users-c -fsyntax-only -; }

# Usage: gives WHAT EXPRESSION TYPE
gives() {
    compiles "$prelude" "$include" "_Static_assert(_Generic($2, $3: 1), \"\");" 2>/dev/null ||
        die "${PARTICLE##*/} must define $1"
}

printf '%s\n' "$prelude" "$include" >"$DIR/own.c"
compile users-c -fno-lto -fno-common -c "$DIR/own.c" -o "$DIR/own.o" ||
    die "${PARTICLE##*/} does not compile as C with $COMPILER, after <stdbool.h>, <stdint.h>, <stdlib.h> and <string.h>. If an include is missing, CPPFLAGS can add its directory"
gives "the type 'particle', with a typedef and without const members" '*(particle *)0 = *(particle *)0' particle
gives "'particle spawn(uint64_t random)'" 'spawn((uint64_t)0)' particle
gives "'bool step(particle *)', which returns true when the particle dies" '+step((particle *)0)' int

words() { LC_ALL=C tr -cs 'A-Za-z0-9_' '\n' | grep '^[A-Za-z]' | grep -iv '^sparr_' | LC_ALL=C sort -u; }

# The text of the file and of its own includes, with their #define lines.
compile users-c -E -dD "$DIR/own.c" |
    LC_ALL=C awk '/^# [0-9]+ "/ { theirs = !/" .*3( 4)?$|"<|sparsearray\.h"/; next } theirs' >"$DIR/own.text"
words <"$DIR/own.text" >"$DIR/own.words"
sed -n 's/^#define \([A-Za-z0-9_]*\).*/\1/p' "$DIR/own.text" | words >"$DIR/own.macros"

# The words that it has in common with the benchmark's code.
sources=$(for part in $TIMED; do source_of "$part"; done)
shared=$(cat bench/particle.h bench/simulation.h bench/harness/bench.h bench/suites/custom.c $sources \
    $(find bench/simulation -type f) | LC_ALL=C sed 's|/[/*].*||; s|^ *\*.*||; s|"[^"]*"||g' | words |
    LC_ALL=C comm -12 - "$DIR/own.words" | grep -vx particle)

# Its own `vertex` or `draw` is renamed, and so is whatever it did not make static. Its own macro
# CAPACITY, or a member of that name, is kept apart from ours.
renamed=$(nm -P -g "$DIR/own.o" | awk '$2 != "U" { sub(/^_/, "", $1); print $1 }' | words | LC_ALL=C comm -12 - "$DIR/own.words")
hidden=
for word in $shared; do
    clash="extern union $word *$word;"
    if grep -qx "$word" "$DIR/own.macros"; then
        hidden="$hidden $word"
    elif compiles "$prelude" "$include" "$clash" 2>/dev/null; then
        case $word in [[:upper:]]*) hidden="$hidden $word" ;; esac
    elif compiles "$prelude" '#include <math.h>' '#include <stdio.h>' "$clash" 2>/dev/null; then
        renamed="$renamed $word"
    fi
done
renamed=$(echo $renamed | words || :)

# In C these take doubles, or an int. C++ would pick other overloads, and get other results.
overloaded='abs fabs sqrt cbrt hypot sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh
    exp exp2 expm1 log log2 log10 log1p logb pow erf erfc lgamma tgamma fma fdim fmin fmax fmod remainder remquo
    floor ceil round trunc rint nearbyint copysign nextafter nexttoward frexp ldexp scalbn scalbln'
{
    for word in $hidden $renamed $overloaded; do printf '#pragma push_macro("%s")\n#undef %s\n' "$word" "$word"; done
    for word in $renamed; do echo "#define $word OWN_NAME($word, OWN_UNIT)"; done
    echo '#ifdef __cplusplus'
    for word in $overloaded; do echo "#define $word(...) __builtin_$word(__VA_ARGS__)"; done
    printf '%s\n' '#endif' "$include" \
        'static inline particle own_spawn(uint64_t own_random) { return spawn(own_random); }' \
        'static inline bool own_step(particle *own_particle) { return step(own_particle); }'
    for word in $hidden $renamed $overloaded; do printf '#undef %s\n#pragma pop_macro("%s")\n' "$word" "$word"; done
} >"$DIR/own_particle.h"

cxx=yes
printf '#include "particle.h"\n#include <algorithm>\n#include <vector>\nstd::vector<particle> some(1);\n' |
    compile c++ -DOWN_PARTICLE -DOWN_UNIT=0 -fsyntax-only - 2>"$DIR/own.log" || cxx=

holders='' by_fields='' in_cxx=''
for part in $TIMED; do
    source=$(source_of "$part")
    if grep -Eq 'PARTICLE_FIELDS|"column_pool.h"' "$source"; then
        by_fields="$by_fields ${part#*/}"
    elif [ -z "$cxx" ] && [ "${source##*.}" = cpp ]; then
        in_cxx="$in_cxx ${part#*/}"
    else
        holders="$holders $part"
    fi
done
[ -z "$by_fields" ] || echo "note: left out, since they need a list of fields in place of a struct:$by_fields" >&2
[ -z "$in_cxx" ] || echo "note: left out, since ${PARTICLE##*/} does not compile as C++ (see $DIR/own.log):$in_cxx" >&2
echo $holders
