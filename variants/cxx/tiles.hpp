/* sparr::tiles: TileSA, with its capacity chosen at run time if there is no N. */
#pragma once

#include "../kernel/output.h"
#include "../kernel/reduce.h"
#include "../tiles.h"
#include "owner.hpp"

/* SPARR_THUNK_ for a template, and the start of its statement that calls the user's function
 * object. A newer Clang refuses to flatten a call to a lambda that a pragma has given another
 * target. */
#if defined(__clang__) && __clang_major__ >= 20 && defined(__OPTIMIZE__)
#define SPARR_CALLER_ SPARR_INLINE_
#define SPARR_INLINED_ [[clang::always_inline]]
#else
#define SPARR_CALLER_ SPARR_THUNK_
#define SPARR_INLINED_
#endif

namespace sparr {

/* An update, an output and a reduction for each type of function object, in a class that has an
 * `array` of Ts. That object is the `ctx`, which it may change. An update sees its item as a U. */
#define SPARR_DEFINE_KERNEL_TEMPLATES_(T)                                             \
    template <class U, class F> struct updater {                                      \
        SPARR_CALLER_ bool call(array_item *p, const F *f) {                          \
            SPARR_INLINED_ return bool((*const_cast<F *>(f))(*(U *)p));               \
        }                                                                             \
        SPARR_UPDATE(run, array, F, call);                                            \
    };                                                                                \
    template <class V, class F> struct outputter {                                    \
        SPARR_CALLER_ bool call(V *out, const array_item *p, const F *f) {            \
            SPARR_INLINED_ return bool((*const_cast<F *>(f))(*out, *(const T *)p));   \
        }                                                                             \
        SPARR_OUTPUT(run, array, V, F, call);                                         \
    };                                                                                \
    template <class R, class Merge, class F> struct reducer {                         \
        static_assert(std::is_void<decltype(std::declval<Merge &>()(                  \
                          std::declval<R &>(), std::declval<const R &>()))>::value,   \
                      "merge must change its first argument, and return nothing");    \
        SPARR_CALLER_ bool call(R *value, const array_item *p, const F *f) {          \
            SPARR_INLINED_ return bool((*const_cast<F *>(f))(*value, *(const T *)p)); \
        }                                                                             \
        SPARR_CALLER_ void merge(R *into, const R *value, const void *f) {            \
            SPARR_INLINED_ (*(Merge *)f)(*into, *value);                              \
        }                                                                             \
        SPARR_BEGIN_READING_(run, array, R, F, call);                                 \
        SPARR_DEFINE_REDUCE_(run, array, call, merge)                                 \
        SPARR_END_KERNEL_(run, array);                                                \
    };

/* What both forms add to their generator: those, and the members that owner.hpp asks for. */
#define SPARR_DEFINE_TILE_MEMBERS_(T)                                        \
    static void clear(array *a) { array_clear(a); }                          \
    static void copy(array *to, const array *from) { array_copy(to, from); } \
    static void move(array *to, array *from) { array_copy(to, from); }       \
    static constexpr bool moves_safely() { return true; }                    \
    static constexpr bool copies() { return true; }                          \
    static constexpr bool is_plain() { return true; }                        \
    SPARR_DEFINE_KERNEL_TEMPLATES_(T)

template <class T, size_t N> struct tiled_ {
    struct array;
    SPARR_TILES(array, T, N);
    SPARR_DEFINE_TILE_MEMBERS_(T)
    static constexpr size_t items_offset() { return offsetof(array, cells_); }
};

template <class T> struct tiled_<T, SPARR_NONE> {
    struct array;
    SPARR_RUNTIME_TILES(array, T);
    SPARR_DEFINE_TILE_MEMBERS_(T)
};

/* Whether F has the signature R(Args...), as a function or as a lambda, even a generic one. */
template <class F, class R, class... Args>
auto has_signature_(int)
    -> decltype((void)static_cast<R (F::*)(Args...) const>(&F::operator()), std::true_type());
template <class F, class R, class... Args>
auto has_signature_(long)
    -> decltype((void)static_cast<R (F::*)(Args...)>(&F::operator()), std::true_type());
template <class F, class R, class... Args>
std::is_convertible<F, R (*)(Args...)> has_signature_(...);

/* Whether F, called with a First and then any Rest, takes a copy of the first. */
template <class F, class First, class... Rest> constexpr bool takes_copy_() {
    typedef decltype(std::declval<F &>()(std::declval<First &>(),
                                         std::declval<const Rest &>()...)) R;
    return !std::is_array<First>::value &&
           decltype(has_signature_<typename std::decay<F>::type, R, First, Rest...>(0))::value;
}
template <class F, class V, class T> constexpr bool fills_copy_() {
    return takes_copy_<F, V, const T &>() || takes_copy_<F, V, T>();
}

#define SPARR_REFUSE_A_COPY_(copies) \
    static_assert(!(copies), "the function changes only a copy of its first argument; add &")

template <class T, size_t N = SPARR_NONE> class tiles : public owner_<tiled_<T, N>, N> {
    typedef tiled_<T, N> C_;

  public:
    typedef T value_type;
    typedef size_t size_type;

    using owner_<C_, N>::owner_;

    /* Not `= default`, or `tiles t{}` would zero the memory of every item. */
    constexpr tiles() noexcept {}

    /* Adds an item and returns its slot, which may be 0. Gives SPARR_NONE if the array is full. */
    size_t add(const T &item) {
        check_capacity_(this->capacity() != 0);
        return C_::array_add(this->c_(), item);
    }
    /* Deletes the item in a live slot. SPARR_NONE does nothing. */
    void erase(size_t slot) { C_::array_delete(this->c_(), slot); }
    /* Whether a slot has an item. Any slot is safe. */
    bool live(size_t slot) const { return C_::array_live(this->c_(), slot); }
    /* These two copy the item in a live slot out, and in. */
    T get(size_t slot) const { return C_::array_get(this->c_(), slot); }
    void set(size_t slot, const T &item) { C_::array_set(this->c_(), slot, item); }
    /* The lowest live slot >= slot, or SPARR_NONE. */
    size_t next(size_t slot) const { return C_::array_next(this->c_(), slot); }

    /* Runs bool f(T &) on each item, as SPARR_UPDATE does, and returns how many it deleted. */
    template <class F> size_t update(F &&f) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T>()));
        if (!this->capacity()) return 0;
        return C_::template updater<T, callee_<F>>::run(this->c_(), context_<F>(f));
    }

    /* Runs bool f(V &, const T &) as SPARR_OUTPUT does, and returns how many it filled. */
    template <class V, class F> size_t output(V *out, size_t max, F &&f) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, V, T>()));
        return C_::template outputter<V, callee_<F>>::run(this->c_(), out, max, context_<F>(f));
    }

    /* Runs bool f(R &, const T &) and void merge(R &, const R &) as SPARR_REDUCE does. */
    template <class R, class F, class Merge> size_t reduce(R *total, F &&f, Merge &&merge) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, R, T>() || fills_copy_<Merge, R, R>()));
        return C_::template reducer<R, callee_<Merge>, callee_<F>>::run_reduce_(
            this->c_(), total, context_<F>(f), context_<Merge>(merge));
    }
};

} // namespace sparr
