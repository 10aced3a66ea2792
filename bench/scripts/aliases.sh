#!/bin/sh
# Prints a header that includes the user's file $PARTICLE, and keeps its names apart from the benchmark's.
# Usage: aliases.sh DRAWS CONTAINERS     particle.sh has compiled the file. DRAWS is empty if it has no draw.
#
# The file is compiled into each container, so that its step is inlined as it is in a game. C has no
# namespaces, so the compiler is asked which names both sides declare, and the user's get an alias.
set -euf
. bench/scripts/compiler.sh
own=$DIR/own dialect=$(cat "$DIR/own.dialect") draws=$1 containers=$2

words() { tr -cs 'A-Za-z0-9_' '\n' | awk '/^[A-Za-z]/ && tolower($0) !~ /^sparr_/' | sort -u; }

# Usage: taken_in SOURCE DIALECT <WORDS
# Prints the words that are keywords, macros or file-scope names at the end of the source. It tries to
# declare each one, under a file name of its own, and sees which of those the compiler's errors mention.
taken_in() {
    awk '{
        printf "#line 1 \"taken=%s\"\n#ifdef %s\n#error\n#else\nenum %s { %s };\n", $0, $0, $0, $0
        printf "#ifdef __cplusplus\nnamespace { enum %s { %s }; }\n#endif\n#endif\n", $0, $0
    }' | compile "$2" -include "$1" -fsyntax-only -w -Wno-fatal-errors -fdiagnostics-color=never $every_error - 2>&1 |
        sed -n 's/^taken=\([A-Za-z0-9_]*\):[0-9:]* error.*/\1/p' | sort -u
}
every_error=-fmax-errors=0
if "$COMPILER" -ferror-limit=0 -x c -E /dev/null >/dev/null 2>&1; then every_error=-ferror-limit=0; fi

# The preprocessed text is the user's, or else from the system's headers and the library.
compile "$dialect" -E -dD "$own.c" | awk -v own="$own" '
    /^# [0-9]+ "/ { theirs = !/" .*3( 4)?$|"<|sparsearray\.h"/; next }
    !/^#/ { print >(own ".code") }
    theirs && $1 == "#define" { sub(/\(.*/, ""); print $2 >(own ".macros") }
    { print >(own (theirs ? ".theirs" : ".system")) }
    END { print "" >(own ".macros") }'
words <"$own.theirs" >"$own.words"
taken_in "$own.system" "$dialect" <"$own.words" >"$own.reserved"
comm -13 "$own.reserved" "$own.words" >"$own.free"
taken_in "$own.code" "$dialect" <"$own.free" >"$own.declared"

# An adapter may share a header with the user's file, so only what is spelled out around it counts as ours.
for part in simulation/reference suites/custom $containers; do
    source=$(source_of "$part")
    case $part:$source in
    extra/*) cat "$source" bench/simulation.h bench/simulation/particles/own.h | words | comm -12 - "$own.free" ;;
    *.cpp) taken_in "$source" c++ <"$own.free" ;;
    *) taken_in "$source" c <"$own.free" ;;
    esac
done | sort -u | sed '/^particle$/d' >"$own.ours"

# What the file did not make static needs an alias too, since every container has a copy of it.
aliased=$({ cat "$own.ours" && nm -C -g "$own.o" | sed -n 's/^[0-9a-f]* [A-TX-Z] _\{0,1\}//p'; } | words | comm -12 - "$own.declared")

# In C these take doubles, or an int. C++ would pick other overloads, and get other results.
overloaded=
[ "$dialect" = c++ ] || overloaded='abs fabs sqrt cbrt hypot sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh
    exp exp2 expm1 log log2 log10 log1p logb pow erf erfc lgamma tgamma fma fdim fmin fmax fmod remainder remquo
    floor ceil round trunc rint nearbyint copysign nextafter nexttoward frexp ldexp scalbn scalbln'

# Usage: for_each_hidden FORMAT     Neither side sees the other's macros, but an adapter keeps those that do no harm.
for_each_hidden() {
    { cat "$own.ours" && echo "$aliased $overloaded"; } | words | awk -v format="$1" '{ printf format, $0, $0 }'
    echo '#ifndef OWN_ADAPTER'
    words <"$own.macros" | awk -v format="$1" '{ printf format, $0, $0 }'
    echo '#endif'
}

[ "$dialect" = users-c ] || echo '#define OWN_CXX'
for_each_hidden '#pragma push_macro("%s")\n#undef %s\n'
for word in $aliased; do echo "#define $word OWN_NAME($word, OWN_UNIT)"; done
echo '#ifdef __cplusplus'
for word in $overloaded; do echo "#define $word(...) __builtin_$word(__VA_ARGS__)"; done
printf '%s\n' '#endif' "#include \"$PARTICLE\"" 'typedef particle own_item;' \
    'OWN_WRAPPER particle own_spawn(uint64_t own_random) { return spawn(own_random); }' \
    'OWN_WRAPPER bool own_step(particle *own_particle) { return step(own_particle); }'
[ -z "$draws" ] || printf '%s\n' '#define OWN_DRAW' 'typedef vertex own_vertex;' \
    'OWN_WRAPPER vertex own_draw(const particle *own_particle) { return draw(own_particle); }'
for_each_hidden '#undef %s\n#pragma pop_macro("%s")\n'
