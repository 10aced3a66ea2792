# The printers and the settings of docs/debugging.md, in gdb and in LLDB, as `make install` ships them.

printers="$PWD/$work/a prefix/share/sparsearray"
DEBUGGEE=tests/programs/debuggee.c
export PYTHONDONTWRITEBYTECODE=1

the_printers_install() { make -s install PREFIX="$work/a prefix"; }

# Usage: debug gdb|lldb <COMMANDS     Runs them on $tmp/debuggee, after the page's own settings.
debug() {
    case $1 in gdb) quote= ;; lldb) quote='"' ;; esac
    sed "s|/usr/local/share/sparsearray/\(.*\)|$quote$printers/\1$quote|" "$work/snippets/debugging-1.$1" - >"$tmp/commands"
    case $1 in
    gdb) gdb -nx -batch -x "$tmp/commands" "$tmp/debuggee" ;;
    lldb) lldb-19 -x -b -s "$tmp/commands" "$tmp/debuggee" ;;
    esac 2>&1
}

# Usage: line_of COMMENT
line_of() { grep -n "/\* $1 \*/" $DEBUGGEE | cut -d : -f 1; }

# Cuts either debugger's output down to a line for each member: "NAME: 1 item, SLOT ID HALF".
condense() {
    tr -s ' \n' ' ' | sed -E 's/\[([0-9]+)\] = [{(] ?pad = [^i]*id = ([0-9]+),? half = ([0-9]+) ?[})]/#\1 \2 \3;/g
        s/items = /items /g; s/([a-z_]+) = /\n\1: /g' | sed -E 's/0x[0-9a-f]{8,} ([0-9]+ item)/\1/; s/[ ,={]*#/, /g; s/;//g; s/[ ,{}]*(\(lldb.*)?$//'
}

# Usage: each_array_shows_its_count_and_its_items DEBUGGER COMPILER LANGUAGE LEVEL
each_array_shows_its_count_and_its_items() {
    "$2" -x "$3" "$4" -g -I. $DEBUGGEE -lstdc++ -o "$tmp/debuggee"
    case $1 in
    gdb) printf 'break walk\nrun\nprint all\n' ;;
    lldb) printf 'b walk\nrun\ntarget variable -P 1 all\n' ;;
    esac | debug "$1" | condense >"$tmp/shown"
    arrays='bitmap slot_map chunk static_chunk wide_chunk list list_bitmap double_list unordered tiles columns
        runtime runtime_map runtime_tiles stable_rows stable_tiles'
    [ "$3" = c ] || arrays="$arrays pool heap_pool cxx_tiles heap_tiles cxx_swarm"
    for array in $arrays; do
        same "$(grep "^a_$array:" "$tmp/shown")" "a_$array: 3 items, 1 1 0, 64 64 32, 619 619 309"
    done
    has 'a_reordering: 3 items, 0 619 309, 1 1 0, 2 64 32' "$tmp/shown"
    for storage in rows tiles; do
        has "a_packed_$storage: 3 items, 0 619 309, 1 1 0, 2 64 32" "$tmp/shown"
        has "a_birth_$storage: 3 items, 0 1 0, 1 64 32, 2 619 309" "$tmp/shown"
    done
    has 'no_slots: 0 items' "$tmp/shown"
    has 'garbage_swarm: <cannot show this array: the capacity is impossible>' "$tmp/shown"
    has 'empty: 0 items' "$tmp/shown"
    has 'garbage: <cannot show this array: the count is impossible>' "$tmp/shown"
    has 'head_: 0' "$tmp/shown"
    [ "$3" = c ] || has 'a_tagged_swarm: 3 items, 0 1 0, 1 64 32, 2 619 309' "$tmp/shown"
    [ "$3" = c ] || has 'no_capacity: 0 items' "$tmp/shown"
    has_no '^(null|foreign):.*(item|cannot)|Traceback|Python Exception' "$tmp/shown"
}

# Usage: lines_stepped DEBUGGER CALL STEPS     Prints the lines at which `step` stops in that call of walk.
lines_stepped() {
    {
        printf 'b walk\nrun\n'
        [ "$2" -eq 1 ] || echo continue
        yes step | head -n "$3"
    } | debug "$1" | case $1 in
    gdb) sed -n 's/^\([0-9][0-9]*\)	.*/\1/p' ;;
    lldb) sed -n 's/^-> \([0-9][0-9]*\).*/\1/p' ;;
    esac | tail -n "$3" | paste -s -d ' ' -
}

# The first call's three items are in three words, and the second call's four in one.
# Usage: step_stays_in_the_users_code DEBUGGER COMPILER LANGUAGE
step_stays_in_the_users_code() {
    "$2" -x "$3" -g -I. $DEBUGGEE -lstdc++ -o "$tmp/debuggee"
    pass="$(line_of 'its body') $(line_of 'the loop')"
    lines_stepped "$1" 1 12 >"$tmp/lines"
    has "$pass $pass $pass $(line_of 'the end')" "$tmp/lines"

    # Within a word the loop calls nothing, so this holds without the settings too.
    printf 'break %s if p->id == 0\nrun\ndelete\nstep\nstep\nstep\nstep\n' "$(line_of 'its body')" >"$tmp/plain"
    gdb -nx -batch -x "$tmp/plain" "$tmp/debuggee" | sed -n 's/^\([0-9][0-9]*\)	.*/\1/p' | paste -s -d ' ' - >"$tmp/lines"
    same "$(cat "$tmp/lines")" "$pass $pass ${pass% *}"
}

# Usage: two_files_may_give_arrays_one_name DEBUGGER COMPILER LANGUAGE
two_files_may_give_arrays_one_name() {
    "$2" -x "$3" -g -I. -c -DOTHER tests/programs/namesakes.c -o "$tmp/other.o"
    "$2" -g -I. "$tmp/other.o" -x "$3" tests/programs/namesakes.c -o "$tmp/debuggee"
    printf 'b stop\nrun\nup\np parts\nup\np parts\n' | debug "$1" >"$tmp/shown"
    same "$(grep -Eo '(id|speed) = [0-9.]+' "$tmp/shown" | paste -s -d , -)" 'id = 7,speed = 7'
}

# Usage: references_and_derived_structs_show_their_items_and_members DEBUGGER COMPILER
references_and_derived_structs_show_their_items_and_members() {
    "$2" -x c++ -g -I. $DEBUGGEE -lstdc++ -o "$tmp/debuggee"
    printf 'b refer\nb walk\nrun\np by_reference\np swarm_by_reference\nc\np derived\np derived_pool\np derived_swarm\n' | debug "$1" >"$tmp/shown"
    same "$(grep -Eo 'cannot|id = 619|label = [0-9]' "$tmp/shown" | paste -s -d , -)" \
        'id = 619,id = 619,id = 619,label = 7,id = 619,label = 8,id = 619,label = 9'
}

# Usage: a_subscript_gives_the_item_in_that_slot LANGUAGE ARRAY...
a_subscript_gives_the_item_in_that_slot() {
    gcc -x "$1" -g -I. $DEBUGGEE -lstdc++ -o "$tmp/debuggee"
    shift
    { printf 'b walk\nrun\n' && printf 'with language c++ -- print %s[64].half\n' "$@" all.a_bitmap[2]; } |
        debug gdb >"$tmp/shown" || :
    same "$(grep -c '^\$[0-9]* = 32$' "$tmp/shown")" $#
    has 'Slot 2 has no item' "$tmp/shown"
}

# The program is not running, so the type cannot come from memory. Clang gives a template's argument no typedef.
# Usage: a_subscript_has_the_items_type COMPILER LANGUAGE ARRAY...
a_subscript_has_the_items_type() {
    "$1" -x "$2" -g -I. $DEBUGGEE -lstdc++ -o "$tmp/debuggee"
    shift 2
    for array; do
        printf 'with language c++ -- %s\n' "whatis ${array}[0]" "whatis ${array}[0].half" "ptype ${array}[0]" "print sizeof(${array}[0])"
    done | debug gdb >"$tmp/shown" || fail "$(cat "$tmp/shown")"
    for line in '^type = ((game::)?[a-z_]+_item|mote|struct [{]...[}])$' '^type = int16_t$' '^ +int16_t half;$' '^\$[0-9]+ = 6$'; do
        same "$line $(grep -Ec "$line" "$tmp/shown")" "$line $#"
    done
}

check the_printers_install
after=$last
fixed='all.a_bitmap all.a_chunk all.a_list all.a_reordering all.a_tiles all.a_columns (*all.a_runtime) (*all.a_runtime_tiles)'
check a_subscript_has_the_items_type gcc c $fixed all.a_packed_rows all.a_birth_tiles
check a_subscript_has_the_items_type gcc c++ all.a_stable_tiles all.a_pool all.a_heap_pool all.a_cxx_tiles all.a_cxx_swarm derived derived_swarm
release_check a_subscript_has_the_items_type clang c++ $fixed all.a_stable_tiles all.a_pool all.a_cxx_tiles all.a_cxx_swarm
check a_subscript_gives_the_item_in_that_slot c all.a_bitmap all.a_tiles all.a_stable_tiles
check a_subscript_gives_the_item_in_that_slot c++ all.a_columns '(*all.a_runtime)' all.a_heap_pool all.a_cxx_tiles all.a_cxx_swarm derived
check each_array_shows_its_count_and_its_items gdb gcc c++ -O2
release_check each_array_shows_its_count_and_its_items lldb gcc c++ -O2
for debugger in gdb lldb; do
    check references_and_derived_structs_show_their_items_and_members $debugger gcc
    check two_files_may_give_arrays_one_name $debugger gcc c
    check two_files_may_give_arrays_one_name $debugger clang c++
    for build in 'gcc c -O0' 'clang c++ -O0'; do check each_array_shows_its_count_and_its_items $debugger $build; done
    release_check each_array_shows_its_count_and_its_items $debugger clang c -O2
    check step_stays_in_the_users_code $debugger gcc c
    check step_stays_in_the_users_code $debugger clang c++
done
