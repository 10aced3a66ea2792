/* UnorderedLinkedListSA. Its slots are the two lists of links.h, each pushed at its front. A take
 * is O(1). A release walks the list of live slots to find the link to its own, which is O(count). A
 * loop runs from the newest item to the oldest, and so never meets one that its body added. */
#pragma once

#include "../slots/last_delete.h"
#include "links.h"

typedef struct {
    sparr_links_head_ *head;
    size_t capacity;
    sparr_links_ links;
    sparr_last_delete_ *last_delete;
} sparr_unordered_;

SPARR_INLINE_ sparr_unordered_ sparr_unordered_of_(sparr_links_ links,
                                                   sparr_last_delete_ *last_delete) {
    const sparr_unordered_ v = {links.head, links.capacity, links, last_delete};
    return v;
}

SPARR_INLINE_ size_t sparr_unordered_take_(sparr_unordered_ v) {
    const size_t slot = sparr_links_first_hole_(v.links);
    if (slot != SPARR_NONE) sparr_links_move_(v.links, slot, true, SPARR_NONE, SPARR_NONE);
    return slot;
}

SPARR_INLINE_ size_t sparr_unordered_take_more_(sparr_unordered_ v, size_t from, size_t max) {
    const size_t count = sparr_links_take_fresh_(v.links, from, max);
    if (count == 0) return 0;
    sparr_links_count_up_(v.links.next + from, count, from - 1);
    sparr_links_join_(v.links, true, SPARR_NONE, from + count - 1);
    return count;
}

SPARR_INLINE_ size_t sparr_unordered_release_(sparr_unordered_ v, size_t slot) {
    size_t before = 0;
    for (size_t link = (size_t)v.head->first[true]; link != slot + 1;
         link = (size_t)v.links.next[link - 1])
        before = link;
    sparr_links_move_(v.links, slot, false, before - 1, SPARR_NONE);
    sparr_last_delete_record_(v.last_delete, slot);
    return slot;
}

#define sparr_unordered_live_(v, slot) sparr_links_live_((v).links, slot)
#define sparr_unordered_next_(v, slot) sparr_links_next_((v).links, slot)
#define sparr_unordered_edge_(v, slot) sparr_links_edge_((v).links, slot)
#define sparr_unordered_check_(v) sparr_links_check_((v).links, false)

SPARR_INLINE_ void sparr_unordered_clear_(sparr_unordered_ v) {
    sparr_last_delete_record_(v.last_delete, SPARR_NONE);
    sparr_links_clear_(v.links);
}

SPARR_INLINE_ bool sparr_unordered_copy_(sparr_unordered_ dst, sparr_unordered_ src) {
    sparr_last_delete_record_(dst.last_delete, SPARR_NONE);
    return sparr_links_copy_(dst.links, src.links);
}

typedef struct {
    size_t slot;
    size_t following; /* the next link, read before the body can delete the slot that holds it */
    uint64_t seen;    /* the number of the last delete that the loop knows of */
} sparr_unordered_cursor_;

SPARR_INLINE_ bool sparr_unordered_step_(const sparr_unordered_ *v, sparr_unordered_cursor_ *c) {
    if (!SPARR_LIKELY_(v->last_delete->number == c->seen) &&
        !sparr_last_delete_accept_(v->last_delete, &c->seen, c->slot))
        return false;
    if (!SPARR_LIKELY_(c->following)) return false;
    c->slot = c->following - 1;
    c->following = (size_t)v->links.next[c->slot];
    return true;
}

SPARR_INLINE_ bool sparr_unordered_begin_(const sparr_unordered_ *v, sparr_unordered_cursor_ *c) {
    const sparr_unordered_cursor_ start = {SPARR_NONE, (size_t)v->head->first[true],
                                           v->last_delete->number};
    *c = start;
    return sparr_unordered_step_(v, c);
}

SPARR_ADAPT_(sparr_unordered_)

/* Used like SPARR_BITMAP, but new takes the hole that was freed last. */
#define SPARR_UNORDERED_LINKED_LIST(name, T, N)                                             \
    SPARR_BEGIN_(name, T);                                                                  \
    SPARR_CAPACITY_(name, N);                                                               \
    struct name {                                                                           \
        sparr_links_head_ head_;                                                            \
        sparr_last_delete_ last_delete_;                                                    \
        uint8_t flags_[name##_capacity_];                                                   \
        uint32_t links_[name##_capacity_];                                                  \
        name##_item items_[name##_capacity_];                                               \
    };                                                                                      \
    SPARR_STUDY_PARTS_(                                                                     \
        name, sparr_unordered_,                                                             \
        sparr_unordered_of_(sparr_links_of_(&a_->head_, name##_capacity_, a_->links_, NULL, \
                                            a_->flags_, false, false),                      \
                            &a_->last_delete_),                                             \
        slot)                                                                               \
    SPARR_UNORDERED_ROWS_(name, sparr_unordered_)                                           \
    SPARR_END_(name)
