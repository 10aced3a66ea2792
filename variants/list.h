/* LinkedListSA, LinkedListBitmapSA and DoubleLinkedListBitmapSA: the lists of links.h, both kept in
 * memory order. A loop follows links, and new is O(1). delete is O(N) at worst: it searches the
 * flags backwards for the slot's place on each list; back links save one of the two searches. */
#ifndef SPARR_LIST_H_
#define SPARR_LIST_H_

#include "links.h"
#include "marks.h"

typedef sparr_links_ sparr_list_;

#define sparr_list_live_ sparr_links_live_
#define sparr_list_clear_ sparr_links_clear_
#define sparr_list_copy_ sparr_links_copy_

/* The nearest slot below this one that is on the given list, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_list_before_(sparr_list_ v, bool live, size_t slot) {
    if (sparr_link_slot_(v.head->first[live]) >= slot) return SPARR_NONE;
    do slot--;
    while (sparr_links_flag_(v, slot) != live);
    return slot;
}

SPARR_INLINE_ void sparr_list_move_(sparr_list_ v, size_t slot, bool live) {
    const size_t old_before =
        v.doubly ? sparr_link_slot_(v.back[slot]) : sparr_list_before_(v, !live, slot);
    sparr_links_move_(v, slot, live, old_before, sparr_list_before_(v, live, slot));
}

/* Every slot below the lowest hole is live, so there is nothing to search for. */
SPARR_INLINE_ size_t sparr_list_take_(sparr_list_ v) {
    const size_t slot = sparr_links_first_hole_(v);
    if (slot != SPARR_NONE) sparr_links_move_(v, slot, true, SPARR_NONE, slot - 1);
    return slot;
}

SPARR_INLINE_ size_t sparr_list_take_more_(sparr_list_ v, size_t from, size_t max) {
    const size_t count = sparr_links_take_fresh_(v, from, max);
    if (count == 0) return 0;
    sparr_links_count_up_(v.next + from - 1, count, from);
    if (v.doubly) sparr_links_count_up_(v.back + from, count, from - 1);
    sparr_links_join_(v, true, from + count - 1, SPARR_NONE);
    return count;
}

SPARR_INLINE_ size_t sparr_list_take_at_(sparr_list_ v, size_t slot) {
    for (; v.head->top <= slot; v.head->top++)
        sparr_links_insert_(v, false, sparr_list_before_(v, false, v.head->top), v.head->top);
    sparr_list_move_(v, slot, true);
    return slot;
}

SPARR_INLINE_ void sparr_list_release_(sparr_list_ v, size_t slot) {
    sparr_list_move_(v, slot, false);
}

/* Follows the link of the slot below if that is live, and searches the flags if not. */
SPARR_INLINE_ size_t sparr_list_next_(sparr_list_ v, size_t slot) {
    if (SPARR_LIKELY_(sparr_links_live_(v, slot - 1))) return sparr_link_slot_(v.next[slot - 1]);
    return slot == 0 ? sparr_link_slot_(v.head->first[true]) : sparr_links_next_(v, slot);
}

SPARR_INLINE_ sparr_run_ sparr_list_run_(sparr_list_ v, size_t slot) {
    return sparr_links_run_(v, sparr_list_next_(v, slot));
}

SPARR_INLINE_ bool sparr_list_check_(sparr_list_ v) { return sparr_links_check_(v, true); }

typedef struct {
    unsigned char *item;
    size_t link; /* to the current slot: stepping by links keeps the "- 1" off the critical path */
} sparr_list_cursor_;

SPARR_INLINE_ void *sparr_list_item_(const sparr_list_cursor_ *c) { return c->item; }

SPARR_INLINE_ bool sparr_list_visit_(sparr_list_ v, sparr_list_cursor_ *c, size_t link) {
    c->link = link;
    if (!SPARR_LIKELY_(link)) return false;
    c->item = (unsigned char *)sparr_rows_at_(v.rows, link - 1);
    return true;
}

SPARR_INLINE_ bool sparr_list_begin_(sparr_list_ v, sparr_list_cursor_ *c) {
    c->item = NULL;
    return sparr_list_visit_(v, c, (size_t)v.head->first[true]);
}

SPARR_INLINE_ bool sparr_list_step_(sparr_list_ v, sparr_list_cursor_ *c) {
    const bool linked = sparr_links_flag_(v, c->link - 1);
    return sparr_list_visit_(v, c,
                             SPARR_LIKELY_(linked) ? (size_t)v.next[c->link - 1]
                                                   : sparr_links_next_(v, c->link) + 1);
}

#define SPARR_LINKED_LIST(name, T, N) SPARR_LIST_(name, T, N, uint8_t, 1, 1)
#define SPARR_LINKED_LIST_BITMAP(name, T, N) SPARR_LIST_(name, T, N, uint64_t, 64, 1)
#define SPARR_DOUBLE_LINKED_LIST(name, T, N) SPARR_LIST_(name, T, N, uint64_t, 64, 2)

#define SPARR_LIST_(name, T, N, flag_type, slots_per_flag, directions)                        \
    SPARR_ITEM_(name, T);                                                                     \
    SPARR_CAPACITY_(name, N);                                                                 \
    struct name {                                                                             \
        sparr_links_head_ head_;                                                              \
        flag_type flags_[(name##_capacity_ - 1) / (slots_per_flag) + 1];                      \
        uint32_t links_[directions][name##_capacity_];                                        \
        name##_item items_[name##_capacity_];                                                 \
    };                                                                                        \
    SPARR_VIEW_(name, sparr_list_) {                                                          \
        const sparr_list_ v_ = {                                                              \
            &a_->head_, SPARR_ROWS_(name, a_),  a_->links_[0],    a_->links_[(directions)-1], \
            a_->flags_, (slots_per_flag) == 64, (directions) == 2};                           \
        return v_;                                                                            \
    }                                                                                         \
    SPARR_SELF_CONTAINED_(name)                                                               \
    SPARR_FLAT_(name)                                                                         \
    SPARR_ORDERED_(name, sparr_list_)                                                         \
    SPARR_END_(name)

#endif /* SPARR_LIST_H_ */
