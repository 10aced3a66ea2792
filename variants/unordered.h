/* UnorderedLinkedListSA: the lists of links.h, each pushed at its front. new is O(1); delete walks
 * the used list to find the link to its item, O(count). A loop runs from the newest item to the
 * oldest, wherever they lie in memory, and so never meets one that its body added. */
#ifndef SPARR_UNORDERED_H_
#define SPARR_UNORDERED_H_

#include "links.h"
#include "marks.h"
#include "trail.h"

typedef struct {
    sparr_links_head_ *head;
    sparr_rows_ rows;
    sparr_links_ links;
    sparr_trail_ *trail;
} sparr_unordered_;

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

SPARR_INLINE_ void sparr_unordered_release_(sparr_unordered_ v, size_t slot) {
    size_t before = 0;
    for (size_t link = (size_t)v.head->first[true]; link != slot + 1;
         link = (size_t)v.links.next[link - 1])
        before = link;
    sparr_links_move_(v.links, slot, false, before - 1, SPARR_NONE);
    sparr_trail_record_(v.trail, slot);
}

SPARR_INLINE_ bool sparr_unordered_live_(sparr_unordered_ v, size_t slot) {
    return sparr_links_live_(v.links, slot);
}
SPARR_INLINE_ size_t sparr_unordered_next_(sparr_unordered_ v, size_t slot) {
    return sparr_links_next_(v.links, slot);
}
SPARR_INLINE_ bool sparr_unordered_check_(sparr_unordered_ v) {
    return sparr_links_check_(v.links, false);
}

SPARR_INLINE_ sparr_run_ sparr_unordered_run_(sparr_unordered_ v, size_t slot) {
    return sparr_links_run_(v.links, sparr_links_next_(v.links, slot));
}

SPARR_INLINE_ void sparr_unordered_clear_(sparr_unordered_ v) {
    sparr_trail_record_(v.trail, SPARR_NONE);
    sparr_links_clear_(v.links);
}

SPARR_INLINE_ bool sparr_unordered_copy_(sparr_unordered_ dst, sparr_unordered_ src) {
    sparr_trail_record_(dst.trail, SPARR_NONE);
    return sparr_links_copy_(dst.links, src.links);
}

typedef struct {
    unsigned char *item;
    size_t slot, seen;
    size_t following; /* the next link, read before the body can delete the slot that holds it */
} sparr_unordered_cursor_;

SPARR_INLINE_ void *sparr_unordered_item_(const sparr_unordered_cursor_ *c) { return c->item; }

SPARR_INLINE_ bool sparr_unordered_step_(sparr_unordered_ v, sparr_unordered_cursor_ *c) {
    if (!SPARR_LIKELY_(v.trail->deletes == c->seen) &&
        !sparr_trail_follow_(v.trail, &c->seen, v.trail->slot == c->slot))
        return false;
    if (!SPARR_LIKELY_(c->following)) return false;
    c->slot = c->following - 1;
    c->item = (unsigned char *)sparr_rows_at_(v.rows, c->slot);
    c->following = (size_t)v.links.next[c->slot];
    return true;
}

SPARR_INLINE_ bool sparr_unordered_begin_(sparr_unordered_ v, sparr_unordered_cursor_ *c) {
    const sparr_unordered_cursor_ start = {NULL, SPARR_NONE, v.trail->deletes,
                                           (size_t)v.head->first[true]};
    *c = start;
    return sparr_unordered_step_(v, c);
}

#define SPARR_UNORDERED_LINKED_LIST(name, T, N)                                             \
    SPARR_ITEM_(name, T);                                                                   \
    SPARR_CAPACITY_(name, N);                                                               \
    struct name {                                                                           \
        sparr_links_head_ head_;                                                            \
        sparr_trail_ trail_;                                                                \
        uint8_t flags_[name##_capacity_];                                                   \
        uint32_t links_[name##_capacity_];                                                  \
        name##_item items_[name##_capacity_];                                               \
    };                                                                                      \
    SPARR_VIEW_(name, sparr_unordered_) {                                                   \
        const sparr_links_ l_ = {                                                           \
            &a_->head_, SPARR_ROWS_(name, a_), a_->links_, NULL, a_->flags_, false, false}; \
        const sparr_unordered_ v_ = {l_.head, l_.rows, l_, &a_->trail_};                    \
        return v_;                                                                          \
    }                                                                                       \
    SPARR_SELF_CONTAINED_(name)                                                             \
    SPARR_FLAT_(name)                                                                       \
    SPARR_BASIC_(name, sparr_unordered_)                                                    \
    SPARR_END_(name)

#endif /* SPARR_UNORDERED_H_ */
