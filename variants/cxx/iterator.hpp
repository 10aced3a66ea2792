/* The iterator of every template. Its Walk has a `category`, step(), more(), which says whether it
 * has an item, that item's position(), and precedes(end), which says whether it has yet to reach a
 * walk that has none. */
#pragma once

#include "../slots/bitmap.h"

#include <iterator>
#include <type_traits>

namespace sparr {

/* What a walk has come to, unless another function of this name is for that walk. */
template <class Walk, class T> SPARR_INLINE_ T &read_(const Walk &walk, T *) {
    return *SPARR_AS_POINTER_(T *, walk.position());
}

/* T is const in a const_iterator. One that is made with no arguments is the end. */
template <class T, class Walk, class Reference = T &> struct iterator_ {
    typedef typename Walk::category iterator_category;
    typedef typename std::remove_const<T>::type value_type;
    typedef ptrdiff_t difference_type;
    typedef T *pointer;
    typedef Reference reference;

    Walk walk_;

    SPARR_ALWAYS_INLINE_ iterator_() noexcept : walk_() {}
    SPARR_ALWAYS_INLINE_ explicit iterator_(const Walk &walk) noexcept : walk_(walk) {}
    template <class U, class = typename std::enable_if<std::is_same<const U, T>::value>::type>
    SPARR_ALWAYS_INLINE_ iterator_(const iterator_<U, Walk> &other) noexcept : walk_(other.walk_) {}

    /* NOLINTBEGIN(cert-dcl21-cpp) */
    SPARR_ALWAYS_INLINE_ Reference operator*() const
        noexcept(std::is_nothrow_copy_constructible<Reference>::value) {
        return read_(walk_, (T *)nullptr);
    }
    SPARR_ALWAYS_INLINE_ T *operator->() const noexcept {
        static_assert(std::is_reference<decltype(read_(walk_, (T *)nullptr))>::value,
                      "a copy has no address");
        return SPARR_AS_POINTER_(T *, walk_.position());
    }

    SPARR_ALWAYS_INLINE_ iterator_ &operator++() noexcept { return walk_.step(), *this; }
    SPARR_ALWAYS_INLINE_ iterator_ operator++(int) noexcept {
        const iterator_ before = *this;
        return ++*this, before;
    }

    /* These two are only for a walk that has step_back(). */
    template <int = 0> SPARR_ALWAYS_INLINE_ iterator_ &operator--() noexcept {
        return walk_.step_back(), *this;
    }
    template <int = 0> SPARR_ALWAYS_INLINE_ iterator_ operator--(int) noexcept {
        const iterator_ before = *this;
        return --*this, before;
    }
    /* NOLINTEND(cert-dcl21-cpp) */

    friend SPARR_ALWAYS_INLINE_ bool operator==(const iterator_ &a, const iterator_ &b) noexcept {
        return !(a != b);
    }
    friend SPARR_ALWAYS_INLINE_ bool operator!=(const iterator_ &a, const iterator_ &b) noexcept {
        if (!b.walk_.more()) return a.walk_.precedes(b.walk_);
        if (!a.walk_.more()) return b.walk_.precedes(a.walk_);
        return a.walk_.position() != b.walk_.position();
    }
};

/* The walk of sparr::pool is the loop of SPARR_FOREACH, and so keeps the same rules. */
template <class C> struct bitmap_walk_ {
    typedef std::forward_iterator_tag category;
    sparr_cursor_ at;
    sparr_bitmap_ view;

    SPARR_ALWAYS_INLINE_ bool more() const { return at.more; }
    SPARR_ALWAYS_INLINE_ uintptr_t position() const { return at.position; }
    SPARR_ALWAYS_INLINE_ bool precedes(const bitmap_walk_ &) const { return at.more; }
    SPARR_ALWAYS_INLINE_ void step() {
        if (!SPARR_TRY_ADVANCE_(at)) sparr_bitmap_step_(&view, &at);
        SPARR_SEE_MASK_(at);
    }
};

} // namespace sparr
