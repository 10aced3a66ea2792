# Timing a user's own particle, with `make charts PARTICLE=...`.

. tests/checks/tables.sh
good=$work/snippets/benchmark-1.h

# Usage: a_messy_particle_runs_on_what_can_hold_it COMPILER LEVEL
a_messy_particle_runs_on_what_can_hold_it() {
    cp -R tests/data/outside "$(home)"
    # The swarm's macros make a `pool_hash`, and only test whether UPDATE is defined.
    printf '#define UPDATE 1\n#define scene 2\nstatic int pool_hash, entity;\nconst char *keywords = "if class asm typeof struct";\n' >>"$(home)/spark.h"
    charts COMPILERS="$1" OPT="$2" PARTICLE='~/spark.h' CAPACITY=1,000 BATCH=30 PERIOD=2 FRAMES=90 \
        CONTAINERS='swarm_stable_rows columns intrusive_list plf_colony' >"$tmp/out" 2>"$tmp/err" || fail "$(cat "$tmp/err")"
    same "$(cells 3) $(cells 5)" 'intrusive list,packed array,plf::colony,swarm stable rows ok'
    same "$(cells 20)" 'capacity 1000, 56-byte items, 90 frames, period 2, batch 30, seed 199897253124'
    has 'need a list of fields in place of a struct: columns' "$tmp/err"
    has 'there is no draw pass' "$tmp/err"
    fastest=$(sed 1d "$tmp/charts/results.tsv" | LC_ALL=C sort -t '	' -k 9,9n -s | cut -f 3 | sed 1q)
    tail -n 2 "$tmp/out" | grep -E "^Fastest: (a tie between )?$fastest( and|[,.])"
    tail -n 1 "$tmp/out" | grep '^Choose SPARR_STABLE_ROWS, at '
    lacks secret "$tmp"/charts/*.svg
}

a_messy_particle_runs_on_every_container() {
    charts COMPILERS='gcc clang' OPT=-O2 PARTICLE=tests/data/outside/spark.h CAPACITY=1000 CONTAINERS=all
    for container in TileSA BitmapSA sparr::tiles 'swarm birth tiles'; do same "$(column status custom "$container" "$tmp/charts/results.tsv")" ok; done
}

# No step reads the members that these adapters spoil, so only the check of the members can tell.
# They use a macro and a type of the particle's file, and share one of its names.
every_member_of_a_particle_is_checked() {
    cp -R tests/data/outside "$(home)"
    printf '#define LOW 1\ntypedef int bit;\nstatic int spoil;\n' >>"$(home)/spark.h"
    echo 'static const bit low = LOW;' >"$(home)/shared.h"
    for member in 'tags[2]' layer; do
        adapter "${member%[[]*}.c" "s/my array/$member/; s/a->items\[a->count++\] = p;/p.$member ^= spoil(); &/
            s/^#define MOVES.*/&\n#include \"shared.h\"\nstatic int spoil(void) { return low; }/"
    done
    refused 'tags[2] is wrong on custom under gcc -O0: its sum' \
        charts PARTICLE='~/spark.h' CAPACITY=500 CONTAINERS=packed_array EXTRA='~/tags.c ~/layer.c'
    has 'layer is wrong on custom under gcc -O0: its sum' "$tmp/err"
}

# Usage: a_particle_in_cxx_runs_and_is_checked COMPILER LEVEL [SETTING]
a_particle_in_cxx_runs_and_is_checked() {
    mkdir -p "$(home)"
    sed 's/particle_step(&\*p)/(p->pos.y = -p->pos.y, &)/' "$work/snippets/benchmark-1.cpp" >"$(home)/spoiler.cpp"
    compiler=$1
    set -- COMPILERS="$1" OPT="$2" ${3:+"$3"} PARTICLE=tests/data/outside/ember.hpp CAPACITY=500 CONTAINERS='swarm_packed_rows bitmap'
    refused 'neither C nor C++' env CXXFLAGS=-std=c++20 make -s bench BUILD="$tmp" "$@"
    refused 'std::vector is wrong on custom' charts "$@" CXXFLAGS=-std=c++20 EXTRA='~/spoiler.cpp'
    same "$(grep -c 'is wrong' "$tmp/err")" 1
    grep 'they are C, and ember.hpp compiles only as C++ .*: bitmap$' "$tmp/err"
    "$tmp/bench/$compiler/pxs" --size smoke --benchmark_filter='swarm packed rows' --table "$tmp/table"
    column flags custom 'swarm packed rows' "$tmp/table" | grep -F -- -std=c++20
}

the_particle_of_the_docs_is_inlined_drawn_and_judged() {
    charts OPT=-O2 PARTICLE="$good" CAPACITY=500 CONTAINERS=swarm_packed_tiles >"$tmp/out"
    same "$(tail -n 7 "$tmp/out" | sed -n '/^The SIMD/,/draw/p')" 'The SIMD check on swarm packed tiles, under gcc -O2:
  step: vectorised
  draw: vectorised'
    tail -n 1 "$tmp/out" | grep '^Choose SPARR_PACKED_TILES, at '
    if nm "$tmp"/bench/gcc/OWN*/containers/*.o | grep -E ' (own_|particle_)(step|draw)'; then fail 'it was not inlined'; fi
}

# Usage: fit SED_SCRIPT CONTAINER...     Fits the docs' particle, edited, into a build, and compiles nothing.
fit() {
    sed "$1" "$good" >"$tmp/spark.h"
    shift
    touch "$tmp/cppflags" "$tmp/cxxflags"
    PARTICLE=$PWD/$tmp/spark.h TIMED=$(printf 'containers/%s ' "$@") DIR=$tmp BUILD=$tmp COMPILER=${cc:-gcc} OPT=${level:--O0} \
        CAPACITY=500 CPPFLAGS='' HEADER_DIR=. sh bench/scripts/particle.sh
}

a_scalar_step_gets_its_cause_and_no_python_is_no_error() {
    level=-O2
    fit 's/0.01F/sinf(p->x)/; /^static vertex draw/,$d' tiles
    has '  step: scalar' "$tmp/own.simd"
    has sinf "$tmp/own.simd"
    lacks draw "$tmp/own.simd"
    mkdir "$tmp/bin"
    for tool in touch sh sed awk grep cat tr sort comm nm gcc as; do ln -s "$(PATH=${PATH#/usr/lib/ccache:} command -v $tool)" "$tmp/bin"; done
    (PATH=$PWD/$tmp/bin && fit '' tiles)
    has 'left out, since it needs python3' "$tmp/own.simd"
}

# Clang would not inline this step of its own accord.
a_long_step_is_inlined_as_in_a_game() {
    cc=clang level=-O2
    fit "s/p->x += p->dx;/$(seq -f 'p->x = p->x * p->dx + %g;' 100 | tr -d '\n')/; s/^static bool step/bool step/; /^static vertex draw/,\$d" swarm_packed_tiles
    has '  step: vectorised' "$tmp/own.simd"
}

a_faulty_particle_gets_a_reason() {
    same "$(fit '$a static int *const only_c = (void *)8;' bitmap entt_packed 2>"$tmp/err")" ' containers/bitmap'
    grep 'does not compile as C++.*: entt_packed$' "$tmp/err"
    refused "spark.h must define 'bool step(particle *)'" fit s/step/update/ bitmap
    refused "spark.h must define 'particle spawn(uint64_t random)'" fit s/spawn/make/ bitmap
    refused "spark.h must define the type 'particle'" fit s/particle/spark/ bitmap
    refused 'CPPFLAGS can add' fit s/math.h/missing.h/ bitmap
    refused 'trivially copyable' fit 's/frames_left; }/frames_left; struct owner { ~owner() {} } owned; }/' bitmap
}

a_particle_that_is_not_repeatable_gets_a_reason() {
    set -- PARTICLE="$tmp/spark.h" CAPACITY=500 CONTAINERS=packed_array
    sed 's/random %/(uint64_t)rand() %/; /^static vertex draw/,$d' "$good" >"$tmp/spark.h"
    refused 'spawn made two different particles' charts "$@"
    # Only the vertices show this.
    sed 's/{p->x, p->y}/{p->x, p->x ? (float)rand() : 0}/' "$good" >"$tmp/spark.h"
    refused 'such as rand()' charts "$@"
}

check a_messy_particle_runs_on_what_can_hold_it clang -O0
release_check a_messy_particle_runs_on_every_container
check every_member_of_a_particle_is_checked
check a_particle_in_cxx_runs_and_is_checked gcc -O0
for compiler in $compilers; do
    release_check a_particle_in_cxx_runs_and_is_checked $compiler -O2
    release_check a_particle_in_cxx_runs_and_is_checked $compiler -O2 CPPFLAGS=-DDRAWN
done
check a_faulty_particle_gets_a_reason
check a_particle_that_is_not_repeatable_gets_a_reason
check the_particle_of_the_docs_is_inlined_drawn_and_judged
check a_scalar_step_gets_its_cause_and_no_python_is_no_error
check a_long_step_is_inlined_as_in_a_game
