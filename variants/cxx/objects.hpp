/* The C side of sparr::pool, as owner.hpp describes it: a BitmapSA or a RuntimeSA whose rows are
 * bare memory, in which objects are constructed and destroyed. */
#pragma once

#include "../bitmap.h"

#include <new>
#include <type_traits>
#include <utility>

namespace sparr {

template <class T> struct room_for_ { alignas(T) unsigned char bytes[sizeof(T)]; };

template <class T, size_t N> struct rows_ {
    struct array;
    SPARR_BITMAP(array, room_for_<T>, N);
    static constexpr size_t items_offset() { return offsetof(array, items_); }
};

template <class T> struct rows_<T, SPARR_NONE> {
    struct array;
    SPARR_RUNTIME(array, room_for_<T>);
};

template <class T, size_t N> struct objects_ : rows_<T, N> {
    typedef rows_<T, N> rows;
    typedef typename rows::array array;
    typedef room_for_<T> room;

    static SPARR_ALWAYS_INLINE_ T *object(const room *p) { return (T *)const_cast<room *>(p); }

    /* Before C++20, only braces can initialise a plain struct from its members. A literal is no
     * longer a constant here, so its conversion must not be held against it. */
    SPARR_ALLOW_NARROWING_
    template <class... Args> static T *place(std::true_type, void *p, Args &&...args) {
        return ::new (p) T(std::forward<Args>(args)...);
    }
    template <class... Args> static T *place(std::false_type, void *p, Args &&...args) {
        return ::new (p) T{std::forward<Args>(args)...};
    }
    SPARR_END_QUIET_

    /* Gives a slot back if its object's constructor throws. This needs no `try`, and so compiles
     * with exceptions off. */
    struct claim {
        array *a;
        room *p;
        ~claim() {
            if (p) rows::array_delete(a, p);
        }
    };

    /* The slot is taken first, so that the constructor may add to the same array. */
    template <class... Args> static T *construct(array *a, room *taken, Args &&...args) {
        claim pending = {a, taken};
        T *const made =
            place(std::is_constructible<T, Args...>(), taken, std::forward<Args>(args)...);
        pending.p = nullptr;
        return made;
    }

    /* The slot is released last, so that nothing that the destructor adds can land in it. */
    SPARR_RARE_ void destroy(array *a, room *p) {
        if (!is_plain() && rows::array_index(a, p) != SPARR_NONE) object(p)->~T();
        rows::array_delete(a, p);
    }

    static void clear(array *a) {
        while (!is_plain() && rows::array_count(a) > 0)
            destroy(a, rows::array_at(a, rows::array_next(a, 0)));
        rows::array_clear(a);
    }

    /* Source is `const T &` to copy, and `T &&` to move. */
    template <class Source> static void fill(array *to, const array *from) {
        if (std::is_trivially_copyable<T>::value) {
            rows::array_copy(to, from);
            return;
        }
        for (size_t slot = rows::array_next(from, 0);
             const room *const p = rows::array_at_const(from, slot);
             slot = rows::array_next(from, slot + 1))
            construct(to, rows::array_new_at(to, slot), static_cast<Source>(*object(p)));
    }

    static void copy(array *to, const array *from) { fill<const T &>(to, from); }
    static void move(array *to, array *from) { fill<T &&>(to, from); }
    static constexpr bool moves_safely() { return std::is_nothrow_move_constructible<T>::value; }
    static constexpr bool copies() { return std::is_copy_constructible<T>::value; }
    static constexpr bool is_plain() { return std::is_trivially_destructible<T>::value; }
};

} // namespace sparr
