# The examples, and the code in the docs.

waterfall=$work/examples/waterfall

the_examples_build() { make -s examples BUILD="$work" CFLAGS="$STRICT $SANITIZE"; }

the_readme_shows_the_drops_example() {
    cmp "$work/snippets/README-1.c" examples/drops.c
    prints '25 drops in the air' "$work/examples/drops"
}

the_readme_moves_the_drops_to_a_bitmap() {
    has '`SPARR_BITMAP(rain, drop, 10000);`' README.md
    sed 's/^SPARR_SWARM.*/SPARR_BITMAP(rain, drop, 10000);/; /rain_free/d' examples/drops.c >"$tmp/drops.c"
    has SPARR_BITMAP "$tmp/drops.c"
    "${CC:-cc}" -std=c99 -I. $STRICT "$tmp/drops.c" -o "$tmp/drops"
    prints '25 drops in the air' "$tmp/drops"
}

the_waterfall_prints_its_picture() {
    "$waterfall" 300 >"$tmp/picture"
    sed 's/ *$//' "$tmp/picture" | cmp - tests/data/waterfall.txt
}

one_word_switches_the_waterfall_to_another_variant() {
    "$waterfall" 300 >"$tmp/wanted"
    for generator in CHUNK LINKED_LIST SLOT_MAP; do
        sed "s/^SPARR_BITMAP/SPARR_$generator/" examples/waterfall.c >"$tmp/other.c"
        has "SPARR_$generator(" "$tmp/other.c"
        "${CC:-cc}" -std=c99 -I. $SANITIZE "$tmp/other.c" -o "$tmp/other"
        prints "$(cat "$tmp/wanted")" "$tmp/other" 300
    done
}

the_waterfall_refuses_a_bad_frame_count() {
    for count in 0 -3 ten 5x '' 99999999999999999999; do refused 'whole number' "$waterfall" "$count"; done
}

# script(1) lends it a terminal.
the_waterfall_restores_the_terminal() {
    for command in "$waterfall 2" "timeout --preserve-status --foreground -s INT 1 $waterfall 100000"; do
        script -qec "$command" "$tmp/log" >"$tmp/screen"
        has "$(printf '\033[?1049h')" "$tmp/screen"
        same "$(tail -c 14 "$tmp/screen")" "$(printf '\033[?25h\033[?1049l')"
    done
}

lockstep_recovers_and_then_names_the_desync() {
    prints 'frame 48: the guest guessed 8 inputs, and differs
frame 48: it rolled back to frame 40, replayed, and agrees
frame 122: desync, first at slot 92' "$work/examples/lockstep"
}

missiles_fly_on_after_a_load() {
    prints 'saved: 30 ships and 30 missiles
played on: 18 ships and 18 missiles
loaded and played on: 18 ships and 18 missiles
the two games agree' "$work/examples/missiles"
}

sparks_are_the_same_on_any_number_of_threads() {
    OMP_NUM_THREADS=1 "$work/examples/sparks" >"$tmp/one"
    has hash "$tmp/one"
    prints "$(cat "$tmp/one")" env OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive "$work/examples/sparks"
}

sparks_keep_their_hashes() {
    same "$("$work/examples/sparks" | sed -n '$p')" 'frame 120:  90000 vertices, the last at y = -153.75, hash 50e95d7af774effe'
}

the_examples_use_openmp_only_where_there_is_one() {
    nm -u "$work/examples/sparks" | grep -E 'GOMP_parallel|kmpc_fork' || [ "${CC:-gcc}" != gcc ]
    printf '#!/bin/sh\ncase "$*" in *-fopenmp*) exit 1 ;; esac\nexec gcc "$@"\n' >"$tmp/cc"
    make -s examples BUILD="$tmp" CC="sh $tmp/cc" CFLAGS="$STRICT"
    "$tmp/examples/sparks" >"$tmp/alone"
    prints "$(cat "$tmp/alone")" "$work/examples/sparks"
}

# Each block of code in the docs is a whole file. One that has a main must also run.
snippet_works() {
    case $1 in *.cpp) language='g++ -std=c++11' ;; *) language='gcc -std=c99' ;; esac
    $language -I. -Ibench $STRICT $SANITIZE -c "$work/snippets/$1" -o "$tmp/snippet.o"
    grep -q '^int main' "$work/snippets/$1" || return 0
    $language $SANITIZE "$tmp/snippet.o" -o "$tmp/snippet"
    (cd "$tmp" && ./snippet)
}

# Usage: reports_on SED_SCRIPT     Runs the page's commands on its last program, edited.
reports_on() {
    sed "$1" "$work/snippets/getting-started-2.c" >"$tmp/game.c"
    (PATH=$PWD/tools:$PATH && cd "$tmp" && sh) <"$work/snippets/getting-started-1.sh" || :
}

getting_started_tells_whether_a_kernel_vectorised() {
    cp sparsearray.h "$tmp"
    same "$(reports_on '' | grep -c '^sparks_[a-z]*: vectorised$')" 3
    reports_on 's/^#include <stdio.h>/&\n#include <math.h>/; /bool fly(/s/$/ s->dx = sinf(s->life);/' >"$tmp/out"
    has 'sparks_fly: scalar' "$tmp/out"
    has "game.c:$(grep -n sinf "$tmp/game.c" | cut -d : -f 1): it calls sinf" "$tmp/out"
    has 'use sparr_sin' "$tmp/out"
}

every_public_name_is_on_a_reference_page() {
    sed 's/_loop##[a-z]*/_loop_/g; s/##//g' sparsearray.h | tr -cs 'A-Za-z0-9_' '\n' |
        grep -E '^(SPARR|sparr|name)_[A-Za-z0-9_]*[A-Za-z0-9]$' | sort -u >"$tmp/names"
    has name_delete_marked "$tmp/names"
    while read -r name; do
        grep -qw "$name" docs/reference.md docs/swarm.md docs/kernels.md || fail "no reference page has $name"
    done <"$tmp/names"
}

anchors_of() { sed -n 's/^#\{1,\} //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

every_link_in_the_docs_leads_somewhere() {
    for page in README.md CHANGELOG.md docs/*.md; do
        for link in $(sed '/^```[a-z]/,/^```$/d' "$page" | tr ']' '\n' | sed -n 's/^(\([^):]*\)).*/\1/p'); do
            case $link in '#'*) target=$page ;; *) target=$(dirname "$page")/${link%#*} ;; esac
            [ -e "$target" ] || fail "$page links to $link, which is missing"
            [ "$link" = "${link%#*}" ] || anchors_of "$target" | grep -qx -- "${link#*#}" || fail "$page links to $link, which is no heading"
            echo "$link"
        done
    done >"$tmp/links"
    has docs/swarm.md "$tmp/links"
}

check the_examples_build
after=$last
check the_readme_shows_the_drops_example
check the_waterfall_prints_its_picture
check one_word_switches_the_waterfall_to_another_variant
check the_waterfall_refuses_a_bad_frame_count
check the_waterfall_restores_the_terminal
check lockstep_recovers_and_then_names_the_desync
check missiles_fly_on_after_a_load
check sparks_are_the_same_on_any_number_of_threads
check sparks_keep_their_hashes
release_check the_examples_use_openmp_only_where_there_is_one
after=
for snippet in "$work"/snippets/*.c "$work"/snippets/*.cpp; do check snippet_works "${snippet##*/}"; done
check the_readme_moves_the_drops_to_a_bitmap
check getting_started_tells_whether_a_kernel_vectorised
check every_public_name_is_on_a_reference_page
check every_link_in_the_docs_leads_somewhere
