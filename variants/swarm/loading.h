/* Loading an image. That lists every index with its place in the list, so all of it can be checked
 * before anything is allocated or changed, and its size bounds the memory that it asks for. */
#pragma once

#include "image.h"

typedef struct {
    const unsigned char *list, *items;
    size_t count, indices, loans, item_size;
    uint64_t adds;
} sparr_image_;

/* The id or the spare index in a place of the list. */
SPARR_INLINE_ uint64_t sparr_image_entry_(const sparr_image_ *image, size_t place) {
    return sparr_load64_(image->list + 8 * place);
}

SPARR_INLINE_ uint64_t sparr_image_place_(const sparr_image_ *image, size_t link) {
    return sparr_load32_(image->list + 8 * image->indices + 4 * link);
}

SPARR_INLINE_ uint64_t sparr_image_index_(const sparr_image_ *image, size_t place) {
    const uint64_t entry = sparr_image_entry_(image, place);
    return place < image->count ? sparr_index_of_(entry) : entry;
}

SPARR_INLINE_ size_t sparr_image_slot_(const sparr_image_ *image, const sparr_kind_ *k,
                                       size_t place) {
    return k->order == SPARR_STABLE_ ? (size_t)sparr_image_index_(image, place) : place;
}

/* Counts the loans, and says whether save could have written the list. No two links then lead to
 * one index, and so each place has its link. In stable order the slots rise, and the last is live.
 */
SPARR_FN_ bool sparr_image_check_list_(sparr_image_ *image, int order) {
    size_t next_item = image->count, next_spare = image->indices;
    uint64_t least_borrower = image->indices;
    for (size_t link = image->indices; link--;) {
        if (sparr_image_place_(image, link) >= image->indices) return false;
        const size_t place = (size_t)sparr_image_place_(image, link);
        const uint64_t index = sparr_image_index_(image, place);
        const bool live = place < image->count;
        if (live && (sparr_image_entry_(image, place) ^ sparr_make_id_(0, (size_t)index)) & 31)
            return false;
        if (order == SPARR_STABLE_ &&
            (place != (live ? --next_item : --next_spare) || next_item == image->count))
            return false;
        if (index == link) continue;
        if (order == SPARR_STABLE_ || !live || index < least_borrower ||
            index >= SPARR_MAX_CAPACITY_)
            return false;
        least_borrower = index + 1;
        image->loans = sparr_max_(image->loans, link + 1);
    }
    return true;
}

/* Gives false unless the bytes are a whole image of that order. */
SPARR_FN_ bool sparr_image_open_(sparr_image_ *image, int order, const void *from, size_t size) {
    const unsigned char *const bytes = (const unsigned char *)from;
    if (!bytes || size < sparr_image_size_(0, 0, 0) || SPARR_MEMCMP_(bytes, "SPRSWARM", 8) != 0 ||
        sparr_load32_(bytes + SPARR_AT_ORDER_) != (uint64_t)order)
        return false;
    const uint64_t item_size = sparr_load64_(bytes + SPARR_AT_ITEM_SIZE_),
                   count = sparr_load32_(bytes + SPARR_AT_COUNT_),
                   indices = sparr_load32_(bytes + SPARR_AT_INDICES_);
    if (item_size == 0 || item_size > UINT32_MAX || count > indices ||
        indices > SPARR_MAX_CAPACITY_ || size != sparr_image_size_(item_size, count, indices) ||
        sparr_load64_(bytes + size - 8) != sparr_hash_item_(bytes, size - 8, 0))
        return false;
    image->count = (size_t)count, image->indices = (size_t)indices, image->loans = 0;
    image->item_size = (size_t)item_size, image->adds = sparr_load64_(bytes + SPARR_AT_ADDS_);
    image->list = bytes + SPARR_AT_LIST_, image->items = image->list + 12 * image->indices;
    return sparr_image_check_list_(image, order) &&
           sparr_load32_(bytes + SPARR_AT_VERSION_) == (image->loans ? 2 : 1);
}

/* Gives a swarm all of an image but its items' bytes. False, and no change, if there is no room. */
SPARR_INLINE_ bool sparr_swarm_load_ids_(sparr_swarm_ *s, const sparr_kind_ *k,
                                         const sparr_image_ *image) {
    if (!sparr_swarm_make_way_(s, k, image->indices, image->loans, image->adds)) return false;
    for (size_t link = image->loans; link--;)
        sparr_swarm_lend_(
            s, k->order, link,
            (size_t)sparr_image_index_(image, (size_t)sparr_image_place_(image, link)));
    for (size_t place = 0; place < image->count; place++) {
        const size_t slot = sparr_image_slot_(image, k, place);
        sparr_swarm_occupy_(s, k, slot, 1);
        sparr_swarm_rename_(s, k, slot, sparr_image_entry_(image, place));
    }
    for (size_t place = image->count; place < s->indices; place++)
        sparr_swarm_set_spare_(s, k, place, (size_t)sparr_image_entry_(image, place));
    return true;
}

SPARR_INLINE_ bool sparr_swarm_load_(sparr_swarm_ *s, const sparr_kind_ *k, const void *from,
                                     size_t size) {
    sparr_image_ image;
    if (!sparr_image_open_(&image, k->order, from, size) || image.item_size != k->size ||
        !sparr_swarm_may_take_(s, image.count) || !sparr_swarm_load_ids_(s, k, &image))
        return false;
    for (size_t place = 0; place < image.count; place++)
        sparr_swarm_write_(s, k, sparr_image_slot_(&image, k, place), 1,
                           image.items + place * k->size);
    return true;
}

/* The user's function for load_with, behind one that knows its type, and a room for its item. */
typedef struct {
    bool (*call)(void *item, const void *old, size_t old_size, void *typed);
    void *typed, *room;
} sparr_conversion_;

/* Converts each item, and stores it in its slot of `to` unless that is NULL. The function gets an
 * aligned copy of an old item that is not bulky. It finds `s` without memory, and in a pass. */
SPARR_INLINE_ bool sparr_swarm_convert_(sparr_swarm_ *s, const sparr_kind_ *k, sparr_swarm_ *to,
                                        const sparr_image_ *image, sparr_conversion_ how) {
    SPARR_LINE_ALIGNED_ uint64_t aligned[SPARR_MOST_IN_CELLS_ / 8];
    const sparr_swarm_ was = *s;
    bool done = true;
    SPARR_MEMSET_(s, 0, sizeof *s);
    s->arena = 1, s->pass = SPARR_READING_;
    for (size_t place = 0; done && place < image->count; place++) {
        const void *old = image->items + place * image->item_size;
        if (image->item_size <= sizeof aligned) old = SPARR_MEMCPY_(aligned, old, image->item_size);
        SPARR_MEMSET_(how.room, 0, k->size);
        SPARR_ON_THROW_(done = how.call(how.room, old, image->item_size, how.typed), *s = was);
        if (!to) continue;
        sparr_swarm_poison_(to, k, sparr_image_slot_(image, k, place), 1, false);
        sparr_swarm_write_(to, k, sparr_image_slot_(image, k, place), 1, how.room);
    }
    *s = was;
    return done;
}

/* The old items must outlast the last conversion, so the new ones go to new memory. The user's own
 * memory has no room for both, and there a trial comes first. */
SPARR_INLINE_ bool sparr_swarm_load_with_(sparr_swarm_ *s, const sparr_kind_ *k, const void *from,
                                          size_t size, sparr_conversion_ how) {
    sparr_image_ image;
    if (!sparr_image_open_(&image, k->order, from, size) || !sparr_swarm_may_take_(s, image.count))
        return false;
    const bool fits = image.indices <= s->capacity && image.loans <= s->loan_room;
    if (s->arena && !fits) return false;
    if (s->arena && s->head.count) {
        if (!sparr_swarm_convert_(s, k, NULL, &image, how)) return false;
        sparr_swarm_clear_(s, k);
    }
    const bool moves = !fits || s->head.count;
    sparr_swarm_ to = *s;
    bool done;
    if (moves &&
        !sparr_swarm_afresh_(s, k, &to, sparr_max_(image.indices, s->capacity), image.loans))
        return false;
    SPARR_ON_THROW_(done = sparr_swarm_convert_(s, k, &to, &image, how),
                    if (moves) sparr_swarm_give_back_(s, k, &to, 0));
    if (moves) sparr_swarm_give_back_(s, k, done ? s : &to, 0);
    if (done) *s = to;
    return done && sparr_swarm_load_ids_(s, k, &image);
}
