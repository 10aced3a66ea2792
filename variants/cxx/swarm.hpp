/* sparr::swarm: the swarm of swarm.h, for any C++ type.
 *
 * A member that is not noexcept says what it leaves if it throws. "Strong" is the items as they
 * were, and "basic" is a valid swarm that has leaked nothing. There is "no room" at the limit or
 * when memory runs out. An item's constructor may add to its swarm. Its destructor, and its move
 * constructor where items move, must neither throw nor use the swarm. */
#ifndef SPARR_CXX_SWARM_H_
#define SPARR_CXX_SWARM_H_

#include "swarm_core.hpp"
#include "tiles.hpp"

namespace sparr {

/* Names an item while that lives. It is false, and names nothing, if its bits are zero. */
template <class Swarm> struct swarm_id_ {
    uint64_t bits;
    constexpr swarm_id_() noexcept : bits(0) {}
    constexpr explicit swarm_id_(uint64_t from) noexcept : bits(from) {}
    constexpr explicit operator bool() const noexcept { return bits != 0; }
    constexpr bool operator==(swarm_id_ other) const noexcept { return bits == other.bits; }
    constexpr bool operator!=(swarm_id_ other) const noexcept { return bits != other.bits; }
    constexpr bool operator<(swarm_id_ other) const noexcept { return bits < other.bits; }
};

template <class T, int Kind = SPARR_STABLE_ROWS, class Allocator = heap_> class swarm {
    static_assert(Kind >= SPARR_PACKED_ROWS && Kind <= SPARR_STABLE_TILES, "there is no such kind");
    typedef core_<typename std::remove_const<T>::type, Kind, Allocator> C_;
    typedef std::allocator_traits<Allocator> traits_;
    typedef std::is_empty<Allocator> stateless_;
    static_assert(stateless_::value || !traits_::propagate_on_container_swap::value,
                  "a swarm keeps its allocator, and this one asks to be swapped");
    template <class It> using if_iterator_ = typename std::iterator_traits<It>::iterator_category;

  public:
    typedef typename std::remove_const<T>::type value_type;
    typedef T &reference, *pointer;
    typedef const T &const_reference, *const_pointer;
    typedef size_t size_type;
    typedef ptrdiff_t difference_type;
    typedef Allocator allocator_type;
    typedef swarm_id_<swarm> id;
    typedef iterator_<T, row_walk_<C_>> iterator;
    typedef iterator_<const T, row_walk_<C_>> const_iterator;
    typedef std::reverse_iterator<iterator> reverse_iterator;
    typedef std::reverse_iterator<const_iterator> const_reverse_iterator;

    /* An empty swarm allocates nothing, and a global one is ready before any code runs. */
    constexpr swarm() noexcept : a_() {}
    constexpr explicit swarm(const Allocator &heap) noexcept : a_{{}, heap} {}
    /* These two start with what insert would add. A constructor that throws leaks nothing. */
    template <class It, class = if_iterator_<It>>
    swarm(It first, It last, const Allocator &heap = Allocator()) : swarm(heap) {
        insert(first, last);
    }
    swarm(std::initializer_list<value_type> items, const Allocator &heap = Allocator())
        : swarm(items.begin(), items.end(), heap) {}

    /* A copy has the same order, limit and ids, past and future. */
    swarm(const swarm &other)
        : swarm(other, traits_::select_on_container_copy_construction(other.a_.allocator)) {}
    swarm(const swarm &other, const Allocator &heap) : swarm(heap) { fill_<const T &>(other); }
    /* A move takes the memory and leaves a new swarm. Unequal allocators make it move each item. */
    swarm(swarm &&other) noexcept : swarm(other.a_.allocator) { swap(other); }
    swarm(swarm &&other, const Allocator &heap) : swarm(heap) { take_(other, stateless_()); }
    ~swarm() {
        if (k_()->destroy) clear();
        sparr_swarm_free_(s_(), k_());
    }

    /* These two are strong for the target, which keeps its allocator. An item may own `other`. */
    swarm &operator=(const swarm &other) {
        return this == &other ? *this : *this = swarm(other, a_.allocator);
    }
    swarm &operator=(swarm &&other) noexcept(stateless_::value) {
        swarm(std::move(other), a_.allocator).swap(*this);
        return *this;
    }
    /* Moves no item. The allocators must be equal. */
    void swap(swarm &other) noexcept { std::swap(*s_(), *other.s_()); }

    Allocator get_allocator() const noexcept { return a_.allocator; }
    size_t size() const noexcept { return s_()->head.count; }
    bool empty() const noexcept { return size() == 0; }
    /* The slots that it has so far, and the bytes of memory that it holds. */
    size_t capacity() const noexcept { return s_()->capacity; }
    size_t bytes() const noexcept { return sparr_swarm_bytes_(s_(), k_()); }
    /* After this, holding up to n items allocates nothing. Throws std::bad_alloc; strong. */
    void reserve(size_t n) {
        if (!sparr_swarm_reserve_(s_(), k_(), n)) report_no_memory_();
    }
    /* Leaves no room while it holds n items or more. */
    void set_limit(size_t n) noexcept { sparr_swarm_set_limit_(s_(), n); }
    /* Erases every item, and keeps the memory. Every id is then stale. */
    void clear() noexcept { clear_below_(SPARR_NONE); }

    /* These two add an item, and move no other. The id is false if there is no room. Strong. */
    id add(const T &item) { return add_(item); }
    id add(value_type &&item) { return add_(std::move(item)); }
    /* These four give false for a stale id. get and set throw only as T's assignment does. */
    bool erase(id which) noexcept { return C_::array_delete(&a_, {which.bits}); }
    bool live(id which) const noexcept { return find_(which) != SPARR_NONE; }
    bool get(id which, value_type *out) const {
        if (C_::array_tiled_) return C_::array_get(&a_, {which.bits}, (bytes_ *)out);
        return live(which) && ((void)(*out = *row_(find_(which))), true);
    }
    bool set(id which, value_type item) {
        if (C_::array_tiled_)
            return C_::array_set(&a_, {which.bits}, *(bytes_ *)SPARR_ADDRESS_(item));
        return live(which) && ((void)(*(T *)row_(find_(which)) = std::move(item)), true);
    }
    /* The ids in loop order, for a range-for with the rules of SPARR_FOREACH_ID. */
    id_range_<C_, id> ids() const noexcept { return {s_()}; }

    /* These five erase items and say how many. Basic: a throw drops the marks, and may leave doomed
     * items. erase_if calls bool f(T &) once on each item, and f must not use the swarm. */
    template <class F> SPARR_ALWAYS_INLINE_ size_t erase_if(F f) {
        SPARR_ON_THROW_(return C_::array_delete_if(&a_, ask_<F>, SPARR_ADDRESS_(f)), unmark_());
    }
    /* Runs the kernel bool f(T &) as SPARR_UPDATE does. Destructors run after it has ended. */
    template <class F> size_t update(F f) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T>()));
        typedef typename C_::template updater<T, F> kernel;
        SPARR_ON_THROW_(return kernel::run(&a_, SPARR_ADDRESS_(f)), unmark_());
    }
    /* The same as mark(f, 0, 1) and erase_marked(then). */
    template <class F, class Then> size_t update(F f, Then then) {
        SPARR_ON_THROW_(mark(std::move(f), 0, 1), unmark_());
        return erase_marked(std::move(then));
    }
    /* Erases the marked items, or those for which bool then(T &) is true. `then` may add. */
    size_t erase_marked() noexcept { return C_::array_delete_marked(&a_, nullptr, nullptr); }
    template <class Then> size_t erase_marked(Then then) {
        SPARR_REFUSE_A_COPY_((takes_copy_<Then, T>()));
        SPARR_ON_THROW_(return C_::array_delete_marked(&a_, ask_<Then>, SPARR_ADDRESS_(then)),
                               unmark_());
    }
    /* As update on one of `parts` shares, but only marks. Threads may run different parts at once.
     * Basic: erase_marked must follow even if f throws. */
    template <class F> void mark(F f, size_t part, size_t parts) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T>()));
        C_::template updater<T, F>::run_mark(&a_, SPARR_ADDRESS_(f), part, parts);
    }
    /* Runs bool f(V &, const T &) as SPARR_OUTPUT does, and says how many it filled. Strong. */
    template <class V, class F> size_t output(V *out, size_t max, F f) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, V, T>()));
        return C_::template outputter<V, F>::run(&a_, out, max, SPARR_ADDRESS_(f));
    }
    /* Adds as many of n items as fit, fills each with void f(T &, uint32_t i), and says how many.
     * An item starts as zero bytes if it is trivially copyable, and otherwise as T(). Basic. */
    template <class F> size_t spawn(size_t n, F f) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T, uint32_t>() || takes_copy_<F, T, size_t>()));
        return spawn_(std::is_trivially_copyable<T>(), n, f);
    }

    /* These three are the C functions of those names, for a trivially copyable T. */
    uint64_t hash() const noexcept {
        bytes_ room;
        return sparr_swarm_hash_(s_(), of_bytes_(), &room);
    }
    size_t save(void *out, size_t max) const noexcept {
        bytes_ room;
        return sparr_swarm_save_(s_(), of_bytes_(), out, max, &room);
    }
    bool load(const void *image, size_t size) noexcept {
        return sparr_swarm_load_(s_(), of_bytes_(), image, size);
    }

    /* The rest is only for rows. These give nullptr, a false id or end() where there is no item. */
    T *ptr(id which) noexcept { return at_(find_(which)).operator->(); }
    const T *ptr(id which) const noexcept { return at_(find_(which)).operator->(); }
    id id_of(const T *item) const noexcept { return id(sparr_swarm_id_in_(s_(), locate_(item))); }
    iterator get_iterator(const T *item) noexcept { return at_(locate_(item)); }
    const_iterator get_iterator(const T *item) const noexcept { return at_(locate_(item)); }

    /* These three add an item, or throw std::bad_alloc if there is no room. Strong. */
    template <class... Args> SPARR_ALWAYS_INLINE_ iterator emplace(Args &&...args) {
        const size_t slot = make_(std::forward<Args>(args)...);
        if (slot == SPARR_NONE) report_no_memory_();
        return at_(slot);
    }
    SPARR_ALWAYS_INLINE_ iterator insert(const T &item) { return emplace(item); }
    SPARR_ALWAYS_INLINE_ iterator insert(value_type &&item) { return emplace(std::move(item)); }
    /* These two add items one by one in that way. Basic: the earlier ones stay. */
    template <class It, class = if_iterator_<It>> void insert(It first, It last) {
        for (; first != last; ++first) emplace(*first);
    }
    void insert(std::initializer_list<value_type> items) { insert(items.begin(), items.end()); }

    /* These two erase, and give the iterator from which a loop meets every later item. */
    SPARR_ALWAYS_INLINE_ iterator erase(const_iterator at) noexcept {
        return at_(shared_::erase(s_(), k_(), at.walk_.slot()));
    }
    iterator erase(const_iterator first, const_iterator last) noexcept {
        size_t slot = first.walk_.at.more ? first.walk_.slot() : SPARR_NONE;
        for (size_t lowest = slot, n = (size_t)std::distance(first, last); n--;)
            slot = shared_::erase(s_(), k_(), Kind == SPARR_PACKED_ROWS ? lowest + n : slot);
        return at_(slot);
    }

    /* A loop's body may add, and may erase the current item, or any item of a stable swarm. */
    SPARR_ALWAYS_INLINE_ iterator begin() noexcept { return at_(next_(0)); }
    SPARR_ALWAYS_INLINE_ iterator end() noexcept { return at_(SPARR_NONE); }
    SPARR_ALWAYS_INLINE_ const_iterator begin() const noexcept { return at_(next_(0)); }
    SPARR_ALWAYS_INLINE_ const_iterator end() const noexcept { return at_(SPARR_NONE); }
    const_iterator cbegin() const noexcept { return begin(); }
    const_iterator cend() const noexcept { return end(); }
    reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
    reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
    const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
    const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
    const_reverse_iterator crbegin() const noexcept { return rbegin(); }
    const_reverse_iterator crend() const noexcept { return rend(); }

  private:
    typedef room_for_<value_type> bytes_;
    typedef slots_<(Kind - 1) % 3 + 1> shared_;
    home_<Allocator> a_;

    SPARR_ALWAYS_INLINE_ sparr_swarm_ *s_() const { return const_cast<sparr_swarm_ *>(&a_.swarm_); }
    SPARR_INLINE_ const sparr_kind_ *k_() { return C_::array_kind_(); }
    SPARR_INLINE_ const sparr_kind_ *of_bytes_() {
        static_assert(SPARR_TRIVIAL_(T), "hash, save and load need a trivially copyable item");
        return k_();
    }
    size_t find_(id which) const { return sparr_swarm_find_(s_(), k_(), which.bits); }
    size_t next_(size_t slot) const { return shared_::next(s_(), slot); }
    size_t locate_(const T *p) const { return sparr_swarm_locate_(s_(), row_walk_<C_>::k(), p); }
    SPARR_ALWAYS_INLINE_ value_type *row_(size_t slot) const {
        return (value_type *)sparr_swarm_single_(s_(), k_(), slot).bytes;
    }
    SPARR_ALWAYS_INLINE_ iterator at_(size_t slot) const {
        return iterator(row_walk_<C_>().go(s_(), slot));
    }
    void unmark_() { sparr_swarm_drop_marks_(s_(), k_()); }

    template <class F> SPARR_CALLER_ bool ask_(bytes_ *item, void *f) {
        SPARR_INLINED_ return bool((*static_cast<F *>(f))(*(T *)item));
    }

    template <class Item> id add_(Item &&item) {
        if (C_::array_tiled_) return id(sparr_swarm_add_(s_(), k_(), SPARR_ADDRESS_(item)));
        return id(sparr_swarm_id_in_(s_(), make_(std::forward<Item>(item))));
    }
    /* The slot is taken first, so that the constructor may add. Gives it, or SPARR_NONE. */
    template <class... Args> size_t make_(Args &&...args) {
        const size_t slot = shared_::take(s_(), k_());
        if (slot == SPARR_NONE) return slot;
        SPARR_ON_THROW_(
            place_(std::is_constructible<T, Args...>(), slot, std::forward<Args>(args)...),
            shared_::abandon(s_(), *k_(), slot));
        return slot;
    }
    template <class... Args> void place_(std::true_type, size_t slot, Args &&...args) {
        traits_::construct(a_.allocator, row_(slot), std::forward<Args>(args)...);
    }
    template <class... Args> void place_(std::false_type braces, size_t slot, Args &&...args) {
        objects_<T, SPARR_NONE>::place(braces, row_(slot), std::forward<Args>(args)...);
    }

    template <class F> size_t spawn_(std::true_type, size_t n, const F &f) {
        s_()->last_delete.number += Kind == SPARR_STABLE_ROWS; /* as slots_::take does */
        return C_::template spawner<F>::run(&a_, n, SPARR_ADDRESS_(f));
    }
    template <class F> size_t spawn_(std::false_type, size_t n, const F &f) {
        uint32_t i = 0;
        for (size_t slot; i < n && (slot = make_()) != SPARR_NONE;) f(*row_(slot), i++);
        return i;
    }

    /* Empties the swarm, whose items from the slot `end` on were never made. */
    void clear_below_(size_t end) {
        for (size_t i = 0; k_()->destroy && (i = next_(i)) < end; i++)
            destroy_<T>(nullptr, row_(i));
        sparr_swarm_clear_(s_(), k_());
    }

    /* Copies the slots and the ids into a new swarm, and then makes each item from a Source. */
    template <class Source> void fill_(const swarm &other) {
        sparr_kind_ k = *k_();
        if (!SPARR_TRIVIAL_(T)) k.relocate = [](void *, void *) {};
        if (!sparr_swarm_copy_(s_(), other.s_(), &k)) return report_no_memory_();
        s_()->barred = other.s_()->barred;
        for (size_t to = 0, from = 0; !SPARR_TRIVIAL_(T) && (to = next_(to)) != SPARR_NONE;
             to++, from++) {
            from = other.next_(from);
            SPARR_ON_THROW_(place_(std::true_type(), to, static_cast<Source>(*other.row_(from))),
                            clear_below_(to));
        }
    }

    void take_(swarm &other, std::true_type) { swap(other); }
    void take_(swarm &other, std::false_type) {
        a_.allocator == other.a_.allocator ? swap(other) : (fill_<T &&>(other), other.clear());
    }
};

/* These two are the members, as std::hive spells them. */
template <class T, int Kind, class A>
void swap(swarm<T, Kind, A> &a, swarm<T, Kind, A> &b) noexcept {
    a.swap(b);
}
template <class T, int Kind, class A, class F> size_t erase_if(swarm<T, Kind, A> &a, F f) {
    return a.erase_if(std::move(f));
}

} // namespace sparr

template <class Swarm> struct std::hash<sparr::swarm_id_<Swarm>> {
    size_t operator()(sparr::swarm_id_<Swarm> id) const noexcept { return (size_t)(id.bits >> 5); }
};

#endif /* SPARR_CXX_SWARM_H_ */
