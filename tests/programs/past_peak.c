/* clear and copy follow the count, and not the most that a swarm once held. The allocator maps each
 * block afresh, so that a test can forbid every page and count those that are then touched. */
#define _GNU_SOURCE
#include <assert.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PEAK = 1 << 19, FEW = 100, MOST_PAGES = 24 };

static struct {
    void *memory;
    size_t size;
} blocks[400];
static size_t block_count, page_size;
static volatile sig_atomic_t pages_touched;

static void *map_block(size_t size) {
    void *const memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert(memory != MAP_FAILED && block_count < sizeof blocks / sizeof *blocks);
    blocks[block_count].memory = memory, blocks[block_count++].size = size;
    return memory;
}

static void unmap_block(void *memory, size_t size) {
    for (size_t i = 0; i < block_count; i++)
        if (blocks[i].memory == memory) blocks[i] = blocks[--block_count];
    munmap(memory, size);
}

#define SPARR_ALLOC(size, align) map_block(size)
#define SPARR_FREE(memory, size, align) unmap_block(memory, size)
#include "sparsearray.h"

static void protect_all(int access) {
    for (size_t i = 0; i < block_count; i++) mprotect(blocks[i].memory, blocks[i].size, access);
}

static void on_touch(int number, siginfo_t *info, void *unused) {
    char *const page = (char *)info->si_addr - (uintptr_t)info->si_addr % page_size;
    (void)unused, pages_touched++;
    if (mprotect(page, page_size, PROT_READ | PROT_WRITE) != 0) signal(number, SIG_DFL);
}

static void start_counting(void) {
    pages_touched = 0;
    protect_all(PROT_NONE);
}

static int failures;

static void expect_few_pages(const char *kind, const char *call) {
    protect_all(PROT_READ | PROT_WRITE);
    if (pages_touched <= MOST_PAGES) return;
    printf("%s: %s touched %d pages\n", kind, call, (int)pages_touched);
    failures++;
}

#define CHEAP(name, call) (start_counting(), (void)(call), expect_few_pages(#name, #call))

static inline bool is_late(int32_t *number, const void *ctx) { return (void)ctx, *number >= FEW; }

/* In packed and birth order, the indices that deletes leave spare are part of what a copy must take
 * over. So there a source is cheap only once it has been cleared. */
#define DEFINE_TEST(name, kind, is_stable)                                                   \
    SPARR_SWARM(name, int32_t, kind);                                                        \
    SPARR_UPDATE(name##_cull, name, void, is_late);                                          \
    static void fill_##name(name *a, int32_t count) {                                        \
        for (int32_t i = 0; i < count; i++) name##_add(a, i);                                \
    }                                                                                        \
    static void try_##name(void) {                                                           \
        static name large, small;                                                            \
        fill_##name(&large, PEAK), fill_##name(&small, FEW);                                 \
        name##_cull(&large, NULL);                                                           \
        if (is_stable) CHEAP(name, name##_copy(&small, &large));                             \
        CHEAP(name, name##_clear(&large));                                                   \
        CHEAP(name, name##_copy(&large, &small));                                            \
        name##_cull_mark(&large, NULL, 0, 1);                                                \
        CHEAP(name, name##_clear(&large));                                                   \
        fill_##name(&large, FEW);                                                            \
        CHEAP(name, name##_copy(&small, &large));                                            \
        assert(name##_count(&small) == FEW && name##_check(&small) && name##_check(&large)); \
        name##_free(&large), name##_free(&small);                                            \
    }                                                                                        \
    struct name

DEFINE_TEST(packed_rows, SPARR_PACKED_ROWS, false);
DEFINE_TEST(birth_tiles, SPARR_BIRTH_TILES, false);
DEFINE_TEST(stable_rows, SPARR_STABLE_ROWS, true);

int main(void) {
    const struct sigaction action = {.sa_sigaction = on_touch, .sa_flags = SA_SIGINFO};
    page_size = (size_t)sysconf(_SC_PAGESIZE);
    sigaction(SIGSEGV, &action, NULL);
    try_packed_rows(), try_birth_tiles(), try_stable_rows();
    return failures != 0;
}
