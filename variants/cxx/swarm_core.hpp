/* The C side of sparr::swarm: the generator's functions as static members, as in owner.hpp, the
 * hooks through which they reach the items' class and the allocator, and the iterators' walks. */
#ifndef SPARR_CXX_SWARM_CORE_H_
#define SPARR_CXX_SWARM_CORE_H_

#include "../kernel/output.h"
#include "../kernel/spawn.h"
#include "../swarm.h"
#include "iterator.hpp"
#include "objects.hpp"
#include "tiles.hpp"

#include <memory>

namespace sparr {

/* The default allocator, which stands for the heap of the C arrays. */
struct heap_ {
    typedef char value_type;
};

/* The swarm comes first, so that its address leads to the allocator. */
template <class Allocator> struct home_ {
    sparr_swarm_ swarm_;
    Allocator allocator;
};

/* Many allocators ignore a large alignment, so this asks for more, and notes where that starts. */
template <class A> void *ask_allocator_(void *s, void *memory, size_t size, size_t align) {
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
template <class A> constexpr decltype(sparr_kind_::heap) hook_(A *) { return ask_allocator_<A>; }
constexpr std::nullptr_t hook_(heap_ *) { return nullptr; }

template <class T> void destroy_(void *, void *row) noexcept { static_cast<T *>(row)->~T(); }

template <class T> void clear_padding_(void *item) { SPARR_CLEAR_PADDING_(static_cast<T *>(item)); }

template <class T> void relocate_(void *to, void *from) noexcept {
    if (to != from) ::new (to) T(std::move(*static_cast<T *>(from))), destroy_<T>(nullptr, from);
}

/* The work on single rows, which all item types share so that a file with many compiles quickly. */
template <int order> struct slots_ {
    SPARR_INLINE_ sparr_kind_ known(sparr_kind_ k) { return k.order = order, k.tiled = false, k; }

    /* Gives a slot with a new id, or SPARR_NONE. In stable order iterators must hear of that too.
     */
    SPARR_OUTLINE_ size_t take(sparr_swarm_ *s, const sparr_kind_ *kind) {
        const sparr_kind_ k = known(*kind);
        const sparr_block_ b = sparr_swarm_vacancy_(s, &k, 1);
        if (b.live) sparr_swarm_take_(s, &k, b.first, 1);
        s->last_delete.number += order == SPARR_STABLE_;
        return b.first;
    }
    /* Gives it back if the item's constructor threw. Only the items that it added can move. */
    SPARR_RARE_ void abandon(sparr_swarm_ *s, sparr_kind_ k, size_t slot) {
        k = known(k), k.destroy = nullptr;
        sparr_swarm_release_(s, &k, slot / 64, sparr_bit_(slot));
    }
    /* Gives the slot of the next item. */
    SPARR_RARE_ size_t erase(sparr_swarm_ *s, const sparr_kind_ *kind, size_t slot) {
        const sparr_kind_ k = known(*kind);
        sparr_swarm_delete_(s, &k, slot);
        return next(s, order == SPARR_BIRTH_ ? s->follower : slot);
    }
    SPARR_OUTLINE_ size_t next(const sparr_swarm_ *s, size_t from) {
        const sparr_kind_ k = known(sparr_kind_());
        return sparr_swarm_next_(s, &k, from);
    }
};

/* The C functions see an item as its bytes. A function object is the context of its kernel. */
#define SPARR_DEFINE_SWARM_CORE_(functions)                                               \
    typedef room_for_<T> array_item;                                                      \
    typedef home_<A> array;                                                               \
    struct array_id {                                                                     \
        uint64_t bits;                                                                    \
    };                                                                                    \
    enum { array_order_ = (Kind - 1) % 3 + 1, array_tiled_ = Kind > SPARR_STABLE_ROWS };  \
    SPARR_INLINE_ const sparr_kind_ *array_kind_() {                                      \
        constexpr bool moves = !SPARR_TRIVIAL_(T) && Kind < SPARR_STABLE_ROWS;            \
        static const sparr_kind_ kind = {                                                 \
            array_order_,                                                                 \
            array_tiled_,                                                                 \
            sizeof(T),                                                                    \
            alignof(T),                                                                   \
            clear_padding_<typename std::conditional<SPARR_TRIVIAL_(T), T, char>::type>,  \
            moves ? relocate_<typename std::conditional<moves, T, char>::type> : nullptr, \
            SPARR_TRIVIAL_(T) ? nullptr : destroy_<T>,                                    \
            hook_((A *)nullptr)};                                                         \
        return &kind;                                                                     \
    }                                                                                     \
    SPARR_DEFINE_SWARM_ITEMS_(array)                                                      \
    functions(array)                                                                      \
    template <class U, class F> struct updater {                                          \
        SPARR_CALLER_ bool call(array_item *p, const F *f) {                              \
            SPARR_INLINED_ return bool((*f)(*(U *)p));                                    \
        }                                                                                 \
        SPARR_UPDATE(run, array, F, call);                                                \
    };                                                                                    \
    template <class V, class F> struct outputter {                                        \
        SPARR_CALLER_ bool call(V *out, const array_item *p, const F *f) {                \
            SPARR_INLINED_ return bool((*f)(*out, *(const T *)p));                        \
        }                                                                                 \
        SPARR_OUTPUT(run, array, V, F, call);                                             \
    };                                                                                    \
    template <class F> struct spawner {                                                   \
        SPARR_CALLER_ void call(array_item *p, uint32_t i, const F *f) {                  \
            SPARR_INLINED_ (*f)(*(T *)p, i);                                              \
        }                                                                                 \
        SPARR_SPAWN(run, array, F, call);                                                 \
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

/* The loop of SPARR_FOREACH_ID, as a range. */
template <class C, class Id> struct id_range_ {
    struct walk : sparr_swarm_loop_ {
        typedef std::input_iterator_tag category;
        SPARR_ALWAYS_INLINE_ void step() { C::array_advance_ids_(this), SPARR_SEE_MASK_(at); }
    };
    typedef iterator_<const Id, walk, Id> iterator;
    const sparr_swarm_ *s;

    SPARR_ALWAYS_INLINE_ iterator end() const noexcept { return iterator(); }
    SPARR_ALWAYS_INLINE_ iterator begin() const noexcept {
        iterator first;
        (sparr_swarm_loop_ &)first.walk_ = sparr_swarm_begin_(s, C::array_kind_(), true);
        return SPARR_SEE_MASK_(first.walk_.at), first;
    }
};

/* An iterator of rows may be kept, so unlike a C loop it also finds the items added since. Only
 * functions may look into C, because an item may have an iterator as a member. */
template <class C> struct row_walk_ : sparr_swarm_loop_ {
    typedef std::bidirectional_iterator_tag category;
    SPARR_INLINE_ const sparr_kind_ *k() {
        static_assert(!C::array_tiled_, "tiles have no pointers or iterators; use ids()");
        return C::array_kind_();
    }

    /* Goes to a live slot, or to the end for SPARR_NONE. The next step finds the block's lanes. */
    SPARR_ALWAYS_INLINE_ row_walk_ &go(const sparr_swarm_ *swarm, size_t to) {
        s = swarm, first = to, end = SPARR_NONE;
        at = sparr_cursor_of_(0, k()->size), at.seen = s->last_delete.number;
        at.more = to != SPARR_NONE;
        if (at.more) at.position = at.base = (uintptr_t)sparr_swarm_single_(s, k(), to).bytes;
        return *this;
    }
    SPARR_ALWAYS_INLINE_ size_t slot() const { return first + (at.position - at.base) / k()->size; }

    /* Where items move, a delete of this one leaves the next in another slot. */
    SPARR_ALWAYS_INLINE_ size_t successor() {
        if (k()->order == SPARR_STABLE_ || at.seen == s->last_delete.number) return slot() + 1;
        if (!sparr_last_delete_accept_(&s->last_delete, &at.seen, slot())) return SPARR_NONE;
        return k()->order == SPARR_PACKED_ ? slot() : s->follower;
    }
    SPARR_ALWAYS_INLINE_ void step() {
        if (!SPARR_LIKELY_(at.seen == s->last_delete.number) || !sparr_cursor_advance_(&at))
            sparr_swarm_enter_(this, k(), false, successor());
        at.seen = s->last_delete.number;
    }
    void step_back() { go(s, sparr_swarm_prev_(s, k(), at.more ? slot() : SPARR_NONE)); }
};

} // namespace sparr

#endif /* SPARR_CXX_SWARM_CORE_H_ */
