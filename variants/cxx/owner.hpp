/* The base of both templates. An owner holds one C array, and makes, copies, moves and frees it.
 *
 * The C array comes from an ordinary generator that stands in a class, `C`, under the name `array`.
 * Its functions are thus static members, such as C::array_count. Beside them, C has these:
 *
 *     items_offset()      is where an inline array's items start, and so how much must be zero
 *     clear(a)            destroys every item
 *     copy(to, from)      fills an empty array from one of the same capacity, slot for slot
 *     move(to, from)      does the same, but may plunder the items of `from`
 *     moves_safely()      says whether move never throws
 *     copies()            says whether copy would compile
 *     is_plain()          says whether the items have no destructor, and so own nothing
 *
 * In this folder, a function is static unless its name has the item's type in it. Otherwise the
 * linker could hand every file the copy from one that was built for a newer processor. */
#pragma once

#include "../base/misuse.h"
#include "../storage/buffer.h"

#include <new>
#include <type_traits>
#include <utility>

namespace sparr {

/* Zero, but a constant only where it has to be one. GCC would clear the whole of a local object
 * whose constructor is constant, items and all. Before version 14 this would spoil a global. */
#if SPARR_GCC_ >= 14
SPARR_FN_ bool run_time_zero_() { return false; }
#define SPARR_ZERO_ (__builtin_is_constant_evaluated() ? false : run_time_zero_())
#else
#define SPARR_ZERO_ 0
#endif

/* The type as which a function of the user's is a context. An object stays where it is, and a plain
 * function gives a pointer, which lasts until the end of the statement. */
template <class F, class Bare = typename std::remove_reference<F>::type>
using callee_ = typename std::conditional<std::is_function<Bare>::value, Bare *, Bare>::type;
template <class F> SPARR_INLINE_ callee_<F> *context_(const callee_<F> &f) {
    return (callee_<F> *)SPARR_ADDRESS_(f);
}

/* With a capacity N, the array is inline. Its items' memory is left as it was. A global one is
 * ready before any static initialiser runs. */
template <class C, size_t N> class owner_ {
    /* Without the copy members, a growing std::vector knows to move items that cannot be copied. */
    struct no_copy_;
    typedef typename std::conditional<C::copies(), owner_, no_copy_>::type original_;

  public:
    constexpr owner_() noexcept : zeros_{SPARR_ZERO_} {}
    owner_(const original_ &other) : owner_() { *this = other; }
    owner_(owner_ &&other) noexcept(C::moves_safely()) : owner_() { *this = std::move(other); }
    ~owner_() { clear(); }

    owner_ &operator=(const original_ &other) {
        if (this == &other) return *this;
        clear();
        C::copy(&array_, &other.array_);
        return *this;
    }

    owner_ &operator=(owner_ &&other) noexcept(C::moves_safely()) {
        if (this == &other) return *this;
        clear();
        C::move(&array_, &other.array_);
        other.clear();
        return *this;
    }

    size_t size() const noexcept { return C::array_count(&array_); }
    bool empty() const noexcept { return size() == 0; }
    size_t capacity() const noexcept { return N; }
    void clear() noexcept { C::clear(&array_); }

  protected:
    SPARR_ALWAYS_INLINE_ typename C::array *c_() const noexcept {
        return const_cast<typename C::array *>(&array_);
    }

  private:
    union {
        unsigned char zeros_[C::items_offset()];
        typename C::array array_;
    };
};

/* Stands in for the buffer of an owner that has none. It has no slots, and is never written to. */
SPARR_RARE_ void *no_buffer_() {
    static struct {
        sparr_buffer_ header;
        uint64_t words[SPARR_BITMAP_WORDS_(0)];
    } none;
    return &none;
}

#if SPARR_EXCEPTIONS_
SPARR_RARE_ void report_no_memory_() { throw std::bad_alloc(); }
#else
SPARR_RARE_ void report_no_memory_() {
    SPARR_MISUSE_("sparsearray: there is no memory for an array of that capacity");
}
#endif

SPARR_DEFINE_CHECK_(check_capacity_, "sparsearray: adding to a pool or tiles with no capacity; its "
                                     "constructor was given none, or it was moved from")

/* Without N, the array is in a buffer on the heap. No declaration here looks into C, so the item's
 * type may still be incomplete, as when an item has a pool of its own kind. */
template <class C> class owner_<C, SPARR_NONE> {
  public:
    owner_() noexcept = default;
    explicit owner_(size_t capacity) : buffer_((sparr_buffer_ *)C::array_create(capacity)) {
        if (capacity && !buffer_) report_no_memory_();
    }
    owner_(const owner_ &other) : owner_(other.capacity()) {
        if (buffer_) C::copy(c_(), other.c_());
    }
    owner_(owner_ &&other) noexcept : buffer_(other.buffer_) { other.buffer_ = nullptr; }
    ~owner_() {
        clear();
        C::array_destroy((typename C::array *)buffer_);
    }

    /* An item may own `other`, so only plain ones can be cleared away before the copy is made. */
    owner_ &operator=(const owner_ &other) {
        if (this == &other) return *this;
        if (capacity() != other.capacity() || !C::is_plain()) {
            owner_ copy(other);
            if (copy.capacity() == other.capacity()) *this = std::move(copy);
        } else if (buffer_) {
            clear();
            C::copy(c_(), other.c_());
        }
        return *this;
    }

    owner_ &operator=(owner_ &&other) noexcept {
        if (buffer_ && !sparr_may_update_tiles_(C::array_is_idle_(c_()))) return *this;
        owner_ taken(std::move(other));
        clear();
        C::array_destroy((typename C::array *)buffer_);
        buffer_ = taken.buffer_;
        taken.buffer_ = nullptr;
        return *this;
    }

    size_t size() const noexcept { return buffer_ ? C::array_count(c_()) : 0; }
    bool empty() const noexcept { return size() == 0; }
    size_t capacity() const noexcept { return buffer_ ? buffer_->capacity : 0; }
    void clear() noexcept {
        if (buffer_) C::clear(c_());
    }

  protected:
    template <class Same = C> SPARR_ALWAYS_INLINE_ typename Same::array *c_() const noexcept {
        return (typename Same::array *)(buffer_ ? buffer_ : no_buffer_());
    }

  private:
    sparr_buffer_ *buffer_ = nullptr;
};

} // namespace sparr
