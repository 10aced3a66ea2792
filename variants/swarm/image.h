/* The image that save writes and load reads, which docs/formats.md defines. It lists every index
 * with its place in the list, so that load can check all of it before it allocates or changes
 * anything, and so that its size bounds the memory that it asks for. */
#pragma once

#include "bulk.h"

/* The offsets of the header's members. */
enum {
    SPARR_AT_VERSION_ = 8,
    SPARR_AT_ORDER_ = 12,
    SPARR_AT_ITEM_SIZE_ = 16,
    SPARR_AT_ADDS_ = 24,
    SPARR_AT_COUNT_ = 32,
    SPARR_AT_INDICES_ = 36,
    SPARR_AT_LIST_ = 40
};

SPARR_INLINE_ void sparr_store_bytes_(unsigned char *bytes, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(number >> 8 * i);
}

SPARR_INLINE_ uint64_t sparr_load64_(const unsigned char *bytes) {
    return sparr_load32_(bytes) | sparr_load32_(bytes + 4) << 32;
}

/* The bytes before SPARR_AT_ADDS_, which all images of one order and item size share. */
SPARR_FN_ void sparr_image_start_(unsigned char *image, const sparr_kind_ *k) {
    SPARR_MEMCPY_(image, "SPRSWARM", 8);
    sparr_store_bytes_(image + SPARR_AT_VERSION_, 1, 4);
    sparr_store_bytes_(image + SPARR_AT_ORDER_, (uint64_t)k->order, 4);
    sparr_store_bytes_(image + SPARR_AT_ITEM_SIZE_, k->size, 8);
}

SPARR_INLINE_ uint64_t sparr_image_size_(const sparr_kind_ *k, uint64_t count, uint64_t indices) {
    return SPARR_AT_LIST_ + 12 * indices + count * k->size + 8;
}

SPARR_INLINE_ void sparr_image_list_(unsigned char *list, size_t indices, size_t place,
                                     uint64_t entry, size_t index) {
    sparr_store_bytes_(list + 8 * place, entry, 8);
    sparr_store_bytes_(list + 8 * indices + 4 * index, place, 4);
}

SPARR_INLINE_ size_t sparr_swarm_save_(const sparr_swarm_ *s, const sparr_kind_ *k, void *out,
                                       size_t max, void *room) {
    const size_t count = s->head.count, indices = sparr_swarm_indices_(s, k),
                 size = (size_t)sparr_image_size_(k, count, indices);
    if (size > max || !out) return size;
    unsigned char *const image = (unsigned char *)out, *const list = image + SPARR_AT_LIST_;
    sparr_swarm_settle_(s, k);
    sparr_image_start_(image, k);
    sparr_store_bytes_(image + SPARR_AT_ADDS_, s->adds, 8);
    sparr_store_bytes_(image + SPARR_AT_COUNT_, count, 4);
    sparr_store_bytes_(image + SPARR_AT_INDICES_, indices, 4);

    size_t place = 0;
    SPARR_EACH_RUN_(s, k, run) {
        for (size_t slot = run.first; slot < run.end; slot++, place++) {
            const uint64_t id = *sparr_swarm_id_(s, slot);
            sparr_image_list_(list, indices, place, id, sparr_index_of_(id));
            SPARR_MEMCPY_(list + 12 * indices + place * k->size,
                          sparr_swarm_unpadded_(s, k, slot, room), k->size);
        }
    }
    for (size_t slot = 0; place < indices; slot++) {
        const size_t index = k->order == SPARR_STABLE_ ? slot : sparr_swarm_spare_(s, k, place);
        if (k->order != SPARR_STABLE_ || !sparr_bitmap_live_(sparr_swarm_bitmap_(s), slot))
            sparr_image_list_(list, indices, place++, index, index);
    }
    sparr_store_bytes_(image + size - 8, sparr_hash_item_(image, size - 8, 0), 8);
    return size;
}

/* Whether a list has each index once, and is one that save could have written. */
SPARR_FN_ bool sparr_image_list_is_whole_(const unsigned char *list, const sparr_kind_ *k,
                                          size_t count, size_t indices) {
    uint64_t before = 0;
    for (size_t place = 0; place < indices; place++) {
        const uint64_t entry = sparr_load64_(list + 8 * place),
                       index = place < count ? sparr_index_of_(entry) : entry;
        if (index >= indices || sparr_load32_(list + 8 * indices + 4 * index) != place)
            return false;
        if (place < count && (entry & 31) != (sparr_make_id_(0, (size_t)index) & 31)) return false;
        if (k->order == SPARR_STABLE_ && place != count && index < before) return false;
        if (k->order == SPARR_STABLE_ && place >= count && index == indices - 1) return false;
        before = index;
    }
    return true;
}

SPARR_INLINE_ bool sparr_swarm_load_(sparr_swarm_ *s, const sparr_kind_ *k, const void *from,
                                     size_t size) {
    const unsigned char *const image = (const unsigned char *)from;
    unsigned char start[SPARR_AT_ADDS_];
    sparr_image_start_(start, k);
    if (!image || size < sparr_image_size_(k, 0, 0) ||
        SPARR_MEMCMP_(image, start, sizeof start) != 0)
        return false;
    const uint64_t items = sparr_load32_(image + SPARR_AT_COUNT_),
                   listed = sparr_load32_(image + SPARR_AT_INDICES_);
    if (items > listed || listed > SPARR_MAX_CAPACITY_ ||
        size != sparr_image_size_(k, items, listed) ||
        sparr_load64_(image + size - 8) != sparr_hash_item_(image, size - 8, 0))
        return false;
    const size_t count = (size_t)items, indices = (size_t)listed;
    const unsigned char *const list = image + SPARR_AT_LIST_;
    if (!sparr_image_list_is_whole_(list, k, count, indices) ||
        !sparr_swarm_make_way_(s, k, count, indices, sparr_load64_(image + SPARR_AT_ADDS_)))
        return false;

    for (size_t place = 0; place < count; place++) {
        const uint64_t id = sparr_load64_(list + 8 * place);
        const size_t slot = k->order == SPARR_STABLE_ ? sparr_index_of_(id) : place;
        sparr_swarm_occupy_(s, k, slot, 1);
        sparr_swarm_rename_(s, k, slot, id);
        sparr_swarm_write_(s, k, slot, 1, list + 12 * indices + place * k->size);
    }
    for (size_t place = count; place < s->indices; place++)
        sparr_swarm_set_spare_(s, k, place, (size_t)sparr_load64_(list + 8 * place));
    return true;
}
