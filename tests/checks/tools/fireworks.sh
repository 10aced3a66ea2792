# The example that needs SDL2.

# SDL's dummy driver gives it a window that no one sees.
the_fireworks_fill_the_sky_without_a_display() {
    make -s fireworks BUILD="$tmp" CFLAGS="$STRICT"
    export SDL_VIDEODRIVER=dummy
    "$tmp/examples/fireworks" 1 "$tmp/dark.bmp"
    said=$("$tmp/examples/fireworks" 300 "$tmp/lit.bmp")
    set -- $said
    [ "$1" -gt 200000 ] || fail "there were only $1 sparks"
    [ "$(cmp -l "$tmp/dark.bmp" "$tmp/lit.bmp" | wc -l)" -gt 200000 ] || fail 'the sky is dark'
    refused 'whole number' "$tmp/examples/fireworks" ten
    refused 'fireworks: ' "$tmp/examples/fireworks" 1 "$tmp/missing/sky.bmp"
    refused libsdl2-dev env PKG_CONFIG_LIBDIR="$tmp" PKG_CONFIG_PATH= make -s fireworks BUILD="$tmp/other"
}

the_released_fireworks_still_run() {
    gcc -std=c99 -O2 -I. "tests/data/programs-$1/fireworks.c" $(pkg-config --cflags --libs sdl2) -lm -o "$tmp/fireworks"
    said=$(SDL_VIDEODRIVER=dummy "$tmp/fireworks" 200)
    set -- $said
    [ "$1" -gt 100000 ] || fail "there were only $1 sparks"
}

check the_released_fireworks_still_run 0.3.0
check the_fireworks_fill_the_sky_without_a_display
