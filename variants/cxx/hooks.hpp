/* The hooks through which a swarm's C functions reach the items' class and the allocator. */
#pragma once

#include "../swarm.h"
#include "objects.hpp"
#include "owner.hpp"

#include <memory>

namespace sparr {

/* The default allocator, which is the heap of the C arrays. */
template <class T> struct heap_ {
    typedef T value_type;
    heap_() = default;
    template <class U> constexpr heap_(const heap_<U> &) noexcept {}
    T *allocate(size_t n) {
        void *const memory =
            n < SPARR_NONE / 2 / sizeof(T) ? sparr_alloc_(n * sizeof(T), alignof(T)) : nullptr;
        if (!memory) report_no_memory_();
        return static_cast<T *>(memory);
    }
    void deallocate(T *memory, size_t n) noexcept {
        sparr_free_(memory, n * sizeof(T), alignof(T));
    }
    template <class U> bool operator==(const heap_<U> &) const noexcept { return true; }
    template <class U> bool operator!=(const heap_<U> &) const noexcept { return false; }
};

/* The swarm comes first, so that its address leads to the allocator. Even a pass that only reads
 * notes itself there. */
template <class Allocator> struct home_ {
    mutable sparr_swarm_ swarm_;
    Allocator allocator;
};

/* Many allocators ignore a large alignment, so this asks for more, and notes where that starts. */
template <class A, bool throws>
SPARR_FN_ void *ask_allocator_(void *s, void *memory, size_t size, size_t align) {
    typename std::allocator_traits<A>::template rebind_alloc<char> a(((home_<A> *)s)->allocator);
    char *start;
    if (memory) {
        SPARR_MEMCPY_(&start, (char *)memory + size, sizeof start);
        return a.deallocate(start, align + size + sizeof start), nullptr;
    }
    SPARR_ON_THROW_(start = a.allocate(align + size + sizeof start), if (!throws) return nullptr);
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

/* GCC would give a member function's static a unique symbol, which keeps a plug-in loaded. If
 * `throws`, an allocator's exception passes through the C functions, and is otherwise a failure. */
template <class C, class T, class A, bool throws> SPARR_INLINE_ const sparr_kind_ *kind_of_() {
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
             : ask_allocator_<typename std::conditional<heap, std::allocator<T>, A>::type, throws>,
        !C::array_tiled_};
    return &kind;
}

} // namespace sparr
