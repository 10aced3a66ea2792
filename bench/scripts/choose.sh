# Part of build.sh. Turns the settings that say what to time in $program into these, for programs.mk:
#     TIMED        the containers, as paths without an ending
#     BRIEFLY      those of them that run only on high, low and burst
#     WORKLOADS    the workloads of pxs, or nothing for another program
#     CAPACITY     that of the user's own particle

case $program in
pxs) ;;
sweeps) ignored sweeps WORKLOADS PARTICLE CAPACITY && WORKLOADS='' PARTICLE='' CAPACITY='' ;;
*) ignored "$program" CONTAINERS EXTRA WORKLOADS PARTICLE CAPACITY && CONTAINERS='' EXTRA='' WORKLOADS='' PARTICLE='' CAPACITY='' ;;
esac

# make builds a container by the name of its file, less the ending.
containers=$(ls bench/containers | sed -n 's/\.c$//p; s/\.cpp$//p')
odd=$(printf '%s\n' "$containers" | awk '/[^A-Za-z0-9_+-]/ || seen[$0]++ { print; exit }')
[ -z "$odd" ] || die "rename '$odd' in bench/containers/: each file needs its own name, of letters, digits and _"

# A container from outside gets such a name through a symbolic link.
extras=
link_extra() {
    file=$(existing_file EXTRA "$1")
    case $file in
    *.c) ending=c ;;
    *.cpp | *.cc | *.cxx) ending=cpp ;;
    *) die "EXTRA names '$1', which does not end in .c or .cpp" ;;
    esac
    stem=$(printf '%s' "${file##*/}" | sed 's/\.[a-z]*$//' | tr -c 'A-Za-z0-9_+-' _)
    while [ -e "$BUILD/bench/extra/$stem.home" ]; do stem=$stem+; done
    ln -s "$file" "$BUILD/bench/extra/$stem.$ending"
    printf '%s\n' "${file%/*}" >"$BUILD/bench/extra/$stem.home"
    extras="$extras $stem"
}
rm -rf "$BUILD/bench/extra"
mkdir -p "$BUILD/bench/extra"
if [ -f "$(home_expanded "$EXTRA")" ]; then
    link_extra "$EXTRA"
else
    for path in $(items_of "$EXTRA"); do link_extra "$path"; done
fi

# Usage: containers_in SETTING LIST     A name may have its directory and its ending.
# columns_kernel is another name for columns.
containers_in() {
    among "$1" "$(items_of "$2" | sed 's|.*/||; s/\.c$//; s/\.cpp$//' |
        awk '{ print tolower($0) == "columns_kernel" ? "columns" : $0 }')" "$(items_of "$containers $extras")"
}
studied='chunk static_chunk linked_list linked_list_bitmap double_linked_list unordered_linked_list reordering'
# These run only when they are named, to keep `make charts` short. A file that a user adds always runs.
on_request='alive_flags columns columns_avx2 cxx_pool cxx_pool_erase_if cxx_swarm cxx_swarm_tiles cxx_tiles
    intrusive_list runtime runtime_tiles slot_map swarm_growing tiles_compacting tiles_no_dispatch'
BRIEFLY=
if [ "$CONTAINERS" = all ] && ! printf '%s\n' "$containers" | grep -qx all; then
    names=$containers CONTAINERS=
elif [ -n "$CONTAINERS" ]; then
    names=$(containers_in CONTAINERS "$CONTAINERS packed_array")
elif [ "$program" = sweeps ]; then
    names=$(containers_in SWEPT "$SWEPT")
else
    [ -z "$PARTICLE" ] || on_request="$on_request $studied packed_columns hand_packed_tiles hand_birth_tiles"
    names=$(printf '%s\n' "$containers" | grep -vxF "$(items_of "$on_request")" || :)
    [ -n "$WORKLOADS" ] || BRIEFLY=$(printf 'containers/%s ' $studied)
fi
TIMED=
for name in $(items_of "$names"); do
    if printf '%s\n' "$containers" | grep -qxF -- "$name"; then TIMED="$TIMED containers/$name"; fi
done
for name in $extras; do TIMED="$TIMED extra/$name"; done

if [ -n "$PARTICLE" ]; then
    [ -z "$WORKLOADS" ] || [ "$WORKLOADS" = custom ] ||
        die 'PARTICLE has a workload of its own; leave WORKLOADS out, and shape it with CAPACITY, BATCH, PERIOD and FRAMES'
    PARTICLE=$(existing_file PARTICLE "$PARTICLE")
    CAPACITY=$(whole_number CAPACITY "${CAPACITY:-100000}" 100000000)
    WORKLOADS=custom
elif [ "$program" = pxs ]; then
    [ -z "$CAPACITY" ] || die 'CAPACITY needs PARTICLE, since the other workloads have capacities of their own'
    workloads='high low burst large game explosions'
    # These two have rows of their own, which CONTAINERS cannot pick.
    others='pools birth'
    [ -n "$CONTAINERS" ] || workloads="$workloads $others"
    WORKLOADS=$(among WORKLOADS "${WORKLOADS:-$workloads}" "$(items_of "$workloads $others steady short tail million")")
    WORKLOADS=$(one_line "$WORKLOADS")
fi
export TIMED BRIEFLY WORKLOADS PARTICLE CAPACITY
