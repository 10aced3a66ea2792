/* Rows of 64 KiB on a thread with 128 KiB of stack, which is the default under musl. */
#define _POSIX_C_SOURCE 200809L
#include "sparsearray.h"

#include <pthread.h>

typedef struct {
    char bytes[64 * 1024];
} picture;

#define SPRITE_FIELDS(X) \
    X(int32_t, life)     \
    X(picture, face)
SPARR_COLUMNS(sprites, SPRITE_FIELDS, 128);

static sprites all, saved;
static sprites_item rows[100];
static bool right;

static inline bool age(sprites_item *s, const void *ctx) { return (void)ctx, ++s->life == 2; }
SPARR_UPDATE(age_all, sprites, void, age);

static void *play(void *unused) {
    uint64_t marks[SPARR_MARK_WORDS(128)];
    right = sprites_add_many(&all, rows, 100) == 100 && sprites_copy(&saved, &all) &&
            sprites_hash(&all) == sprites_hash(&saved) && age_all(&all, NULL) == 0 &&
            sprites_mismatch(&all, &saved) == 0 && sprites_pack(&all, rows, 100) == 100;
    age_all_range(&all, 0, 128, NULL, marks);
    right = right && sprites_delete_marked(&all, marks) == 100;
    return unused;
}

int main(void) {
    pthread_attr_t small;
    pthread_t thread;
    /* The guard is wide, so that a large frame cannot step over it. */
    return pthread_attr_init(&small) || pthread_attr_setstacksize(&small, (size_t)128 * 1024) ||
           pthread_attr_setguardsize(&small, (size_t)1024 * 1024) ||
           pthread_create(&thread, &small, play, NULL) || pthread_join(thread, NULL) || !right;
}
