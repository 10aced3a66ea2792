/* The limit for a swarm of tiles: the same ids and the same order, written by hand for one particle
 * and one capacity. The including file defines BIRTH as true or false. Holes run whatever they
 * hold, which a library must not do to a kernel that it does not know.
 *
 * In birth order an id stays in its slot, and its particle's lane is the number of live slots
 * before it in the tile. The tiles are merged when half their slots are holes. */
#include "hand_kernels.h"

enum { CELLS = sizeof(particle) / 4, TILES = (BIRTH ? 2 : 1) * CAPACITY / 64 + 1 };

typedef struct {
    uint32_t cells[TILES][CELLS][64] __attribute__((aligned(64)));
    uint64_t ids[TILES * 64], adds;
    uint64_t live[BIRTH ? TILES : 1];
    uint32_t slot_of[CAPACITY], spare[CAPACITY]; /* [count, indices) of `spare` is a stack */
    uint8_t lanes[BIRTH ? TILES : 1];
    size_t count, indices, end; /* `end` is the slot of the next add in birth order */
} pool;

static inline uint32_t index_of(uint64_t id) {
    return (uint32_t)(id >> 5) & ((1U << (id & 31)) - 1);
}
static inline size_t end_of(const pool *a) { return BIRTH ? a->end : a->count; }
static inline size_t lanes_in(const pool *a, size_t tile) {
    return BIRTH ? a->lanes[tile] : a->count - 64 * tile < 64 ? a->count - 64 * tile : 64;
}

static inline bool pool_add(pool *a, particle p) {
    if (a->count == CAPACITY) return false;
    const size_t slot = end_of(a), tile = slot / 64, lane = BIRTH ? a->lanes[tile]++ : slot % 64;
    const size_t index = a->count == a->indices ? a->indices++ : a->spare[a->count];
    const uint64_t width = 64 - (uint64_t)__builtin_clzll(index | 63);
    uint32_t cells[CELLS];
    memcpy(cells, &p, sizeof p);
#pragma GCC unroll 8
    for (size_t k = 0; k < CELLS; k++) a->cells[tile][k][lane] = cells[k];
    a->ids[slot] = (a->adds++ << width | index) << 5 | width;
    a->slot_of[index] = (uint32_t)slot;
    a->count++;
    if (BIRTH) a->live[tile] |= UINT64_C(1) << slot % 64, a->end++;
    return true;
}

/* Gives the lanes that die. */
AVX2 uint64_t step_tile(uint32_t *tile, size_t lanes) {
    uint64_t dead = 0;
    for (size_t lane = 0; lane < lanes; lane += 8)
        dead |= (uint64_t)step_eight(tile + lane) << lane;
    return _bzhi_u64(dead, (uint32_t)lanes);
}

/* It goes from the last tile down, and deletes while a tile is in the cache. */
AVX2 void update_packed(pool *a) {
    size_t last = a->count;
    for (size_t tile = (last + 63) / 64; tile--;) {
        for (uint64_t dead = step_tile(a->cells[tile][0], lanes_in(a, tile)); dead;) {
            const size_t lane = 63 - _lzcnt_u64(dead), slot = 64 * tile + lane;
            dead = _bzhi_u64(dead, (uint32_t)lane);
            a->spare[--last] = index_of(a->ids[slot]);
            a->slot_of[index_of(a->ids[slot] = a->ids[last])] = (uint32_t)slot;
#pragma GCC unroll 8
            for (size_t k = 0; k < CELLS; k++)
                a->cells[tile][k][lane] = a->cells[last / 64][k][last % 64];
        }
    }
    a->count = last;
}

/* For each mask of eight lanes, the lanes that it has. */
static uint32_t lanes_of[256][8] __attribute__((aligned(32)));
BEFORE_MAIN void list_lanes(void) {
    for (uint32_t mask = 0; mask < 256; mask++)
        for (uint32_t rest = mask, i = 0; rest; rest &= rest - 1)
            lanes_of[mask][i++] = (uint32_t)__builtin_ctz(rest);
}

AVX2 void close_gaps(uint32_t (*tile)[64], size_t lanes, uint64_t dead) {
    for (size_t from = _tzcnt_u64(dead) / 8 * 8, to = from; from < lanes; from += 8) {
        const uint32_t kept = ~dead >> from & 255;
        const __m256i order = *(const __m256i *)lanes_of[kept];
#pragma GCC unroll 8
        for (size_t k = 0; k < CELLS; k++)
            _mm256_storeu_si256(
                (__m256i *)&tile[k][to],
                _mm256_permutevar8x32_epi32(*(const __m256i *)&tile[k][from], order));
        to += (size_t)_mm_popcnt_u32(kept);
    }
}

AVX2 void merge(pool *a) {
    const size_t tiles = (a->end + 63) / 64;
    size_t to = 0;
    for (size_t tile = 0; tile < tiles; tile++) {
        const size_t lanes = a->lanes[tile], room = 64 - to % 64,
                     fitting = lanes < room ? lanes : room;
        for (size_t k = 0; k < CELLS; k++) {
            memmove(&a->cells[to / 64][k][to % 64], a->cells[tile][k], 4 * fitting);
            if (lanes > room)
                memmove(a->cells[to / 64 + 1][k], &a->cells[tile][k][room], 4 * (lanes - room));
        }
        for (uint64_t rest = a->live[tile]; rest; rest &= rest - 1, to++)
            a->slot_of[index_of(a->ids[to] = a->ids[64 * tile + _tzcnt_u64(rest)])] = (uint32_t)to;
    }
    a->end = to;
    for (size_t tile = 0; tile < tiles; to -= a->lanes[tile++]) {
        a->lanes[tile] = (uint8_t)(to < 64 ? to : 64);
        a->live[tile] = _bzhi_u64(UINT64_MAX, a->lanes[tile]);
    }
}

AVX2 void update_birth(pool *a) {
    size_t count = a->count;
    for (size_t tile = 0, end = a->end; 64 * tile < end; tile++) {
        const size_t lanes = a->lanes[tile];
        const uint64_t dead = step_tile(a->cells[tile][0], lanes);
        if (!dead) continue;
        uint64_t slots = _pdep_u64(dead, a->live[tile]);
        a->lanes[tile] = (uint8_t)_mm_popcnt_u64(a->live[tile] ^= slots);
        for (; slots; slots &= slots - 1)
            a->spare[--count] = index_of(a->ids[64 * tile + _tzcnt_u64(slots)]);
        close_gaps(a->cells[tile], lanes, dead);
    }
    a->count = count;
    if (a->end > 2 * count) merge(a);
}

/* These two leave AVX's registers clean, which GCC 12 may not do. */
AVX2 __attribute__((flatten)) void pool_update(pool *a) {
    if (BIRTH)
        update_birth(a);
    else
        update_packed(a);
    _mm256_zeroupper();
}

/* It may write up to seven vertices too many. */
AVX2 __attribute__((flatten)) size_t pool_draw(const pool *a, vertex *out) {
    for (size_t tile = 0, end = end_of(a); 64 * tile < end; tile++) {
        const size_t lanes = lanes_in(a, tile);
        for (size_t lane = 0; lane < lanes; lane += 8)
            draw_eight(out + lane, a->cells[tile][0] + lane);
        out += lanes;
    }
    _mm256_zeroupper();
    return a->count;
}
