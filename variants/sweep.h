/* A sweep walks a bitmap a word at a time and takes one mask of verdicts for each word, which it
 * deletes or writes to marks. delete_if, mark_if, delete_marked and update are sweeps. */
#ifndef SPARR_SWEEP_H_
#define SPARR_SWEEP_H_

#include "marks.h"
#include "occupancy.h"

typedef struct {
    size_t index, end; /* words: the sweep goes on while index < end */
    uint64_t *marks;   /* NULL to delete at once */
    size_t deleted, count_before;
} sparr_sweep_;

SPARR_INLINE_ sparr_sweep_ sparr_sweep_all_(sparr_bitmap_ v) {
    const sparr_sweep_ sweep = {sparr_bitmap_used_word_(v, 0), v.word_count, NULL, 0,
                                v.head->count};
    return sweep;
}

SPARR_INLINE_ sparr_sweep_ sparr_sweep_range_(sparr_bitmap_ v, size_t begin, size_t end,
                                              uint64_t *marks) {
    end = sparr_marks_open_(marks, begin, end, v.rows.capacity);
    const sparr_sweep_ sweep = {sparr_bitmap_used_word_(v, begin / 64), SPARR_WORDS_(end), marks, 0,
                                v.head->count};
    return sweep;
}

/* Acts on the current word's verdicts, ignoring any on holes, and moves to the next used word. */
SPARR_INLINE_ void sparr_sweep_settle_(sparr_bitmap_ v, sparr_sweep_ *sweep, uint64_t verdicts) {
    const uint64_t dead = verdicts & v.words[sweep->index];
    if (sweep->marks) {
        sweep->marks[sweep->index] = dead;
    } else if (!SPARR_LIKELY_(dead == 0)) {
        const size_t count = sparr_popcount_(dead);
        sparr_bitmap_release_bits_(v, sweep->index, dead, count);
        sweep->deleted += count;
    }
    sweep->index = sparr_bitmap_used_word_(v, sweep->index + 1);
}

SPARR_INLINE_ size_t sparr_sweep_finish_(sparr_bitmap_ v, sparr_sweep_ sweep) {
    return sparr_deleted_(sweep.deleted, sweep.count_before, v.head->count);
}

SPARR_INLINE_ size_t sparr_sweep_marked_(sparr_bitmap_ v, const uint64_t *marks) {
    sparr_sweep_ sweep = sparr_sweep_all_(v);
    while (sweep.index < sweep.end) sparr_sweep_settle_(v, &sweep, marks[sweep.index]);
    return sweep.deleted;
}

/* Most items live on, so a branch is cheaper than working out the bit each time. */
SPARR_INLINE_ void sparr_note_verdict_(uint64_t *verdicts, size_t bit, bool verdict) {
    if (SPARR_LIKELY_(!verdict)) return;
    SPARR_KEEP_BRANCH_();
    *verdicts |= sparr_bit_(bit);
}

/* Calls fn on each of a word's items, in the kind of loop that suits its holes. The callback is
 * called from typed code: through an untyped go-between, GCC at -Og finds it too late to inline it,
 * which is an error if it is always_inline. */
#define SPARR_JUDGE_WORD_(name)                                                                 \
    SPARR_INLINE_ uint64_t name##_judge_word_(name##_item *items_, uint64_t live_,              \
                                              bool (*fn_)(name##_item *, void *), void *ctx_) { \
        uint64_t verdicts_ = 0;                                                                 \
        if (live_ == SPARR_ALL_) {                                                              \
            SPARR_UNROLL_MORE_                                                                  \
            for (size_t bit_ = 0; bit_ < 64; bit_++)                                            \
                sparr_note_verdict_(&verdicts_, bit_, fn_(items_ + bit_, ctx_));                \
        } else if (sparr_dense_(live_)) {                                                       \
            while (live_) {                                                                     \
                const size_t first_ = sparr_lowest_(live_), last_ = sparr_pop_run_(&live_);     \
                SPARR_UNROLL_                                                                   \
                for (size_t bit_ = first_; bit_ <= last_; bit_++)                               \
                    sparr_note_verdict_(&verdicts_, bit_, fn_(items_ + bit_, ctx_));            \
            }                                                                                   \
        } else {                                                                                \
            SPARR_UNROLL_                                                                       \
            while (live_) {                                                                     \
                const size_t bit_ = sparr_pop_lowest_(&live_);                                  \
                sparr_note_verdict_(&verdicts_, bit_, fn_(items_ + bit_, ctx_));                \
            }                                                                                   \
        }                                                                                       \
        return verdicts_;                                                                       \
    }

#define SPARR_DELETE_MARKED_(name)                                            \
    SPARR_FN_ size_t name##_delete_marked(name *a_, const uint64_t *marks_) { \
        return sparr_sweep_marked_(name##_view_(a_), marks_);                 \
    }

#define SPARR_SWEEPS_(name)                                                                       \
    SPARR_JUDGE_WORD_(name)                                                                       \
    SPARR_DELETE_MARKED_(name)                                                                    \
    SPARR_INLINE_ size_t name##_sweep_(name *a_, sparr_sweep_ s_,                                 \
                                       bool (*fn_)(name##_item *, void *), void *ctx_) {          \
        const sparr_bitmap_ v_ = name##_view_(a_);                                                \
        while (s_.index < s_.end) {                                                               \
            name##_item *const items_ = (name##_item *)sparr_rows_at_(v_.rows, s_.index * 64);    \
            sparr_sweep_settle_(v_, &s_,                                                          \
                                name##_judge_word_(items_, v_.words[s_.index], fn_, ctx_));       \
        }                                                                                         \
        return sparr_sweep_finish_(v_, s_);                                                       \
    }                                                                                             \
    SPARR_INLINE_ size_t name##_delete_if(name *a_, bool (*fn_)(name##_item *, void *),           \
                                          void *ctx_) {                                           \
        return name##_sweep_(a_, sparr_sweep_all_(name##_view_(a_)), fn_, ctx_);                  \
    }                                                                                             \
    SPARR_INLINE_ void name##_mark_if(name *a_, size_t begin_, size_t end_,                       \
                                      bool (*fn_)(name##_item *, void *), void *ctx_,             \
                                      uint64_t *marks_) {                                         \
        name##_sweep_(a_, sparr_sweep_range_(name##_view_(a_), begin_, end_, marks_), fn_, ctx_); \
    }

#endif /* SPARR_SWEEP_H_ */
