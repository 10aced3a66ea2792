/* sparr::pool: BitmapSA for any C++ type, or RuntimeSA if there is no N. It never grows. */
#pragma once

#include "iterator.hpp"
#include "objects.hpp"
#include "owner.hpp"

namespace sparr {

template <class T, size_t N = SPARR_NONE> class pool : public owner_<objects_<T, N>, N> {
    typedef objects_<T, N> C_;

  public:
    typedef typename std::remove_const<T>::type value_type;
    typedef T &reference;
    typedef const T &const_reference;
    typedef size_t size_type;
    typedef ptrdiff_t difference_type;
    typedef iterator_<T, bitmap_walk_<C_>> iterator;
    typedef iterator_<const T, bitmap_walk_<C_>> const_iterator;

    using owner_<C_, N>::owner_;

    /* Not `= default`, or `pool p{}` would zero the memory of every item. */
    constexpr pool() noexcept {}

    /* Constructs an item in the lowest hole and returns it, or nullptr when the pool is full. */
    template <class... Args> T *emplace(Args &&...args) {
        room_for_<T> *const taken = C_::array_new(this->c_());
        if (!taken) check_capacity_(this->capacity() != 0);
        return taken ? C_::construct(this->c_(), taken, std::forward<Args>(args)...) : nullptr;
    }

    /* Destroys a live item of this pool. nullptr does nothing. */
    void erase(const T *item) noexcept { C_::destroy(this->c_(), room_of_(item)); }

    /* The same, and returns the iterator of the next item. */
    SPARR_ALWAYS_INLINE_ iterator erase(const_iterator at) noexcept {
        erase(at.operator->());
        return iterator((++at).walk_);
    }

    /* Calls dies(T &) once on each item, erases those for which it is true, and returns how many.
     * delete_if releases a block's slots together. An item with a destructor must go at once, or an
     * exception or another item's destructor could find it destroyed but live. */
    template <class F> SPARR_ALWAYS_INLINE_ size_t erase_if(F &&dies) {
        if (C_::is_plain())
            return C_::array_delete_if(this->c_(), ask_<callee_<F>>, (void *)context_<F>(dies));
        size_t erased = 0;
        for (iterator at = begin(), stop = end(); at != stop; ++at) {
            if (!dies(*at)) continue;
            erase(at.operator->());
            erased++;
        }
        return erased;
    }

    /* These two give the item in a slot, or nullptr for a hole or a slot out of range. */
    T *at(size_t slot) noexcept { return C_::object(C_::array_at(this->c_(), slot)); }
    const T *at(size_t slot) const noexcept { return C_::object(C_::array_at(this->c_(), slot)); }
    /* The slot of a live item of this pool, and SPARR_NONE for any other pointer. */
    size_t index(const T *item) const noexcept {
        return C_::array_index(this->c_(), room_of_(item));
    }

    /* A loop goes in slot order, and its body may add and erase. */
    SPARR_ALWAYS_INLINE_ iterator begin() noexcept { return first_<iterator>(); }
    SPARR_ALWAYS_INLINE_ const_iterator begin() const noexcept { return first_<const_iterator>(); }
    SPARR_ALWAYS_INLINE_ const_iterator cbegin() const noexcept { return begin(); }
    SPARR_ALWAYS_INLINE_ iterator end() noexcept { return iterator(); }
    SPARR_ALWAYS_INLINE_ const_iterator end() const noexcept { return const_iterator(); }
    SPARR_ALWAYS_INLINE_ const_iterator cend() const noexcept { return end(); }

  private:
    static room_for_<T> *room_of_(const T *item) {
        return (room_for_<T> *)const_cast<value_type *>(item);
    }

    template <class F> SPARR_FN_ bool ask_(room_for_<T> *item, void *dies) {
        return static_cast<bool>((*static_cast<F *>(dies))(*(T *)item));
    }

    template <class Iterator> SPARR_ALWAYS_INLINE_ Iterator first_() const noexcept {
        auto loop = C_::array_begin_(this->c_());
        if (loop.at.more) SPARR_SEE_MASK_(loop.at);
        return Iterator(bitmap_walk_<C_>{loop.at, loop.view});
    }
};

} // namespace sparr
