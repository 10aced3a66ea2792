/* The walk of a swarm's rows. An iterator may be kept, so unlike a C loop it outlives a move of the
 * swarm, and finds the items added since. A range-for still ends, since an end() notes where the
 * items ended when it was made. */
#pragma once

#include "erasing.hpp"
#include "iterator.hpp"

namespace sparr {

SPARR_DEFINE_CHECK_(may_step_on_, "sparsearray: incrementing an iterator that is at the end")
SPARR_DEFINE_CHECK_(may_step_back_,
                    "sparsearray: decrementing an iterator that has no item before it")
SPARR_DEFINE_CHECK_(may_erase_, "sparsearray: erasing through an iterator that is at the end, "
                                "whose item was erased already, or that is another swarm's")
SPARR_DEFINE_CHECK_(may_erase_range_,
                    "sparsearray: erasing a range that ends before it begins, or in another swarm")

/* Stands in for the anchor of a swarm that has no memory. It is never written to. */
SPARR_FN_ sparr_swarm_ *const *no_anchor_() {
    static sparr_swarm_ none;
    static sparr_swarm_ *const anchor = &none;
    return &anchor;
}

/* A spawn takes a block of rows before it fills them, if its kernel is proven not to change a
 * count. A step could reach those rows, and so must seem to change one. The write never happens.
 * Unlike SPARR_SPOIL_PROOF_, it lets the compiler keep a loop's state in registers. */
SPARR_INLINE_ void spoil_a_spawn_(sparr_swarm_ *s) {
    if (!SPARR_LIKELY_(s->head.count <= s->capacity)) s->head.count = 0;
}

/* Its item lies at an offset from a pivot, which is a row of the same block. It counts along items
 * that lie side by side from below zero, and scans any others with the block's first row as its
 * pivot. Only functions may look into C, because an item may have an iterator as a member. */
template <class C> struct row_walk_ {
    typedef std::bidirectional_iterator_tag category;
    sparr_swarm_ *const *anchor = no_anchor_();
    /* An end of a stable swarm keeps here the slot at which the items ended when it was made. */
    uintptr_t pivot = SPARR_MAX_CAPACITY_ + 1;
    uint64_t seen = 0; /* last_delete.number at the last step */
    union {
        /* In stable order, if positive, the lanes after the pivot that are still to scan. If
         * negative, adds have moved the end, which lay at ~ahead or later when the walk began. */
        int64_t ahead;
        uint64_t adds = UINT64_MAX; /* in the others, the number of adds when the walk began */
    };
    uint32_t pivot_slot = UINT32_MAX; /* UINT32_MAX in an end */
    int16_t offset = 0;
    bool inside = false; /* it has an item, and not one beyond where they ended when it began */

    SPARR_INLINE_ const sparr_kind_ *k() {
        static_assert(!C::array_tiled_, "tiles have no pointers or iterators; use ids()");
        return C::array_kind_();
    }
    static constexpr bool stable() { return (int)C::array_order_ == SPARR_STABLE_; }
    /* An offset counts bytes where those fit, and otherwise rows. */
    static constexpr int size() { return (int)sizeof(typename C::array_item); }
    static constexpr int stride() { return size() < 512 ? size() : 1; }

    SPARR_ALWAYS_INLINE_ bool more() const { return pivot_slot != UINT32_MAX; }
    SPARR_ALWAYS_INLINE_ uintptr_t position() const {
        return pivot + (uintptr_t)offset * (uintptr_t)(size() / stride());
    }
    SPARR_ALWAYS_INLINE_ uint32_t slot() const {
        return pivot_slot - 64 + (uint32_t)(offset + 64 * stride()) / (uint32_t)stride();
    }
    SPARR_ALWAYS_INLINE_ size_t slot_or_none() const { return more() ? slot() : SPARR_NONE; }
    SPARR_ALWAYS_INLINE_ uint64_t lanes(const sparr_swarm_ *s) const {
        return sparr_swarm_lanes_(s, k(), pivot_slot);
    }
    SPARR_ALWAYS_INLINE_ bool precedes(const row_walk_ &end) const {
        if (stable()) return inside || slot() < end.pivot;
        return inside || (more() && birthday_(*anchor, slot()) < end.adds);
    }

    /* These begin at a live slot, or at the end for SPARR_NONE. */
    SPARR_INLINE_ row_walk_ at(const sparr_swarm_ *s, size_t slot) {
        row_walk_ walk;
        walk.begin(s, slot);
        return walk.anchored_to(s);
    }
    /* A reverse loop asks for the first item at each step. */
    SPARR_INLINE_ row_walk_ first(const sparr_swarm_ *s) {
        const uint64_t lanes = SPARR_LIKELY_(s->capacity) ? sparr_swarm_lanes_(s, k(), 0) : 0;
        row_walk_ walk;
        SPARR_LIKELY_(lanes) ? walk.begin(s, sparr_lowest_(lanes) % 64)
                             : walk.begin(s, next_slot_<C::array_order_>(s, 64));
        return walk.anchored_to(s);
    }
    /* Reading `seen` as a step does lets the compiler drop that step's check of it. */
    SPARR_ALWAYS_INLINE_ row_walk_ &anchored_to(const sparr_swarm_ *s) {
        if (s->capacity) anchor = sparr_swarm_anchor_(s);
        return seen = (*anchor)->last_delete.number, *this;
    }
    SPARR_ALWAYS_INLINE_ void begin(const sparr_swarm_ *s, size_t slot) {
        renew(s);
        slot != SPARR_NONE ? go(s, slot) : stop(s->end);
    }
    SPARR_ALWAYS_INLINE_ void renew(const sparr_swarm_ *s) {
        adds = stable() ? 0 : s->adds, seen = s->last_delete.number, inside = true;
    }
    /* Makes a block's first row the pivot, and goes to a slot of that block. */
    SPARR_ALWAYS_INLINE_ void go(const sparr_swarm_ *s, size_t slot) {
        pivot = (uintptr_t)sparr_swarm_single_(s, k(), slot / 64 * 64).bytes;
        pivot_slot = (uint32_t)slot / 64 * 64;
        point_at(slot % 64);
    }
    SPARR_ALWAYS_INLINE_ void point_at(size_t lane) { offset = (int16_t)((int)lane * stride()); }
    SPARR_ALWAYS_INLINE_ void stop(size_t end) {
        pivot = end, pivot_slot = UINT32_MAX, offset = 0, inside = false;
    }

    /* Whether a live slot is sure not to lie beyond where the items ended when the walk began. */
    SPARR_ALWAYS_INLINE_ bool is_inside(const sparr_swarm_ *s, size_t slot) const {
        if (stable()) return ahead >= 0 || slot < (uint64_t)~ahead;
        return adds == s->adds || birthday_(s, slot) < adds;
    }
    /* From the lowest of some live lanes, takes in those that follow if they are inside. */
    SPARR_ALWAYS_INLINE_ void look_ahead(const sparr_swarm_ *s, uint64_t later) {
        if (stable() && ahead >= 0 && !sparr_dense_(lanes(s))) {
            ahead = (int64_t)((later & (later - 1)) >> 1), inside = true;
            return;
        }
        const size_t last = sparr_pop_run_(&later);
        if (stable() && ahead > 0) ahead = 0;
        inside = is_inside(s, pivot_slot + last);
        if (!inside) return;
        pivot += last * (size_t)size(), pivot_slot += (uint32_t)last;
        offset = (int16_t)(offset - (int)last * stride());
    }
    /* Goes to the lowest live slot >= from. An end that is reached lies after any later add. */
    SPARR_ALWAYS_INLINE_ void enter(const sparr_swarm_ *s, size_t from) {
        uint64_t later =
            from < s->capacity ? sparr_swarm_lanes_(s, k(), from) & sparr_bits_from_(from) : 0;
        if (!later) {
            from = next_slot_<C::array_order_>(s, from);
            if (from == SPARR_NONE) return adds = UINT64_MAX, stop(SPARR_MAX_CAPACITY_ + 1);
            later = sparr_swarm_lanes_(s, k(), from) & sparr_bits_from_(from);
        }
        go(s, from), point_at(sparr_lowest_(later));
        look_ahead(s, later);
    }

    /* Where items move, an erase of this one leaves the next in another slot. In packed order, an
     * item that is newer than the walk may have filled this one's place. */
    SPARR_ALWAYS_INLINE_ size_t successor(const sparr_swarm_ *s) {
        if (!sparr_last_delete_accept_(&s->last_delete, &seen, slot())) return SPARR_NONE;
        if (k()->order == SPARR_BIRTH_) return s->follower;
        return slot() + (adds != s->adds && slot() < s->head.count && birthday_(s, slot()) >= adds);
    }

    /* Saying `inside` again lets the compiler skip the loop's test for its end. */
    SPARR_ALWAYS_INLINE_ bool step_as_foreseen() {
        if (SPARR_ODDS_(offset < 0, 0.9))
            offset = (int16_t)(offset + stride());
        else if (stable() && SPARR_ODDS_(ahead > 0, 0.95))
            point_at(sparr_lowest_((uint64_t)ahead) + 1), ahead &= ahead - 1;
        else
            return false;
        return inside = true;
    }
    SPARR_ALWAYS_INLINE_ void step() {
        sparr_swarm_ *const s = *anchor;
        if (!SPARR_LIKELY_(seen == s->last_delete.number) || !step_as_foreseen()) look_on(s);
        seen = s->last_delete.number;
    }
    /* Nothing was foreseen, or the swarm has changed; see sparr_stable_filled_. */
    SPARR_ALWAYS_INLINE_ void look_on(sparr_swarm_ *s) {
        if (!may_step_on_(more())) return;
        spoil_a_spawn_(s);
        const uint64_t news = s->last_delete.number - seen, grown = news / SPARR_NEWS_OF_GROWTH_;
        if (stable() && grown && ahead >= 0)
            ahead = ~(int64_t)(grown < s->end ? s->end - grown : 0);
        enter(s, !stable() && news ? successor(s) : slot() + 1);
    }
    /* The quick way needs the block's first row as the pivot, which an end does not have. */
    SPARR_ALWAYS_INLINE_ void step_back() {
        sparr_swarm_ *const s = *anchor;
        const uint64_t live = pivot_slot % 64 ? 0 : lanes(s);
        if (live == SPARR_ALL_ && SPARR_LIKELY_(offset))
            return offset = (int16_t)(offset - stride()), renew(s);
        const uint64_t below = live & sparr_bits_below_((uint16_t)offset / (size_t)stride());
        if (SPARR_LIKELY_(below)) return point_at(sparr_highest_(below)), renew(s);
        spoil_a_spawn_(s);
        const size_t before = previous_slot_<C::array_order_>(s, slot_or_none());
        may_step_back_(before != SPARR_NONE);
        begin(s, before);
    }

    /* Whether it is at an item of `s`. Where items move, another may have taken its place. */
    SPARR_ALWAYS_INLINE_ bool is_live_in(const sparr_swarm_ *s) const {
        return pivot_slot < s->capacity && *anchor == s && lanes(s) >> slot() % 64 & 1 &&
               (stable() || seen == s->last_delete.number || s->last_delete.slot != slot());
    }
    SPARR_ALWAYS_INLINE_ bool may_end_a_range_in(const sparr_swarm_ *s) const {
        return more() ? is_live_in(s) : *anchor == s;
    }
    /* Erases its item, and goes to where a loop goes on. */
    SPARR_ALWAYS_INLINE_ void erase(sparr_swarm_ *s) {
        if (!stable()) return begin(s, erase_slots_<C::array_order_>(s, k(), slot(), slot() + 1));
        if (k()->destroy || !SPARR_LIKELY_(!(s->pass | s->marked))) {
            C::array_delete((typename C::array *)s, {*sparr_swarm_id_(s, slot())});
        } else {
            sparr_stable_release_(s, k(), pivot_slot / 64, sparr_bit_(slot()), 1);
            if (seen++ == s->last_delete.number++ && step_as_foreseen()) return;
        }
        begin(s, next_slot_<C::array_order_>(s, slot() + 1));
    }
};

/* Programs call these without std::, which works on the iterators of std::hive and plf::colony. */
using std::advance;
using std::distance;
using std::next;
using std::prev;

template <class T, class C> using row_iterator_ = iterator_<T, row_walk_<C>>;

template <class A, class B, class C>
bool operator<(const row_iterator_<A, C> &a, const row_iterator_<B, C> &b) noexcept {
    return a.walk_.slot() < b.walk_.slot() && a != b;
}
template <class A, class B, class C>
bool operator>(const row_iterator_<A, C> &a, const row_iterator_<B, C> &b) noexcept {
    return b < a;
}
template <class A, class B, class C>
bool operator<=(const row_iterator_<A, C> &a, const row_iterator_<B, C> &b) noexcept {
    return !(b < a);
}
template <class A, class B, class C>
bool operator>=(const row_iterator_<A, C> &a, const row_iterator_<B, C> &b) noexcept {
    return !(a < b);
}
#ifdef __cpp_lib_three_way_comparison
template <class A, class B, class C>
std::strong_ordering operator<=>(const row_iterator_<A, C> &a,
                                 const row_iterator_<B, C> &b) noexcept {
    return (int)(b < a) <=> (int)(a < b);
}
#endif

} // namespace sparr
