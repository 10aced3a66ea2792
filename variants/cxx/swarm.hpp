/* sparr::swarm: the swarm of swarm.h, for any C++ type.
 *
 * A member that is not noexcept says what it leaves if it throws. "Strong" is the items as they
 * were, and "basic" is a valid swarm that has leaked nothing. There is "no room" at the limit or
 * when memory runs out. An item's constructor, assignment and destructor run as if in a pass. Its
 * destructor, and its move constructor where items move, must not throw. */
#pragma once

#include "row_walk.hpp"
#include "sorting.hpp"
#include "swarm_core.hpp"

/* <memory> brings std::less and std::equal_to, and <functional> would be half as much again. */
#include <stdexcept>
#ifdef __cpp_lib_ranges
#include <version>
#endif
#ifdef __cpp_lib_ranges_to_container
#include <ranges>
#endif

namespace sparr {

#if SPARR_EXCEPTIONS_
SPARR_RARE_ void report_too_many_() {
    throw std::length_error("sparsearray: more than max_size()");
}
#else
SPARR_RARE_ void report_too_many_() { SPARR_MISUSE_("sparsearray: more than max_size()"); }
#endif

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

template <class T, int Kind = SPARR_STABLE_ROWS,
          class Allocator = heap_<typename std::remove_const<T>::type>>
class swarm {
    static_assert(Kind >= SPARR_PACKED_ROWS && Kind <= SPARR_STABLE_TILES, "there is no such kind");
    typedef core_<typename std::remove_const<T>::type, Kind, Allocator> C_;
    typedef std::allocator_traits<Allocator> traits_;
    typedef typename traits_::is_always_equal always_equal_;
    template <bool value> using flag_ = std::integral_constant<bool, value>;
    typedef flag_<always_equal_::value || traits_::propagate_on_container_move_assignment::value>
        moves_whole_;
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
    constexpr swarm() noexcept(noexcept(Allocator())) : a_() {}
    constexpr explicit swarm(const Allocator &heap) noexcept : a_{{}, heap} {}
    /* These start with what insert would add, or with n of T(). One that throws leaks nothing. */
    explicit swarm(size_t n, const Allocator &heap = Allocator()) : swarm(heap) { repeat_(n); }
    swarm(size_t n, const T &item, const Allocator &heap = Allocator()) : swarm(heap) {
        repeat_(n, item);
    }
#ifdef __cpp_lib_ranges_to_container
    template <class Range>
    swarm(std::from_range_t, Range &&range, const Allocator &heap = Allocator()) : swarm(heap) {
        insert_range(range);
    }
#endif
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
    /* A move takes the memory and the iterators, and leaves an empty swarm with its limit, in which
     * the old ids are stale. Unequal allocators make it move each item. */
    swarm(swarm &&other) noexcept : swarm(other.a_.allocator) { take_(other, std::true_type()); }
    swarm(swarm &&other, const Allocator &heap) : swarm(heap) { take_(other, always_equal_()); }
    ~swarm() { free_(); }

    /* These two are strong for the target. An item may own `other`. The old items are destroyed
     * while their ids still name them. */
    swarm &operator=(const swarm &other) {
        typedef typename traits_::propagate_on_container_copy_assignment propagates;
        if (this == &other || !idle_(*this)) return *this;
        swarm copy(other, propagates::value ? other.a_.allocator : a_.allocator);
        free_();
        assign_if_(propagates(), static_cast<const Allocator &>(copy.a_.allocator));
        trade_(copy);
        return *this;
    }
    /* Later adds revive no id of either swarm. A source that is new, as {} is, brings no limit. */
    swarm &operator=(swarm &&other) noexcept(moves_whole_::value) {
        typedef typename traits_::propagate_on_container_move_assignment propagates;
        if (!idle_(other)) return *this;
        swarm taken(propagates::value ? other.a_.allocator : a_.allocator);
        taken.take_(other, moves_whole_());
        sparr_swarm_ *const next = taken.s_();
        if (!next->adds && !next->barred) next->barred = s_()->barred;
        free_();
        if (next->adds < s_()->adds) next->adds = s_()->adds;
        assign_if_(propagates(), std::move(taken.a_.allocator));
        trade_(taken);
        return *this;
    }
    /* As assign. It is a template so that {} needs no copy constructor. */
    template <class U,
              class = typename std::enable_if<std::is_convertible<const U &, T>::value>::type>
    swarm &operator=(std::initializer_list<U> items) {
        return assign(items.begin(), items.end()), *this;
    }
    /* Moves no item. Allocators that do not propagate must be equal. */
    void swap(swarm &other) noexcept {
        typedef typename traits_::propagate_on_container_swap propagates;
        if (idle_(other) && swap_allocators_(other, propagates(), always_equal_())) trade_(other);
    }

    Allocator get_allocator() const noexcept { return a_.allocator; }
    size_t size() const noexcept { return seen_()->head.count; }
    bool empty() const noexcept { return size() == 0; }
    /* The slots that it has so far, and the bytes of memory that it holds. */
    size_t capacity() const noexcept { return s_()->capacity; }
    size_t bytes() const noexcept { return sparr_swarm_bytes_(s_(), k_()); }
    size_t max_size() const noexcept {
        const size_t slots = sparr_min_(sparr_most_slots_(k_()), traits_::max_size(a_.allocator));
        return sparr_min_(SPARR_MAX_CAPACITY_,
                          (int)order_ == SPARR_BIRTH_ ? slots / 2 : slots / 64 * 64);
    }
    /* After this, holding up to n items allocates nothing. Throws as emplace does, or
     * std::length_error above max_size(). Strong. */
    void reserve(size_t n) {
        if (n > max_size()) return report_too_many_();
        if (!sparr_swarm_reserve_(s_(), throwing_(), n)) report_no_memory_();
    }
    /* Gives back the memory that the items do not need, or gives false if memory runs out. */
    bool trim() noexcept { return trim_(0); }
    /* These two are that, as std::hive spells it. The first keeps at least n slots. */
    void trim_capacity(size_t n = 0) noexcept {
        if (n < capacity()) trim_(n);
    }
    void shrink_to_fit() noexcept { trim(); }
    /* Leaves no room while it holds n items or more. */
    void set_limit(size_t n) noexcept { sparr_swarm_set_limit_(s_(), n); }
    /* Erases every item, and keeps the memory. Every id is then stale. */
    void clear() noexcept {
        if (k_()->destroy && !s_()->pass) destroy_all_<order_>(s_(), k_());
        sparr_swarm_clear_(s_(), k_());
    }

    /* These two add an item, and move no other. The id is false if there is no room. Strong. */
    id add(const T &item) { return add_(item); }
    id add(value_type &&item) { return add_(std::move(item)); }
    /* These four give false for a stale id. get and set throw only as T's assignment does. */
    bool erase(id which) noexcept { return C_::array_delete(&a_, {which.bits}); }
    bool live(id which) const noexcept { return find_(which) != SPARR_NONE; }
    bool get(id which, value_type *out) const {
        if (C_::array_tiled_) return C_::array_get(&a_, {which.bits}, (bytes_ *)out);
        const size_t slot = find_(which);
        if (slot != SPARR_NONE) *out = *row_(slot);
        return slot != SPARR_NONE;
    }
    bool set(id which, value_type item) {
        if (C_::array_tiled_)
            return C_::array_set(&a_, {which.bits}, *(bytes_ *)SPARR_ADDRESS_(item));
        const hold_<C_> held(&a_, !SPARR_TRIVIAL_(T));
        const size_t slot = find_(which);
        if (slot != SPARR_NONE) *(T *)row_(slot) = std::move(item);
        return slot != SPARR_NONE;
    }
    /* The ids in loop order, for a range-for with the rules of SPARR_FOREACH_ID. */
    loop_range_<id_walk_<C_, id>> ids() const noexcept { return {s_()}; }
    /* The same with a copy of each item, in a struct whose members are `id` and `item`. */
    loop_range_<value_walk_<C_, id, T>> values() const noexcept { return {s_()}; }

    /* These five are passes that erase items and say how many. Basic: a throw ends the pass, and
     * drops its marks. erase_if calls bool f(T &) once on each item. */
    template <class F> SPARR_ALWAYS_INLINE_ size_t erase_if(F &&f) {
        return erase_if_(flag_<C_::array_tiled_>(), context_<F>(f));
    }
    /* Runs the kernel bool f(T &) as SPARR_UPDATE does. Destructors run after it has ended. */
    template <class F> size_t update(F &&f) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T>()));
        return erase_if_(std::true_type(), context_<F>(f));
    }
    /* The same as mark(f, 0, 1) and erase_marked(then). */
    template <class F, class Then> size_t update(F &&f, Then &&then) {
        if (!idle_(*this)) return 0;
        SPARR_ON_THROW_(mark(f, 0, 1), erase_marked([](const T &) { return false; }));
        return erase_marked(then);
    }
    /* Erases the marked items, or those for which bool then(T &) is true. */
    size_t erase_marked() noexcept { return C_::array_delete_marked(&a_, nullptr, nullptr); }
    template <class Then> size_t erase_marked(Then &&then) {
        SPARR_REFUSE_A_COPY_((takes_copy_<Then, T>()));
        return C_::array_delete_marked(&a_, ask_<callee_<Then>>, (void *)context_<Then>(then));
    }
    /* As update on one of `parts` shares, but only marks. Threads may run different parts at once.
     * Basic: erase_marked must follow even if f throws. */
    template <class F> void mark(F &&f, size_t part, size_t parts) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T>()));
        C_::template updater<T, callee_<F>>::run_mark(&a_, context_<F>(f), part, parts);
    }
    /* Runs bool f(V &, const T &) as SPARR_OUTPUT does, and says how many it filled. Strong. */
    template <class V, class F> size_t output(V *out, size_t max, F &&f) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, V, T>()));
        return C_::template outputter<V, callee_<F>>::run(&a_, out, max, context_<F>(f));
    }
    /* The same for one of `parts` shares. Threads may fill one buffer, each from its part_start. */
    template <class V, class F>
    size_t output_part(V *out, size_t max, F &&f, size_t part, size_t parts) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, V, T>()));
        return C_::template outputter<V, callee_<F>>::run_part(&a_, out, max, context_<F>(f), part,
                                                               parts);
    }
    size_t part_start(size_t part, size_t parts) const noexcept {
        return C_::array_part_start(&a_, part, parts);
    }
    /* Runs bool f(R &, const T &) and void merge(R &, const R &) as SPARR_REDUCE does. Strong. */
    template <class R, class F, class Merge> size_t reduce(R *total, F &&f, Merge &&merge) const {
        SPARR_REFUSE_A_COPY_((fills_copy_<F, R, T>() || fills_copy_<Merge, R, R>()));
        return C_::template reducer<R, callee_<Merge>, callee_<F>>::run_reduce_(
            &a_, total, context_<F>(f), context_<Merge>(merge));
    }
    /* Adds as many of n items as fit, each as T(), fills each with void f(T &, uint32_t i), and
     * says how many. Basic: the item on which f throws is erased. */
    template <class F> size_t spawn(size_t n, F &&f) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T, uint32_t>() || takes_copy_<F, T, size_t>()));
        return spawn_(flag_<C_::plain>(), n, context_<F>(f));
    }

    /* These three are the C functions of those names, for a trivially copyable T. */
    uint64_t hash() const noexcept {
        bytes_ room;
        return sparr_swarm_hash_(seen_(), of_bytes_(), &room);
    }
    size_t save(void *out, size_t max) const noexcept {
        bytes_ room;
        return sparr_swarm_save_(seen_(), of_bytes_(), out, max, &room);
    }
    bool load(const void *image, size_t size) noexcept {
        return load_(
            [=](sparr_swarm_ *s) { return sparr_swarm_load_(s, of_bytes_(), image, size); });
    }
    /* As load_with in C, with bool convert(T &, const void *old, size_t old_size). Each item starts
     * as T(). Strong. */
    template <class F> bool load_with(const void *image, size_t size, F &&convert) {
        SPARR_REFUSE_A_COPY_((takes_copy_<F, T, const void *, size_t>()));
        bytes_ room;
        const sparr_conversion_ how = {convert_<callee_<F>>, (void *)context_<F>(convert), &room};
        return load_([=](sparr_swarm_ *s) {
            return sparr_swarm_load_with_(s, of_bytes_(), image, size, how);
        });
    }

    /* The rest is only for rows. These give nullptr, a false id or end() where there is no item. */
    T *ptr(id which) noexcept { return ptr_(find_(which)); }
    const T *ptr(id which) const noexcept { return ptr_(find_(which)); }
    id id_of(const T *item) const noexcept { return id(sparr_swarm_id_in_(s_(), locate_(item))); }
    iterator get_iterator(const T *item) noexcept { return at_(locate_(item)); }
    const_iterator get_iterator(const T *item) const noexcept { return at_(locate_(item)); }

    /* These six add an item, and ignore a hint. If there is no room they throw what the allocator
     * threw, or else std::bad_alloc. Strong. */
    template <class... Args> SPARR_ALWAYS_INLINE_ iterator emplace(Args &&...args) {
        const sparr_taken_ taken = sparr_swarm_take_one_(s_(), throwing_());
        if (!taken.at.live) return report_no_memory_(), end();
        make_(taken, std::forward<Args>(args)...);
        return at_(runs_no_code_<Args...>() ? taken.at.first : find_(id(taken.id)));
    }
    SPARR_ALWAYS_INLINE_ iterator insert(const T &item) { return emplace(item); }
    SPARR_ALWAYS_INLINE_ iterator insert(value_type &&item) { return emplace(std::move(item)); }
    template <class... Args> iterator emplace_hint(const_iterator, Args &&...args) {
        return emplace(std::forward<Args>(args)...);
    }
    iterator insert(const_iterator, const T &item) { return emplace(item); }
    iterator insert(const_iterator, value_type &&item) { return emplace(std::move(item)); }

    /* These four add items one by one in that way, even its own. Basic: the earlier ones stay. */
    void insert(size_t n, const T &item) { repeat_(n, item); }
    void insert(std::initializer_list<value_type> items) { insert_range(items); }
    template <class It, class = if_iterator_<It>> void insert(It first, It last) {
        add_all_(first, last, false);
    }
    template <class Range> void insert_range(Range &&range) { add_range_(range, false); }

    /* These four are the same after clear. */
    void assign(size_t n, const T &item) {
        if (id_of(SPARR_ADDRESS_(item))) return assign(n, value_type(item));
        if (n > max_size()) return report_too_many_();
        if (idle_(*this)) clear(), repeat_(n, item);
    }
    void assign(std::initializer_list<value_type> items) { assign_range(items); }
    template <class It, class = if_iterator_<It>> void assign(It first, It last) {
        add_all_(first, last, true);
    }
    template <class Range> void assign_range(Range &&range) { add_range_(range, true); }

    /* Erases each item for which bool same(item, the one before it) is true, as erase_if would. */
    template <class Same = std::equal_to<value_type>> size_t unique(Same same = Same()) {
        T *before = nullptr;
        return erase_if([&](T &item) {
            T *const other = before;
            before = SPARR_ADDRESS_(item);
            return other && bool(same(item, *other));
        });
    }
    /* Sorts the items by swapping them, and gives each a new id. Basic, but strong unless a swap
     * throws. */
    template <class Less = std::less<value_type>> void sort(Less less = Less()) {
        if (!sparr_may_change_swarm_(!s_()->pass && !s_()->marked) || empty()) return;
        const hold_<C_> held(&a_, true);
        sort_rows_<value_type>(s_(), (row_walk_<C_>::k(), throwing_()), less);
    }

    /* These two erase, and give the iterator from which a loop meets every later item. */
    SPARR_ALWAYS_INLINE_ iterator erase(const_iterator at) noexcept {
        if (!may_erase_(at.walk_.is_live_in(s_()))) return end();
        at.walk_.erase(s_());
        return iterator(at.walk_);
    }
    iterator erase(const_iterator first, const_iterator last) noexcept {
        if (first == last) return iterator(first.walk_);
        if (!may_erase_(first.walk_.is_live_in(s_())) ||
            !may_erase_range_(first < last && last.walk_.may_end_a_range_in(s_())))
            return end();
        return at_(erase_slots_<order_>(s_(), k_(), first.walk_.slot(), last.walk_.slot_or_none()));
    }

    /* A loop's body may add, and may erase the current item, or any item of a stable swarm. A
     * range-for ends where SPARR_FOREACH would. */
    SPARR_ALWAYS_INLINE_ iterator begin() noexcept { return iterator(row_walk_<C_>::first(s_())); }
    SPARR_ALWAYS_INLINE_ iterator end() noexcept { return at_(SPARR_NONE); }
    SPARR_ALWAYS_INLINE_ const_iterator begin() const noexcept {
        return iterator(row_walk_<C_>::first(s_()));
    }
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
    enum { order_ = (Kind - 1) % 3 + 1 };
    home_<Allocator> a_;

    SPARR_ALWAYS_INLINE_ sparr_swarm_ *s_() const { return &a_.swarm_; }
    /* The same for a member that could tell a kernel's SIMD loop from its plain one. */
    SPARR_ALWAYS_INLINE_ sparr_swarm_ *seen_() const { return SPARR_SPOIL_PROOF_(), s_(); }
    bool idle_(const swarm &other) const {
        return sparr_may_change_swarm_(!seen_()->pass && !other.s_()->pass);
    }
    SPARR_INLINE_ const sparr_kind_ *k_() { return C_::array_kind_(); }
    /* The same for a member that passes on its allocator's exceptions. */
    SPARR_INLINE_ const sparr_kind_ *throwing_() {
        return kind_of_<C_, value_type, Allocator,
                        !std::is_same<Allocator, heap_<value_type>>::value>();
    }
    SPARR_INLINE_ const sparr_kind_ *of_bytes_() {
        static_assert(SPARR_TRIVIAL_(T), "hash, save and load need a trivially copyable item");
        return k_();
    }
    bool trim_(size_t least) { return sparr_swarm_trim_(seen_(), k_(), least); }
    size_t find_(id which) const { return C_::array_find_(&a_, {which.bits}); }
    size_t next_(size_t slot) const { return next_slot_<order_>(s_(), slot); }
    size_t locate_(const T *p) const { return sparr_swarm_locate_(seen_(), row_walk_<C_>::k(), p); }
    SPARR_ALWAYS_INLINE_ value_type *row_(size_t slot) const {
        return (value_type *)sparr_swarm_single_(s_(), k_(), slot).bytes;
    }
    T *ptr_(size_t slot) const {
        if (slot == SPARR_NONE) return nullptr;
        return (T *)sparr_swarm_single_(s_(), row_walk_<C_>::k(), slot).bytes;
    }
    SPARR_ALWAYS_INLINE_ iterator at_(size_t slot) const {
        return iterator(row_walk_<C_>::at(s_(), slot));
    }

    template <class F> SPARR_CALLER_ bool ask_(bytes_ *item, void *f) {
        SPARR_INLINED_ return bool((*static_cast<F *>(f))(*(T *)item));
    }
    template <class F> SPARR_ALWAYS_INLINE_ size_t erase_if_(std::false_type, F *f) {
        return C_::array_delete_if(&a_, ask_<F>, (void *)f);
    }
    template <class F> size_t erase_if_(std::true_type, F *kernel) {
        return C_::template updater<T, F>::run(&a_, kernel);
    }

    template <class F> static bool convert_(void *item, const void *old, size_t old_size, void *f) {
        return bool((*static_cast<F *>(f))(*SPARR_CONSTRUCT_((value_type *)item), old, old_size));
    }
    template <class Loader> bool load_(const Loader &load_bytes) {
        if (C_::plain) return load_bytes(s_());
        swarm bytes(a_.allocator); /* whose items the allocator has yet to make */
        bytes.s_()->barred = s_()->barred;
        if (!idle_(*this) || !load_bytes(bytes.s_())) return false;
        for (size_t slot = 0; (slot = bytes.next_(slot)) != SPARR_NONE; slot++)
            bytes.place_(std::true_type(), bytes.row_(slot),
                         value_type(std::move(*bytes.row_(slot))));
        clear();
        trade_(bytes);
        return true;
    }

    template <class Item> id add_(Item &&item) {
        if (C_::array_tiled_) return id(sparr_swarm_add_(s_(), k_(), SPARR_ADDRESS_(item)));
        const sparr_taken_ taken = sparr_swarm_take_one_(s_(), k_());
        if (taken.at.live) make_(taken, std::forward<Item>(item));
        return id(taken.id);
    }
    template <class... Args> static constexpr bool runs_no_code_() {
        return C_::plain && std::is_trivially_constructible<T, Args...>::value;
    }
    /* The slot is taken first, so that the constructor may add. */
    template <class... Args>
    SPARR_ALWAYS_INLINE_ void make_(const sparr_taken_ &taken, Args &&...args) {
        const hold_<C_> held(&a_, !runs_no_code_<Args...>());
        typedef flag_<std::is_constructible<T, Args...>::value ||
                      std::uses_allocator<value_type, Allocator>::value>
            has_constructor;
        SPARR_ON_THROW_(
            place_(has_constructor(), (value_type *)taken.at.bytes, std::forward<Args>(args)...),
            abandon_slot_<order_>(s_(), *k_(), taken.at.first));
    }
    template <class... Args> void place_(std::true_type, value_type *row, Args &&...args) {
        traits_::construct(a_.allocator, row, std::forward<Args>(args)...);
    }
    /* An allocator's construct cannot use braces, so it gets an aggregate to move. */
    template <class... Args> void place_(std::false_type, value_type *row, Args &&...args) {
        brace_(flag_<C_::watched>(), row, std::forward<Args>(args)...);
    }
    SPARR_ALLOW_NARROWING_
    template <class... Args> void brace_(std::true_type, value_type *row, Args &&...args) {
        traits_::construct(a_.allocator, row, value_type{std::forward<Args>(args)...});
    }
    template <class... Args> void brace_(std::false_type, void *row, Args &&...args) {
        ::new (row) T{std::forward<Args>(args)...};
    }
    SPARR_END_QUIET_

    /* With exceptions off, a failure gives end(), and is reported only once. */
    template <class... Item> void repeat_(size_t n, const Item &...item) {
        if (n > max_size() - size()) return report_too_many_();
        while (n-- && emplace(item...) != end()) continue;
    }
    template <class Range> void add_range_(Range &range, bool replaces) {
        using std::begin;
        using std::end;
        auto first = begin(range);
        add_all_(first, end(range), replaces);
    }
    /* A range of this swarm's own items would meet what is added, or be cleared away. So those go
     * to another swarm first. */
    template <class It, class End> void add_all_(It &first, const End &last, bool replaces) {
        typedef decltype(*first) Item;
        typedef flag_<std::is_reference<Item>::value &&
                      std::is_same<typename std::decay<Item>::type, value_type>::value>
            may_be_own;
        if (replaces && !idle_(*this)) return;
        swarm copies(a_.allocator), *to = nullptr;
        for (; first != last; ++first) {
            Item &&item = *first;
            if (!to) to = owns_(item, may_be_own()) ? &copies : this;
            if (replaces && to == this) clear(), replaces = false;
            if (to->emplace(std::forward<Item>(item)) == end()) return;
        }
        if (replaces) clear();
        add_copies_<Item>(copies, may_be_own());
    }
    bool owns_(const T &item, std::true_type) const { return bool(id_of(SPARR_ADDRESS_(item))); }
    template <class Item> bool owns_(Item &, std::false_type) const { return false; }
    template <class Item> void add_copies_(swarm &copies, std::true_type) {
        for (T &item : copies) emplace(static_cast<Item>(item));
    }
    template <class Item> void add_copies_(swarm &, std::false_type) {}

    template <class F> size_t spawn_(std::true_type, size_t n, F *f) {
        return C_::template spawner<F>::run(&a_, n, f);
    }
    template <class F> size_t spawn_(std::false_type, size_t n, F *f) {
        const hold_<C_> held(&a_, true);
        size_t i = 0;
        for (sparr_taken_ taken; i < n && (taken = sparr_swarm_take_one_(s_(), k_())).at.live;
             i++) {
            make_(taken);
            SPARR_ON_THROW_((*f)(*(value_type *)taken.at.bytes, (uint32_t)i), erase(id(taken.id)));
        }
        return i;
    }

    /* Copies the slots and the ids into a new swarm, and then makes each item from a Source. */
    template <class Source> void fill_(const swarm &other) {
        const hold_<C_> held(&other.a_, !C_::plain);
        sparr_kind_ k = *throwing_();
        if (!C_::plain) k.relocate = [](void *, void *, void *) {};
        if (!sparr_swarm_copy_(s_(), other.seen_(), &k)) return report_no_memory_();
        s_()->barred = other.s_()->barred;
        for (size_t to = 0, from = 0; !C_::plain && (to = next_(to)) != SPARR_NONE; to++, from++) {
            from = Kind == SPARR_BIRTH_ROWS ? other.next_(from) : to;
            SPARR_ON_THROW_(
                place_(std::true_type(), row_(to), static_cast<Source>(*other.row_(from))),
                abandon_from_(to));
        }
    }
    void abandon_from_(size_t slot) {
        for (size_t end; (end = sparr_swarm_end_(s_(), k_())) > slot;)
            abandon_slot_<order_>(s_(), *k_(), end - 1);
    }

    /* Swaps all but the allocators, and leads the iterators to their new homes. */
    void trade_(swarm &other) {
        const sparr_swarm_ mine = *s_();
        *s_() = *other.s_();
        *other.s_() = mine;
        anchor_(), other.anchor_();
    }
    void anchor_() {
        if (k_()->iterated && capacity()) *sparr_swarm_anchor_(s_()) = s_();
    }
    void free_() {
        if (k_()->destroy) clear();
        sparr_swarm_free_(s_(), k_());
    }
    template <class From> void assign_if_(std::true_type, From &&heap) {
        a_.allocator = std::forward<From>(heap);
    }
    void assign_if_(std::false_type, const Allocator &) {}
    bool swap_allocators_(swarm &other, std::true_type, bool) {
        using std::swap;
        return swap(a_.allocator, other.a_.allocator), true;
    }
    bool swap_allocators_(swarm &, std::false_type, std::true_type) const { return true; }
    bool swap_allocators_(swarm &other, std::false_type, std::false_type) const {
        if (a_.allocator == other.a_.allocator) return true;
        SPARR_MISUSE_("sparsearray: swapping swarms whose allocators are not equal");
        return false;
    }
    void take_(swarm &other, std::true_type) {
        if (!idle_(other)) return;
        trade_(other);
        other.s_()->adds = s_()->adds;
        other.s_()->barred = s_()->barred;
    }
    void take_(swarm &other, std::false_type) {
        if (a_.allocator == other.a_.allocator) return take_(other, std::true_type());
        if (!idle_(other)) return;
        fill_<T &&>(other);
        other.clear();
    }
};

#ifdef __cpp_deduction_guides
template <class It, class T = typename std::iterator_traits<It>::value_type, class A = heap_<T>,
          class = typename A::value_type>
swarm(It, It, A = A()) -> swarm<T, SPARR_STABLE_ROWS, A>;
template <class T, class A = heap_<T>>
swarm(std::initializer_list<T>, A = A()) -> swarm<T, SPARR_STABLE_ROWS, A>;
#endif
#ifdef __cpp_lib_ranges_to_container
template <class Range, class T = std::ranges::range_value_t<Range>, class A = heap_<T>>
swarm(std::from_range_t, Range &&, A = A()) -> swarm<T, SPARR_STABLE_ROWS, A>;
#endif

/* These three are the members, as std::hive spells them. */
template <class T, int Kind, class A>
void swap(swarm<T, Kind, A> &a, swarm<T, Kind, A> &b) noexcept {
    a.swap(b);
}
template <class T, int Kind, class A, class F> size_t erase_if(swarm<T, Kind, A> &a, F &&f) {
    return a.erase_if(f);
}
template <class T, int Kind, class A, class U = typename std::remove_const<T>::type>
size_t erase(swarm<T, Kind, A> &a, const U &value) {
    return a.erase_if([&value](const T &item) { return item == value; });
}

} // namespace sparr

template <class Swarm> struct std::hash<sparr::swarm_id_<Swarm>> {
    size_t operator()(sparr::swarm_id_<Swarm> id) const noexcept { return (size_t)(id.bits >> 5); }
};
