/* The C side of sparr::swarm: the generator's functions as static members, as in owner.hpp, and its
 * loops as ranges. */
#pragma once

#include "../kernel/output.h"
#include "../kernel/spawn.h"
#include "hooks.hpp"
#include "iterator.hpp"
#include "tiles.hpp"

namespace sparr {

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
#define SPARR_DEFINE_SWARM_CORE_(functions)                                                   \
    typedef room_for_<T> array_item;                                                          \
    typedef home_<A> array;                                                                   \
    struct array_id {                                                                         \
        uint64_t bits;                                                                        \
    };                                                                                        \
    enum { array_order_ = (Kind - 1) % 3 + 1, array_tiled_ = Kind > SPARR_STABLE_ROWS };      \
    enum {                                                                                    \
        watched = !std::is_same<A, std::allocator<T>>::value &&                               \
                  decltype(watches_((A *)nullptr, (T *)nullptr, 0))::value,                   \
        plain = array_tiled_ || (SPARR_TRIVIAL_(T) && !watched)                               \
    };                                                                                        \
    SPARR_INLINE_ const sparr_kind_ *array_kind_() { return kind_of_<core_, T, A, false>(); } \
    SPARR_DEFINE_SWARM_ITEMS_(array)                                                          \
    functions(array)                                                                          \
    SPARR_DEFINE_KERNEL_TEMPLATES_(T)                                                         \
    template <class F> struct spawner {                                                       \
        SPARR_CALLER_ void call(array_item *p, uint32_t i, const F *f) {                      \
            SPARR_INLINED_ (*const_cast<F *>(f))(*SPARR_CONSTRUCT_((T *)p), i);               \
        }                                                                                     \
        SPARR_SPAWN(run, array, F, call);                                                     \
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
    SPARR_ALWAYS_INLINE_ bool more() const { return at.more; }
    SPARR_ALWAYS_INLINE_ uintptr_t position() const { return at.position; }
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

} // namespace sparr
