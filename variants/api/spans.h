/* The loop over spans. A span is a run as the user sees it, with a pointer to its items. */
#ifndef SPARR_API_SPANS_H_
#define SPARR_API_SPANS_H_

#include "pointers.h"

#define SPARR_FOREACH_SPAN(name, a, s)                                                            \
    for (name##_must_not_be_a_ColumnSA_or_a_TileSA_for_spans_ s = name##_first_span_(a); s.count; \
         name##_next_span_(&s))

/* What the loop remembers, apart from the members that its body sees and might change. */
typedef struct {
    size_t count_at_start;
    sparr_run_ run;
} sparr_spans_;

/* Moves to the next run. That is an empty one at the end, and after the body added or deleted. */
SPARR_INLINE_ void sparr_spans_step_(sparr_array_ a, sparr_spans_ *spans) {
    const bool whole = sparr_may_span_(*a.count, spans->count_at_start);
    spans->run = a.slots_->run_(a.self, whole ? spans->run.first + spans->run.count : SPARR_NONE);
}

/* The typedef is for an array that has the name of one of the members, which C++ would confuse. */
#define SPARR_DEFINE_SPANS_(name)                                         \
    typedef const name name##_viewed_;                                    \
    typedef struct {                                                      \
        name##_item *items;                                               \
        size_t count, first;                                              \
        name##_viewed_ *array_;                                           \
        sparr_spans_ spans_;                                              \
    } name##_span_, name##_must_not_be_a_ColumnSA_or_a_TileSA_for_spans_; \
    SPARR_FN_ void name##_next_span_(name##_span_ *s_) {                  \
        sparr_spans_step_(name##_array_(s_->array_), &s_->spans_);        \
        s_->first = s_->spans_.run.first;                                 \
        s_->count = s_->spans_.run.count;                                 \
        s_->items = name##_pointer_(s_->array_, s_->first);               \
    }                                                                     \
    SPARR_FN_ name##_span_ name##_first_span_(const name *a_) {           \
        name##_span_ s_ = {NULL, 0, 0, a_, {name##_count(a_), {0, 0}}};   \
        name##_next_span_(&s_);                                           \
        return s_;                                                        \
    }

#endif /* SPARR_API_SPANS_H_ */
