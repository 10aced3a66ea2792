/* Sorting a swarm's rows. The slots that are live stay so, and their items are swapped. */
#pragma once

#include "hooks.hpp"

#include <algorithm>

namespace sparr {

SPARR_DEFINE_CHECK_(may_sort_on_,
                    "sparsearray: the comparison of sort added to or erased from its swarm")

template <class T> struct ranked_ {
    T *row;
    size_t rank; /* how many items came before it */
};

/* Puts the item of sorted[i] where the item of rank i was, one cycle at a time. */
template <class T> SPARR_FN_ void permute_(ranked_<T> *sorted, size_t count) {
    using std::swap;
    for (size_t start = 0; start < count; start++) {
        T *to = sorted[start].row;
        for (size_t i = sorted[start].rank; i != start;) {
            const ranked_<T> from = sorted[i];
            swap(*to, *from.row);
            sorted[i].rank = i;
            to = from.row, i = from.rank;
        }
    }
}

/* The ids change before any item does, so that no old one names another item if a swap throws. */
template <class T, class Less>
SPARR_FN_ void sort_rows_(sparr_swarm_ *s, const sparr_kind_ *k, Less &less) {
    const size_t count = s->head.count, bytes = count * sizeof(ranked_<T>);
    const uint64_t adds = s->adds;
    const auto give_back = [=](ranked_<T> *list) {
        sparr_swarm_heap_(s, k, list, bytes, alignof(ranked_<T>));
    };
    const std::unique_ptr<ranked_<T>[], decltype(give_back)> list(
        (ranked_<T> *)sparr_swarm_heap_(s, k, nullptr, bytes, alignof(ranked_<T>)), give_back);
    if (!list) return report_no_memory_();
    size_t rank = 0;
    SPARR_EACH_SLOT_(s, k, slot)
        list[rank] = {(T *)sparr_swarm_single_(s, k, slot).bytes, rank}, rank++;
    std::sort(list.get(), list.get() + count, [&less](const ranked_<T> &a, const ranked_<T> &b) {
        return bool(less(*a.row, *b.row));
    });
    if (!may_sort_on_(s->adds == adds && !s->doomed)) return;
    SPARR_EACH_SLOT_(s, k, slot) {
        uint64_t *const id = sparr_swarm_id_(s, slot);
        *id = sparr_make_id_(s->adds++, sparr_index_of_(*id));
    }
    permute_(list.get(), count);
}

} // namespace sparr
