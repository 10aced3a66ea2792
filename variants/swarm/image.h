/* The image of a swarm, which docs/formats.md defines, and how save writes it. */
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

SPARR_INLINE_ uint64_t sparr_image_size_(uint64_t item_size, uint64_t count, uint64_t indices) {
    return SPARR_AT_LIST_ + 12 * indices + count * item_size + 8;
}

SPARR_INLINE_ void sparr_image_list_(unsigned char *list, size_t indices, size_t place,
                                     uint64_t entry, size_t index) {
    sparr_store_bytes_(list + 8 * place, entry, 8);
    sparr_store_bytes_(list + 8 * indices + 4 * index, place, 4);
}

SPARR_INLINE_ size_t sparr_swarm_save_(const sparr_swarm_ *s, const sparr_kind_ *k, void *out,
                                       size_t max, void *room) {
    const size_t count = s->head.count, indices = sparr_swarm_indices_(s, k),
                 size = (size_t)sparr_image_size_(k->size, count, indices);
    if (size > max || !out) return size;
    unsigned char *const image = (unsigned char *)out, *const list = image + SPARR_AT_LIST_;
    sparr_swarm_settle_(s, k);
    SPARR_MEMCPY_(image, "SPRSWARM", 8);
    sparr_store_bytes_(image + SPARR_AT_VERSION_, 1, 4);
    sparr_store_bytes_(image + SPARR_AT_ORDER_, (uint64_t)k->order, 4);
    sparr_store_bytes_(image + SPARR_AT_ITEM_SIZE_, k->size, 8);
    sparr_store_bytes_(image + SPARR_AT_ADDS_, s->adds, 8);
    sparr_store_bytes_(image + SPARR_AT_COUNT_, count, 4);
    sparr_store_bytes_(image + SPARR_AT_INDICES_, indices, 4);

    size_t place = 0;
    SPARR_EACH_RUN_(s, k, run) {
        for (size_t slot = run.first; slot < run.end; slot++, place++) {
            const uint64_t id = *sparr_swarm_id_(s, slot);
            const size_t link = sparr_swarm_link_(s, k, id);
            if (link != sparr_index_of_(id)) image[SPARR_AT_VERSION_] = 2;
            sparr_image_list_(list, indices, place, id, link);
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
