/* Slots as one bit each, followed by two summaries that have one bit for each word. `used` finds
 * the next word that has an item and `open` the next that has a hole, so take, release and next
 * cost O(log64 N) at worst and O(1) within a word. */
#pragma once

#include "cursor.h"
#include "summary.h"

#define SPARR_BITMAP_WORDS_(capacity) \
    (SPARR_WORDS_(capacity) + 2 * SPARR_SUMMARY_WORDS_(SPARR_WORDS_(capacity)))

typedef struct {
    size_t count;
    size_t first_open; /* every word below this one is full */
} sparr_bitmap_head_;

typedef struct {
    sparr_bitmap_head_ *head;
    uint64_t *words, *used, *open;
    size_t word_count, capacity;
} sparr_bitmap_;

/* `words` has SPARR_BITMAP_WORDS_(capacity) words: the slots' own, then the two summaries. */
SPARR_INLINE_ sparr_bitmap_ sparr_bitmap_of_(sparr_bitmap_head_ *head, uint64_t *words,
                                             size_t capacity) {
    const size_t count = SPARR_WORDS_(capacity);
    uint64_t *const used = words + count;
    const sparr_bitmap_ v = {head,  words,   used, used + SPARR_SUMMARY_WORDS_(count),
                             count, capacity};
    return v;
}

/* Brings the summaries up to date with a word that was `old`. */
SPARR_OUTLINE_ void sparr_bitmap_summarise_(uint64_t *words, size_t capacity, size_t index,
                                            uint64_t old) {
    const sparr_bitmap_ v = sparr_bitmap_of_(NULL, words, capacity);
    const uint64_t word = words[index];
    if ((old == 0) != (word == 0)) sparr_summary_set_(v.used, v.word_count, 0, index, word != 0);
    if ((old == SPARR_ALL_) != (word == SPARR_ALL_))
        sparr_summary_set_(v.open, v.word_count, SPARR_ALL_, index, word != SPARR_ALL_);
}

/* Every change to a word goes through here, to keep the summaries in step. */
SPARR_INLINE_ void sparr_bitmap_set_word_(sparr_bitmap_ v, size_t index, uint64_t word) {
    const uint64_t old = v.words[index];
    v.words[index] = word;
    if (!SPARR_LIKELY_(old + 1 > 1 && word + 1 > 1)) /* one is empty or full */
        sparr_bitmap_summarise_(v.words, v.capacity, index, old);
}

/* The lowest word >= index that has an item, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_bitmap_used_word_(sparr_bitmap_ v, size_t index) {
    if (SPARR_LIKELY_(index < v.word_count && v.words[index])) return index;
    return sparr_summary_next_(v.used, v.word_count, 0, index);
}

/* The lowest word >= index that is not all ones, or SPARR_NONE. */
SPARR_INLINE_ size_t sparr_bitmap_open_word_(sparr_bitmap_ v, size_t index) {
    if (SPARR_LIKELY_(index < v.word_count && v.words[index] != SPARR_ALL_)) return index;
    return sparr_summary_next_(v.open, v.word_count, SPARR_ALL_, index);
}

SPARR_INLINE_ bool sparr_bitmap_live_(sparr_bitmap_ v, size_t slot) {
    return slot < v.capacity && sparr_bits_get_(v.words, slot);
}

SPARR_INLINE_ size_t sparr_bitmap_take_at_(sparr_bitmap_ v, size_t slot) {
    sparr_bitmap_set_word_(v, slot / 64, v.words[slot / 64] | sparr_bit_(slot));
    v.head->count++;
    return slot;
}

/* There must be one. */
SPARR_INLINE_ size_t sparr_bitmap_lowest_hole_(sparr_bitmap_ v) {
    const size_t index = v.head->first_open = sparr_bitmap_open_word_(v, v.head->first_open);
    return index * 64 + sparr_lowest_(~v.words[index]);
}

SPARR_INLINE_ size_t sparr_bitmap_take_(sparr_bitmap_ v) {
    if (v.head->count == v.capacity) return SPARR_NONE;
    return sparr_bitmap_take_at_(v, sparr_bitmap_lowest_hole_(v));
}

/* Takes the lowest holes of the first word that has any. */
SPARR_INLINE_ sparr_block_ sparr_bitmap_take_block_(sparr_bitmap_ v, size_t max) {
    if (v.head->count == v.capacity) return sparr_no_block_();
    const size_t index = v.head->first_open = sparr_bitmap_open_word_(v, v.head->first_open);
    const uint64_t taken =
        sparr_lowest_bits_(~v.words[index] & sparr_bits_between_(index, 0, v.capacity), max);
    sparr_bitmap_set_word_(v, index, v.words[index] | taken);
    v.head->count += sparr_popcount_(taken);
    return sparr_block_of_(index * 64, index * 64 + 64, taken);
}

/* Makes holes of some live slots of one word. `count` is how many bits are set in `bits`. */
SPARR_INLINE_ void sparr_bitmap_release_bits_(sparr_bitmap_ v, size_t index, uint64_t bits,
                                              size_t count) {
    sparr_bitmap_set_word_(v, index, v.words[index] & ~bits);
    v.head->count -= count;
    v.head->first_open = sparr_min_(v.head->first_open, index);
}

SPARR_INLINE_ size_t sparr_bitmap_release_(sparr_bitmap_ v, size_t slot) {
    sparr_bitmap_release_bits_(v, slot / 64, sparr_bit_(slot), 1);
    return slot;
}

SPARR_INLINE_ uint64_t sparr_bitmap_release_block_(sparr_bitmap_ v, size_t first, uint64_t mask) {
    mask &= v.words[first / 64];
    if (mask) sparr_bitmap_release_bits_(v, first / 64, mask, sparr_popcount_(mask));
    return mask;
}

/* Empties the words [first, end), of which there is at least one. */
SPARR_FN_ void sparr_bitmap_release_words_(sparr_bitmap_ v, size_t first, size_t end) {
    size_t holes = 0;
    for (size_t i = first; i < end; i++)
        if (v.words[i] != SPARR_ALL_) holes += sparr_popcount_(~v.words[i]);
    SPARR_MEMSET_(v.words + first, 0, (end - first) * sizeof *v.words);
    for (size_t i = first / 64; i < SPARR_WORDS_(end); i++) {
        const uint64_t mask = sparr_bits_between_(i, first, end);
        sparr_summary_change_(v.used, v.word_count, 0, i, mask, false);
        sparr_summary_change_(v.open, v.word_count, SPARR_ALL_, i, mask, true);
    }
    v.head->count -= 64 * (end - first) - holes;
    v.head->first_open = sparr_min_(v.head->first_open, first);
}

SPARR_INLINE_ sparr_block_ sparr_bitmap_block_(sparr_bitmap_ v, size_t from, size_t limit) {
    const size_t index = sparr_bitmap_used_word_(v, from / 64);
    if (index == SPARR_NONE || index * 64 >= limit) return sparr_no_block_();
    return sparr_block_of_(index * 64, index * 64 + 64, v.words[index]);
}

SPARR_INLINE_ size_t sparr_bitmap_next_(sparr_bitmap_ v, size_t slot) {
    if (slot >= v.capacity) return SPARR_NONE;
    const uint64_t rest = v.words[slot / 64] >> slot % 64;
    if (rest) return slot + sparr_lowest_(rest);
    const size_t index = sparr_bitmap_used_word_(v, slot / 64 + 1);
    return index == SPARR_NONE ? SPARR_NONE : index * 64 + sparr_lowest_(v.words[index]);
}

/* The highest live slot < end, or SPARR_NONE. `used` comes right after the slots' words, so those
 * can be searched as one more level of it. */
SPARR_INLINE_ size_t sparr_bitmap_prev_(sparr_bitmap_ v, size_t end) {
    return sparr_summary_prev_(v.words, v.capacity, sparr_min_(end, v.capacity));
}

/* Takes `count` holes that lie side by side. There is at least one. */
SPARR_INLINE_ void sparr_bitmap_take_run_(sparr_bitmap_ v, size_t first, size_t count) {
    for (size_t i = first / 64; i < SPARR_WORDS_(first + count); i++)
        sparr_bitmap_set_word_(v, i, v.words[i] | sparr_bits_between_(i, first, first + count));
    v.head->count += count;
}

SPARR_INLINE_ size_t sparr_bitmap_run_end_(sparr_bitmap_ v, size_t slot) {
    const uint64_t holes = ~v.words[slot / 64] >> slot % 64;
    if (holes) return slot + sparr_lowest_(holes);
    const size_t index = sparr_bitmap_open_word_(v, slot / 64 + 1);
    return index == SPARR_NONE ? v.capacity : index * 64 + sparr_lowest_(~v.words[index]);
}

SPARR_INLINE_ void sparr_bitmap_clear_(sparr_bitmap_ v) {
    for (size_t i = sparr_bitmap_used_word_(v, 0); i != SPARR_NONE;
         i = sparr_bitmap_used_word_(v, i + 1))
        sparr_bitmap_set_word_(v, i, 0);
    v.head->count = v.head->first_open = 0;
}

/* Visits only the words that either array uses. Their capacities may differ. */
SPARR_INLINE_ bool sparr_bitmap_copy_(sparr_bitmap_ dst, sparr_bitmap_ src) {
    if (sparr_bitmap_next_(src, dst.capacity) != SPARR_NONE) return false;
    for (size_t i = 0;; i++) {
        i = sparr_min_(sparr_bitmap_used_word_(dst, i), sparr_bitmap_used_word_(src, i));
        if (i == SPARR_NONE) break;
        sparr_bitmap_set_word_(dst, i, i < src.word_count ? src.words[i] : 0);
    }
    *dst.head = *src.head;
    return true;
}

/* Checks all but `open`. */
SPARR_FN_ bool sparr_bitmap_check_items_(sparr_bitmap_ v) {
    size_t count = 0;
    for (size_t i = 0; i < v.word_count; i++) {
        if (i < v.head->first_open && v.words[i] != SPARR_ALL_) return false;
        count += sparr_popcount_(v.words[i]);
    }
    const size_t tail = v.capacity % 64;
    if (tail && v.words[v.word_count - 1] >> tail) return false;
    return count == v.head->count && sparr_summary_check_(v.used, v.words, v.word_count, 0);
}

SPARR_FN_ bool sparr_bitmap_check_(sparr_bitmap_ v) {
    return sparr_bitmap_check_items_(v) &&
           sparr_summary_check_(v.open, v.words, v.word_count, SPARR_ALL_);
}

/* Moves a cursor into the first block with an item from a word on, or ends its loop. */
SPARR_INLINE_ void sparr_bitmap_enter_(const sparr_bitmap_ *v, sparr_cursor_ *c, size_t index) {
    index = sparr_bitmap_used_word_(*v, index);
    c->more = index != SPARR_NONE;
    if (!c->more) return;
    c->word = &v->words[index];
    sparr_cursor_enter_(c, *c->word, c->origin + index * 64 * c->stride);
}

SPARR_INLINE_ void sparr_bitmap_begin_(const sparr_bitmap_ *v, sparr_cursor_ *c) {
    sparr_bitmap_enter_(v, c, 0);
}

SPARR_INLINE_ void sparr_bitmap_step_(const sparr_bitmap_ *v, sparr_cursor_ *c) {
    sparr_cursor_catch_up_(c);
    if (!sparr_cursor_advance_(c)) sparr_bitmap_enter_(v, c, (size_t)(c->word - v->words) + 1);
}
