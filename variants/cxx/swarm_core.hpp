/* The C side of sparr::swarm: the generator's functions as static members, as in owner.hpp, the
 * hooks through which they reach the items' class and the allocator, and the iterators' walks. */
#pragma once

#include "../kernel/output.h"
#include "../kernel/spawn.h"
#include "../swarm.h"
#include "iterator.hpp"
#include "objects.hpp"
#include "tiles.hpp"

#include <memory>

namespace sparr {

/* The default allocator, which stands for the heap of the C arrays. */
template <class T> struct heap_ { typedef T value_type; };

/* The swarm comes first, so that its address leads to the allocator. Even a pass that only reads
 * notes itself there. */
template <class Allocator> struct home_ {
    mutable sparr_swarm_ swarm_;
    Allocator allocator;
};

/* Many allocators ignore a large alignment, so this asks for more, and notes where that starts. */
template <class A>
SPARR_FN_ void *ask_allocator_(void *s, void *memory, size_t size, size_t align) {
    typename std::allocator_traits<A>::template rebind_alloc<char> a(((home_<A> *)s)->allocator);
    char *start;
    if (memory) {
        SPARR_MEMCPY_(&start, (char *)memory + size, sizeof start);
        return a.deallocate(start, align + size + sizeof start), nullptr;
    }
    SPARR_ON_THROW_(start = a.allocate(align + size + sizeof start), return nullptr);
    memory = start + (0 - (uintptr_t)start) % align;
    if (start) SPARR_MEMCPY_((char *)memory + size, &start, sizeof start);
    return memory;
}

/* Whether an allocator has a construct or a destroy of its own. */
template <class A, class T>
auto watches_(A *a, T *p, int) -> decltype((void)a->construct(p, std::move(*p)), std::true_type());
template <class A, class T>
auto watches_(A *a, T *p, long) -> decltype((void)a->destroy(p), std::true_type());
std::false_type watches_(...);

template <class T, class A> SPARR_FN_ void destroy_(void *s, void *row) noexcept {
    std::allocator_traits<A>::destroy(((home_<A> *)s)->allocator, static_cast<T *>(row));
}

/* The swarm is not whole while an item moves, so the item finds it empty, full and in a pass. */
template <class T, class A> SPARR_FN_ void relocate_(void *swarm, void *to, void *from) noexcept {
    if (to == from) return;
    sparr_swarm_ *const s = (sparr_swarm_ *)swarm;
    const sparr_swarm_ was = *s;
    s->head.count = s->indices = 0;
    s->barred = SPARR_MAX_CAPACITY_;
    s->pass = SPARR_DELETING_;
    std::allocator_traits<A>::construct(((home_<A> *)swarm)->allocator, static_cast<T *>(to),
                                        std::move(*static_cast<T *>(from)));
    destroy_<T, A>(s, from);
    s->head.count = was.head.count, s->indices = was.indices;
    s->barred = was.barred, s->pass = was.pass;
}

template <class T> SPARR_FN_ void clear_padding_(void *item) {
    SPARR_CLEAR_PADDING_(static_cast<T *>(item));
}

/* GCC would give a member function's static a unique symbol, which keeps a plug-in loaded. */
template <class C, class T, class A> SPARR_INLINE_ const sparr_kind_ *kind_of_() {
    constexpr bool moves = !C::plain && (int)C::array_order_ != SPARR_STABLE_,
                   heap = std::is_same<A, heap_<T>>::value;
    static const sparr_kind_ kind = {
        C::array_order_,
        C::array_tiled_,
        sizeof(T),
        alignof(T),
        clear_padding_<typename std::conditional<SPARR_TRIVIAL_(T), T, char>::type>,
        moves ? relocate_<typename std::conditional<moves, T, room_for_<T>>::type,
                          typename std::conditional<moves, A, heap_<T>>::type>
              : nullptr,
        C::plain ? nullptr : destroy_<T, A>,
        heap ? nullptr
             : ask_allocator_<typename std::conditional<heap, std::allocator<T>, A>::type>};
    return &kind;
}

/* The work on single rows, which all item types share so that a file with many compiles quickly. */
SPARR_INLINE_ sparr_kind_ rows_in_(int order, sparr_kind_ k) {
    k.order = order, k.tiled = false;
    return k;
}

template <int order> SPARR_OUTLINE_ size_t next_slot_(const sparr_swarm_ *s, size_t from) {
    const sparr_kind_ k = rows_in_(order, sparr_kind_());
    return sparr_swarm_next_(s, &k, from);
}

/* Gives a slot with a new id, or SPARR_NONE. In stable order iterators must hear of that too. */
template <int order> SPARR_OUTLINE_ size_t take_slot_(sparr_swarm_ *s, const sparr_kind_ *kind) {
    const sparr_kind_ k = rows_in_(order, *kind);
    const sparr_block_ b = sparr_swarm_vacancy_(s, &k, 1);
    if (b.live) sparr_swarm_take_(s, &k, b.first, 1);
    s->last_delete.number += order == SPARR_STABLE_;
    return b.first;
}

/* Gives back a slot whose item was never made. Only the items that its constructor added can move,
 * and they may be doomed, which the core expects only of a kind with a destructor. */
template <int order> SPARR_RARE_ void abandon_slot_(sparr_swarm_ *s, sparr_kind_ k, size_t slot) {
    k = rows_in_(order, k);
    k.destroy = [](void *, void *) {};
    sparr_swarm_release_(s, &k, slot / 64, slot % 64);
    s->last_delete.number += order == SPARR_STABLE_;
}

/* The number of the add that made the item in a live slot. */
SPARR_INLINE_ uint64_t birthday_(const sparr_swarm_ *s, size_t slot) {
    return *sparr_swarm_id_(s, slot) >> 5 >> (*sparr_swarm_id_(s, slot) & 31);
}

/* Erases n items from a live slot on, and gives the slot from which a loop meets every later one.
 * Packed order has no such slot once a destructor has erased more, which may lie anywhere. */
template <int order>
SPARR_RARE_ size_t erase_slots_(sparr_swarm_ *s, const sparr_kind_ *kind, size_t slot, size_t n) {
    const sparr_kind_ k = rows_in_(order, *kind);
    const uint64_t born = birthday_(s, slot), gone = s->adds - s->head.count;
    const bool were_last = slot + n == s->head.count;
    size_t after = slot + (n == 1);
    if (n == 1) sparr_swarm_delete_(s, &k, slot);
    for (size_t i = 0; n > 1 && i < n; i++) {
        after = next_slot_<order>(s, after);
        sparr_swarm_doom_(s, after++);
    }
    if (n > 1 && !s->pass && !s->parts_left) sparr_swarm_reap_(s, &k);

    const uint64_t erased = s->adds - s->head.count - gone;
    if (order == SPARR_STABLE_ || !erased) return next_slot_<order>(s, after);
    if (order == SPARR_PACKED_)
        return sparr_may_go_on_(erased <= n || were_last) ? next_slot_<order>(s, slot) : SPARR_NONE;
    if (erased == 1 && n == 1) return next_slot_<order>(s, s->follower);
    for (size_t p; (p = sparr_swarm_prev_(s, &k, slot)) != SPARR_NONE && birthday_(s, p) > born;)
        slot = p;
    return next_slot_<order>(s, slot);
}

/* Destroys every item, even those that destructors add, in an order in which none moves. */
template <int order> SPARR_OUTLINE_ void destroy_all_(sparr_swarm_ *s, const sparr_kind_ *kind) {
    const sparr_kind_ k = rows_in_(order, *kind);
    while (s->head.count) {
        const size_t slot = order == SPARR_STABLE_ ? sparr_swarm_next_(s, &k, 0)
                                                   : sparr_swarm_prev_(s, &k, SPARR_NONE);
        sparr_swarm_doom_(s, slot);
        sparr_swarm_destroy_(s, &k, slot);
    }
}

/* While one of these lives, the user's code runs as if in a pass, and so moves no item. */
template <class C> struct hold_ {
    typename C::array *const a; /* nullptr if there is nothing to undo */

    SPARR_ALWAYS_INLINE_ hold_(const typename C::array *of, bool wanted)
        : a(wanted && !sparr_shared_get_(&of->swarm_.pass) ? const_cast<typename C::array *>(of)
                                                           : nullptr) {
        if (a) sparr_shared_set_(&a->swarm_.pass, SPARR_READING_);
    }
    SPARR_ALWAYS_INLINE_ ~hold_() {
        if (a) sparr_shared_set_(&a->swarm_.pass, 0);
        if (a && a->swarm_.doomed) C::array_reap_(a);
    }
};

/* The C functions see an item as its bytes. A function object is the context of its kernel.
 * `plain` items need no call to make, move or destroy them. */
#define SPARR_DEFINE_SWARM_CORE_(functions)                                              \
    typedef room_for_<T> array_item;                                                     \
    typedef home_<A> array;                                                              \
    struct array_id {                                                                    \
        uint64_t bits;                                                                   \
    };                                                                                   \
    enum { array_order_ = (Kind - 1) % 3 + 1, array_tiled_ = Kind > SPARR_STABLE_ROWS }; \
    enum {                                                                               \
        watched = !std::is_same<A, std::allocator<T>>::value &&                          \
                  decltype(watches_((A *)nullptr, (T *)nullptr, 0))::value,              \
        plain = array_tiled_ || (SPARR_TRIVIAL_(T) && !watched)                          \
    };                                                                                   \
    SPARR_INLINE_ const sparr_kind_ *array_kind_() { return kind_of_<core_, T, A>(); }   \
    SPARR_DEFINE_SWARM_ITEMS_(array)                                                     \
    functions(array)                                                                     \
    SPARR_DEFINE_KERNEL_TEMPLATES_(T)                                                    \
    template <class F> struct spawner {                                                  \
        SPARR_CALLER_ void call(array_item *p, uint32_t i, const F *f) {                 \
            SPARR_INLINED_ (*const_cast<F *>(f))(*SPARR_CONSTRUCT_((T *)p), i);          \
        }                                                                                \
        SPARR_SPAWN(run, array, F, call);                                                \
    };

template <class T, int Kind, class A, bool tiled = (Kind > SPARR_STABLE_ROWS)> struct core_ {
    static_assert(Kind == SPARR_STABLE_ROWS || std::is_move_constructible<T>::value,
                  "only SPARR_STABLE_ROWS holds an item that cannot move");
    SPARR_DEFINE_SWARM_CORE_(SPARR_SWARM_ROWS_)
};

template <class T, int Kind, class A> struct core_<T, Kind, A, true> {
    static_assert(SPARR_TRIVIAL_(T), "an item in tiles must be trivially copyable");
    SPARR_DEFINE_SWARM_CORE_(SPARR_SWARM_TILES_)
};

/* The loops of SPARR_FOREACH_ID and SPARR_FOREACH_VALUE, as ranges. */
template <class C> struct loop_walk_ : sparr_swarm_loop_ {
    typedef std::input_iterator_tag category;
    SPARR_ALWAYS_INLINE_ bool precedes(const loop_walk_ &) const { return at.more; }
};

template <class C, class Id> struct id_walk_ : loop_walk_<C> {
    typedef Id value;
    SPARR_INLINE_ sparr_swarm_loop_ begin(const void *a) {
        return C::array_begin_ids_((const typename C::array *)a);
    }
    SPARR_ALWAYS_INLINE_ void step() { C::array_advance_ids_(this), SPARR_SEE_MASK_(this->at); }
};

template <class C, class Id, class T> struct value_walk_ : loop_walk_<C> {
    struct value {
        Id id;
        const T item;
    };
    SPARR_INLINE_ sparr_swarm_loop_ begin(const void *a) {
        return C::array_begin_((const typename C::array *)a);
    }
    SPARR_ALWAYS_INLINE_ void step() { C::array_advance_(this), SPARR_SEE_MASK_(this->at); }
};

template <class C, class Id, class T, class Value>
SPARR_INLINE_ Value read_(const value_walk_<C, Id, T> &walk, const Value *) {
    typename C::array_room_ room;
    return {Id(C::array_id_at_(&walk).bits), *(const T *)C::array_item_at_(&walk, &room)};
}

template <class Walk> struct loop_range_ {
    typedef iterator_<const typename Walk::value, Walk, typename Walk::value> iterator;
    const sparr_swarm_ *s;

    SPARR_ALWAYS_INLINE_ iterator end() const noexcept { return iterator(); }
    SPARR_ALWAYS_INLINE_ iterator begin() const noexcept {
        iterator first;
        (sparr_swarm_loop_ &)first.walk_ = Walk::begin(s);
        return SPARR_SEE_MASK_(first.walk_.at), first;
    }
};

/* An iterator of rows may be kept, so unlike a C loop it also finds the items added since. One from
 * begin() notes where a C loop would end, and from there on equals an end() that is as old as it
 * is. Only functions may look into C, because an item may have an iterator as a member. */
template <class C> struct row_walk_ : sparr_swarm_loop_ {
    typedef std::bidirectional_iterator_tag category;
    uint64_t began, placed; /* the swarm's number of adds at begin(), and at the last go() */
    bool inside;            /* it has an item, and has not passed `end` */

    SPARR_INLINE_ const sparr_kind_ *k() {
        static_assert(!C::array_tiled_, "tiles have no pointers or iterators; use ids()");
        return C::array_kind_();
    }

    /* Goes to a live slot, or to the end for SPARR_NONE. The next step finds the block's lanes. */
    SPARR_ALWAYS_INLINE_ row_walk_ &go(const sparr_swarm_ *swarm, size_t to) {
        s = swarm, first = to, end = SPARR_NONE;
        at = sparr_cursor_of_(0, k()->size), at.seen = s->last_delete.number;
        inside = at.more = to != SPARR_NONE;
        placed = s->adds;
        if (at.more) at.position = at.base = (uintptr_t)sparr_swarm_single_(s, k(), to).bytes;
        return *this;
    }
    SPARR_ALWAYS_INLINE_ row_walk_ &begin(const sparr_swarm_ *swarm) {
        SPARR_SPOIL_PROOF_();
        go(swarm, next_slot_<C::array_order_>(swarm, 0));
        end = sparr_swarm_end_(s, k());
        if (k()->order == SPARR_BIRTH_ && end) last_id = *sparr_swarm_id_(s, end - 1);
        began = s->adds;
        return *this;
    }
    SPARR_ALWAYS_INLINE_ bool precedes(const row_walk_ &stop) const {
        return inside || (at.more && began != stop.placed);
    }
    SPARR_ALWAYS_INLINE_ size_t slot() const { return first + (at.position - at.base) / k()->size; }

    /* Where items move, a delete of this one leaves the next in another slot. */
    SPARR_ALWAYS_INLINE_ size_t successor() {
        if (k()->order == SPARR_STABLE_ || at.seen == s->last_delete.number) return slot() + 1;
        if (end != SPARR_NONE) return sparr_swarm_resume_(this, k());
        if (!sparr_last_delete_accept_(&s->last_delete, &at.seen, slot())) return SPARR_NONE;
        return k()->order == SPARR_PACKED_ ? slot() : s->follower;
    }
    SPARR_ALWAYS_INLINE_ void enter(size_t from) {
        sparr_swarm_enter_(this, k(), false, from);
        if (SPARR_LIKELY_(at.more)) return;
        SPARR_SPOIL_PROOF_();
        go(s, next_slot_<C::array_order_>(s, from));
        inside = false;
    }
    SPARR_ALWAYS_INLINE_ void step() {
        if (!SPARR_LIKELY_(at.seen == s->last_delete.number) || !sparr_cursor_advance_(&at))
            enter(successor());
        at.seen = s->last_delete.number;
    }
    void step_back() {
        SPARR_SPOIL_PROOF_();
        go(s, sparr_swarm_prev_(s, k(), at.more ? slot() : SPARR_NONE));
    }
};

} // namespace sparr
