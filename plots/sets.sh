# Part of draw.sh: the charts of the set $1, a line each.

# A table may also have these workloads, which are only printed.
printed='resident trim alpha_byte alpha_shift arrays bounce bounce_sign cold doubles fixed_point ramp root seeded types types_as_data'
check_names "$printed $(awk '$1 == "chart" { printf "%s ", $4 }' "$top/plots/sets.sh")"

update='nanoseconds per update'
frame='nanoseconds per update and draw'
live='{live} of {capacity} slots live on average'
multiple="time, as a multiple of the packed array's"
case $1 in
charts)
    chart bars pxs high,low,burst 'The PXS benchmark: {capacity} slots for particles of {bytes} bytes' "$multiple" value=ratio memory=burst as_text=1 \
        heads='High load: {live} slots live on average;Low load: {live} slots live on average;Memory overhead: beyond {items} bytes of items' \
        crowd=12 without='^(TileSA|EnTT .*|packed columns|.* by hand|.* delete_if|swarm (birth .*|packed rows|stable tiles))$'
    chart bars summary high,low,burst,large,game,explosions,steady,short,tail,million,custom 'Time against a packed array' "$multiple" value=ratio groups=1
    chart bars high high "High load: $live" "$update"
    chart bars high-fast high "High load, without the unordered list: $live" "$update" without=Unordered shorter=1
    chart bars low low "Low load: $live" "$update"
    chart bars memory burst 'Memory overhead: beyond the {items} bytes of {capacity} particles' bytes value=overhead
    chart bars burst burst "Bursts that thin out to scattered holes: $live" "$update"
    chart bars large large "Large pool: $live" "$update"
    chart bars game game "Game, with floats and a draw pass: $live" "$frame"
    chart bars explosions explosions "Explosions that refill the pool once a lifetime: $live" "$frame"
    chart bars steady steady "A steady stream with random lifetimes: $live" "$frame"
    chart bars short short "Short lives: $live" "$frame"
    chart bars tail tail "Explosions of which a few particles linger: $live" "$frame"
    chart bars million million "A steady stream in a large pool: $live" "$frame"
    chart bars pools pools 'The game workload in many small pools' "$frame"
    chart bars birth birth "The game workload, drawn oldest first: $live" "$frame"
    chart bars custom custom "Custom particle: {bytes} bytes, $live" "$update"
    ;;
sweeps)
    chart lines occupancy occupancy 'Scattered holes: {capacity} slots' "$update" across='live slots (%)' spaced=1
    chart lines capacity capacity 'A full pool, by capacity' "$update" across=capacity
    chart lines item-size item-size 'A full pool, by item size: {capacity} slots' "$update" across='bytes an item' base=2
    chart lines round-capacity round-capacity 'Twelve floats, at powers of two and beside them' "$update" across=slots spaced=1
    chart lines new new 'One new into a nearly full array' 'nanoseconds per new' across=capacity
    chart lines delete delete 'One delete from a nearly full array' 'nanoseconds per delete' across=capacity
    ;;
questions)
    chart bars scan high "One bit scan an item: $live" "$update" without='[Ll]ist'
    chart bars locality high "Memory order against the cost of delete: $live" "$update" without=scan
    ;;
costs)
    chart bars threads large "Two threads against one: $live" "$update"
    chart lines threads-by-size threads 'Two threads against one, in a full pool of twelve floats' "$update" across=slots spaced=1
    chart bars bulk bulk 'Bulk work on a million dense items' 'nanoseconds per item' at=1000000
    chart bars swarm spawn,emitters,tiny,growth 'A swarm against a packed array, and its slowest add against a vector' "time, as a multiple of the baseline's" value=ratio
    chart bars engine bounds,depth 'A bounding box, and a frame that is drawn by depth' "$multiple" value=ratio
    chart bars hive insert-growing,insert-holes,erase-loop,erase-kept,erase-if,erase-range 'Inserting and erasing, against plf::colony' "time, as a multiple of the colony's" value=ratio
    chart bars hive-loops forwards-full,forwards-half,backwards-full,backwards-half 'Loops over iterators, against plf::colony' "time, as a multiple of the colony's" value=ratio
    chart bars swirl swirl 'Two threads against one, through f_mark and f_part' "$frame"
    chart bars sort sort 'Sorting particles by depth' 'nanoseconds per item'
    chart lines load load 'Loading in a random order' 'nanoseconds per item' across=items base=2
    chart bars compile compile 'Compiling swarms with three kernels each, against packed arrays' "CPU time, as a multiple of the packed array's" value=ratio
    ;;
kernels)
    chart lines vectorised vectors 'A kernel that vectorises' "$update" across='live slots (%)' spaced=1
    chart lines scalar sine 'A kernel that stays scalar' "$update" across='live slots (%)' spaced=1
    chart bars effects ramps,emitter,curves,sand,bullets 'Whole frames of five effects' "$multiple" value=ratio
    chart bars idioms idioms 'Idioms on packed tiles: {capacity} items' "$multiple" value=ratio without=^packed
    ;;
study)
    published=$top/bench/study.tsv
    chart bars figure-1 high 'Figure 1, high load: {frames} frames' seconds value=seconds
    chart bars figure-2 high 'Figure 2, high load without the unordered list: {frames} frames' seconds value=seconds without=Unordered
    chart bars figure-3 low 'Figure 3, low load: {frames} frames' seconds value=seconds
    chart bars figure-4 high 'Figure 4, memory' "memory, as a multiple of a plain array's" value=bytes without=^ChunkSA
    ;;
*) die "there is no set of charts named '$1'; try charts, sweeps, questions, costs, kernels or study" ;;
esac
