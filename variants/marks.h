/* Deleting in two steps, so that threads can share the first: mark_if and delete_marked, slot by
 * slot. The bitmap variants have faster ones in sweep.h. */
#ifndef SPARR_MARKS_H_
#define SPARR_MARKS_H_

#include "bulk.h"

/* Zeroes the marks of a range and returns its end, cut to the capacity; 0 for an empty or a bad
 * range. */
SPARR_INLINE_ size_t sparr_marks_open_(uint64_t *marks, size_t begin, size_t end, size_t capacity) {
    if (!sparr_may_mark_(begin, end, capacity)) return 0;
    end = sparr_min_(end, capacity);
    SPARR_MEMSET_(marks + begin / 64, 0, SPARR_WORDS_(end - begin) * sizeof *marks);
    return end;
}

/* `delete_live` deletes a slot if it is live, and says whether it was. */
SPARR_INLINE_ size_t sparr_delete_marked_(void *array, bool (*delete_live)(void *, size_t),
                                          size_t capacity, const uint64_t *marks) {
    size_t deleted = 0;
    for (size_t word = 0; word < SPARR_WORDS_(capacity); word++)
        for (uint64_t rest = marks[word]; rest;)
            if (delete_live(array, word * 64 + sparr_pop_lowest_(&rest))) deleted++;
    return deleted;
}

#define SPARR_MARKS_(name, family)                                                         \
    SPARR_FN_ bool name##_delete_live_(void *a_, size_t slot_) {                           \
        const bool live_ = family##live_(name##_view_(a_), slot_);                         \
        if (live_) family##release_(name##_view_(a_), slot_);                              \
        return live_;                                                                      \
    }                                                                                      \
    SPARR_INLINE_ void name##_mark_if(name *a_, size_t begin_, size_t end_,                \
                                      bool (*fn_)(name##_item *, void *), void *ctx_,      \
                                      uint64_t *marks_) {                                  \
        end_ = sparr_marks_open_(marks_, begin_, end_, name##_capacity(a_));               \
        for (size_t slot_ = begin_; slot_ < end_; slot_++) {                               \
            name##_item *const p_ = name##_at(a_, slot_);                                  \
            if (p_ && fn_(p_, ctx_)) sparr_bits_set_(marks_, slot_, true);                 \
        }                                                                                  \
    }                                                                                      \
    SPARR_FN_ size_t name##_delete_marked(name *a_, const uint64_t *marks_) {              \
        return sparr_delete_marked_(a_, name##_delete_live_, name##_capacity(a_), marks_); \
    }

/* The whole interface of an ordered array, and of any other, that is not built on the bitmap. */
#define SPARR_ORDERED_(name, family) \
    SPARR_BASIC_(name, family)       \
    SPARR_NEW_AT_(name, family)      \
    SPARR_MARKS_(name, family)
#define SPARR_BASIC_(name, family)           \
    SPARR_ARRAY_(name, family, family##run_) \
    SPARR_DELETE_IF_(name)

#endif /* SPARR_MARKS_H_ */
