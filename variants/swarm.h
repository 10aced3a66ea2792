/* The swarm: an array that grows, and names its items by ids that know when their item is gone. */
#pragma once

#include "api/loops.h"
#include "api/swarm_passes.h"
#include "kernel/on_rows.h"
#include "kernel/on_tiles.h"
#include "swarm/loading.h"
#include "swarm/loop.h"
#include "swarm/trimming.h"

SPARR_STATIC_ASSERT_((int)SPARR_PACKED_ == SPARR_HOLES_AT_THE_END_ &&
                         (int)SPARR_STABLE_ == SPARR_HOLES_ANYWHERE_,
                     sparr_an_order_says_where_the_holes_are_);

/* The kinds. Loops run in no promised order if PACKED, which is the fastest, and oldest first if
 * BIRTH. If STABLE, items never move, the lowest hole fills first, and loops run in slot order.
 * ROWS are whole structs, which have addresses, and TILES run kernels in SIMD. */
#define SPARR_PACKED_ROWS 1
#define SPARR_BIRTH_ROWS 2
#define SPARR_STABLE_ROWS 3
#define SPARR_PACKED_TILES 4
#define SPARR_BIRTH_TILES 5
#define SPARR_STABLE_TILES 6

/* Declares the type `name`, a swarm of items of type T, which is empty when all zero bytes and may
 * be moved by assignment. A `name_id` names an item while that lives, and any other id is stale. */
#define SPARR_SWARM(name, T, kind) SPARR_JOIN_(SPARR_JOIN_(SPARR_SWARM_OF_KIND_, kind), _)(name, T)

#define SPARR_SWARM_OF_KIND_1_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_ROWS_, false, SPARR_PACKED_)
#define SPARR_SWARM_OF_KIND_2_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_ROWS_, false, SPARR_BIRTH_)
#define SPARR_SWARM_OF_KIND_3_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_ROWS_, false, SPARR_STABLE_)
#define SPARR_SWARM_OF_KIND_4_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_TILES_, true, SPARR_PACKED_)
#define SPARR_SWARM_OF_KIND_5_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_TILES_, true, SPARR_BIRTH_)
#define SPARR_SWARM_OF_KIND_6_(name, T) \
    SPARR_SWARM_OF_(name, T, SPARR_SWARM_TILES_, true, SPARR_STABLE_)

#define SPARR_SWARM_OF_(name, T, functions, tiled, order)                                        \
    SPARR_BEGIN_(name, T);                                                                       \
    struct name {                                                                                \
        sparr_swarm_ swarm_;                                                                     \
    };                                                                                           \
    typedef struct name##_id {                                                                   \
        uint64_t bits;                                                                           \
    } name##_id;                                                                                 \
    enum name##_layout_{name##_order_ = order, name##_tiled_ = tiled};                           \
    SPARR_FN_ void name##_clear_padding_(void *item_) {                                          \
        SPARR_CLEAR_PADDING_((name##_item *)item_);                                              \
    }                                                                                            \
    SPARR_INLINE_ const sparr_kind_ *name##_kind_(void) {                                        \
        static const struct {                                                                    \
            sparr_kind_ kind;                                                                    \
            enum name##_layout_ layout; /* these two bring their types to the debuggers */       \
            const name##_item *item;                                                             \
        } shape_ = {{name##_order_, name##_tiled_, sizeof(name##_item), SPARR_ITEM_ALIGN_(name), \
                     name##_clear_padding_, SPARR_NO_HOOKS_},                                    \
                    name##_order_,                                                               \
                    NULL};                                                                       \
        return &shape_.kind;                                                                     \
    }                                                                                            \
    SPARR_DEFINE_SWARM_ITEMS_(name)                                                              \
    SPARR_DEFINE_SWARM_BULK_(name)                                                               \
    SPARR_DEFINE_SWARM_MEMORY_(name)                                                             \
    functions(name)                                                                              \
    SPARR_END_(name)

/* SPARR_OF_, for a function that could tell a kernel's SIMD loop from its plain one; see
 * simd/proof.h. On rows only a spawn has such a loop, and that cannot know its items' ids. */
#define SPARR_OBSERVING_(name, a) (SPARR_SPOIL_PROOF_(), &(a)->swarm_), name##_kind_()

#define SPARR_DEFINE_SWARM_ITEMS_(name)                                                          \
    SPARR_INLINE_ name##_id name##_named_(uint64_t bits_) {                                      \
        const name##_id id_ = {bits_};                                                           \
        return id_;                                                                              \
    }                                                                                            \
    /* Adds an item, and moves no other. Gives zero bits at the limit, or if memory runs out. */ \
    SPARR_FN_ name##_id name##_add(name *a_, name##_item value_) {                               \
        return name##_named_(sparr_swarm_add_(SPARR_OF_(name, a_), SPARR_ADDRESS_(value_)));     \
    }                                                                                            \
    SPARR_INLINE_ size_t name##_find_(const name *a_, name##_id id_) {                           \
        if (name##_tiled_) SPARR_SPOIL_PROOF_();                                                 \
        return sparr_swarm_find_(SPARR_OF_(name, a_), id_.bits);                                 \
    }                                                                                            \
    /* These four give false, and change nothing, for a stale id. */                             \
    SPARR_RARE_ bool name##_delete(name *a_, name##_id id_) {                                    \
        const size_t slot_ = name##_find_(a_, id_);                                              \
        return slot_ != SPARR_NONE && sparr_swarm_delete_(SPARR_OF_(name, a_), slot_);           \
    }                                                                                            \
    SPARR_FN_ bool name##_live(const name *a_, name##_id id_) {                                  \
        return name##_find_(a_, id_) != SPARR_NONE;                                              \
    }                                                                                            \
    SPARR_FN_ bool name##_get(const name *a_, name##_id id_, name##_item *out_) {                \
        const size_t slot_ = name##_find_(a_, id_);                                              \
        if (slot_ != SPARR_NONE) sparr_swarm_get_(SPARR_OF_(name, a_), slot_, out_);             \
        return slot_ != SPARR_NONE;                                                              \
    }                                                                                            \
    SPARR_FN_ bool name##_set(name *a_, name##_id id_, name##_item value_) {                     \
        const size_t slot_ = name##_find_(a_, id_);                                              \
        if (slot_ != SPARR_NONE)                                                                 \
            sparr_swarm_set_(SPARR_OF_(name, a_), slot_, SPARR_ADDRESS_(value_));                \
        return slot_ != SPARR_NONE;                                                              \
    }                                                                                            \
    /* The first item in loop order, or zero bits. */                                            \
    SPARR_FN_ name##_id name##_first(const name *a_) {                                           \
        return name##_named_(                                                                    \
            sparr_swarm_id_in_(&a_->swarm_, sparr_swarm_next_(SPARR_OBSERVING_(name, a_), 0)));  \
    }                                                                                            \
    /* The number of items. */                                                                   \
    SPARR_FN_ size_t name##_count(const name *a_) {                                              \
        SPARR_SPOIL_PROOF_();                                                                    \
        return a_->swarm_.head.count;                                                            \
    }

#define SPARR_DEFINE_SWARM_LOOPS_(name)                                                    \
    typedef sparr_swarm_loop_ name##_must_be_a_swarm_;                                     \
    SPARR_INLINE_ sparr_swarm_loop_ name##_begin_ids_(const name *a_) {                    \
        return sparr_swarm_begin_(SPARR_OBSERVING_(name, a_), true);                       \
    }                                                                                      \
    SPARR_INLINE_ void name##_advance_ids_(sparr_swarm_loop_ *loop_) {                     \
        sparr_swarm_step_(loop_, name##_kind_(), true);                                    \
    }                                                                                      \
    SPARR_INLINE_ sparr_swarm_loop_ name##_begin_(const name *a_) {                        \
        return sparr_swarm_begin_(SPARR_OBSERVING_(name, a_), false);                      \
    }                                                                                      \
    SPARR_INLINE_ void name##_advance_(sparr_swarm_loop_ *loop_) {                         \
        sparr_swarm_step_(loop_, name##_kind_(), false);                                   \
    }                                                                                      \
    SPARR_INLINE_ name##_id name##_id_at_(const sparr_swarm_loop_ *loop_) {                \
        return name##_named_(*sparr_swarm_id_(loop_->s, sparr_swarm_slot_at_(loop_)));     \
    }                                                                                      \
    SPARR_INLINE_ const name##_item *name##_item_at_(const sparr_swarm_loop_ *loop_,       \
                                                     void *room_) {                        \
        const sparr_block_ b_ = {0, 1, 1, SPARR_AS_POINTER_(void *, loop_->at.position)};  \
        return name##_peek_(&b_, 0, room_);                                                \
    }                                                                                      \
    SPARR_INLINE_ name##_item name##_value_at_(const sparr_swarm_loop_ *loop_) {           \
        name##_room_ room_;                                                                \
        return SPARR_OUT_OF_(name##_item, *(name##_item *)name##_item_at_(loop_, &room_)); \
    }

#define SPARR_DEFINE_SWARM_BULK_(name)                                                             \
    /* Deletes every item, and keeps the memory. Every id is then stale. */                        \
    SPARR_FN_ void name##_clear(name *a_) { sparr_swarm_clear_(SPARR_OF_(name, a_)); }             \
    /* Whether every internal invariant holds. */                                                  \
    SPARR_FN_ bool name##_check(const name *a_) {                                                  \
        return sparr_swarm_check_(SPARR_OBSERVING_(name, a_));                                     \
    }                                                                                              \
    /* Adds as many of n items as fit, as add would. Returns how many. */                          \
    SPARR_FN_ size_t name##_add_many(name *a_, const name##_item *src_, size_t n_) {               \
        return sparr_swarm_add_many_(SPARR_OF_(name, a_), src_, n_);                               \
    }                                                                                              \
    /* Copies up to max items to dst, in loop order. Returns how many. */                          \
    SPARR_FN_ size_t name##_pack(const name *a_, name##_item *dst_, size_t max_) {                 \
        return sparr_swarm_pack_(SPARR_OBSERVING_(name, a_), dst_, max_);                          \
    }                                                                                              \
    /* Gives dst the items, the order, and the past and future ids of src. It keeps its limit. */  \
    /* Gives false, and changes nothing, if they do not fit. */                                    \
    SPARR_FN_ bool name##_copy(name *dst_, const name *src_) {                                     \
        return sparr_swarm_copy_(&dst_->swarm_, SPARR_OF_(name, src_));                            \
    }                                                                                              \
    /* A hash of the items' bytes and their order, which is the same in every release. */          \
    SPARR_OUTLINE_ uint64_t name##_hash(const name *a_) {                                          \
        SPARR_ROOM_(name##_item) room_;                                                            \
        return sparr_swarm_hash_(SPARR_OBSERVING_(name, a_), &room_);                              \
    }                                                                                              \
    /* The first item that differs, or zero bits. It is a's, unless only b has one there. */       \
    SPARR_OUTLINE_ name##_id name##_mismatch(const name *a_, const name *b_) {                     \
        SPARR_ROOM_(name##_item) room_;                                                            \
        return name##_named_(                                                                      \
            sparr_swarm_mismatch_(&a_->swarm_, SPARR_OBSERVING_(name, b_), &room_));               \
    }                                                                                              \
    /* Gives the size of the swarm's image, and writes the image if that is at most max. */        \
    SPARR_OUTLINE_ size_t name##_save(const name *a_, void *out_, size_t max_) {                   \
        SPARR_ROOM_(name##_item) room_;                                                            \
        return sparr_swarm_save_(SPARR_OBSERVING_(name, a_), out_, max_, &room_);                  \
    }                                                                                              \
    /* As copy, from an image. It also refuses one that is damaged or of another swarm's shape. */ \
    SPARR_FN_ bool name##_load(name *a_, const void *image_, size_t size_) {                       \
        return sparr_swarm_load_(SPARR_OF_(name, a_), image_, size_);                              \
    }                                                                                              \
    typedef struct {                                                                               \
        bool (*convert)(name##_item *, const void *, size_t, void *);                              \
        void *ctx;                                                                                 \
    } name##_conversion_;                                                                          \
    SPARR_FN_ bool name##_convert_(void *item_, const void *old_, size_t size_, void *any_) {      \
        const name##_conversion_ *const how_ = (const name##_conversion_ *)any_;                   \
        return how_->convert((name##_item *)item_, old_, size_, how_->ctx);                        \
    }                                                                                              \
    /* As load, from an image of another item type. `convert` fills in each item, or refuses. */   \
    SPARR_OUTLINE_ bool name##_load_with(                                                          \
        name *a_, const void *image_, size_t size_,                                                \
        bool (*convert_)(name##_item *, const void *, size_t, void *), void *ctx_) {               \
        name##_conversion_ typed_ = {convert_, ctx_};                                              \
        SPARR_ROOM_(name##_item) room_;                                                            \
        const sparr_conversion_ how_ = {name##_convert_, &typed_, &room_};                         \
        return sparr_swarm_load_with_(SPARR_OF_(name, a_), image_, size_, how_);                   \
    }

#define SPARR_DEFINE_SWARM_MEMORY_(name)                                                          \
    /* The number of slots that it has so far. */                                                 \
    SPARR_FN_ size_t name##_capacity(const name *a_) { return a_->swarm_.capacity; }              \
    /* The bytes of memory that it holds. */                                                      \
    SPARR_FN_ size_t name##_bytes(const name *a_) {                                               \
        return sparr_swarm_bytes_(SPARR_OF_(name, a_));                                           \
    }                                                                                             \
    /* After this, holding up to n items allocates nothing. Gives false if memory runs out. */    \
    SPARR_FN_ bool name##_reserve(name *a_, size_t n_) {                                          \
        return sparr_swarm_reserve_(SPARR_OF_(name, a_), n_);                                     \
    }                                                                                             \
    /* Gives back the memory that the items do not need. Gives false if memory runs out. */       \
    SPARR_OUTLINE_ bool name##_trim(name *a_) {                                                   \
        return sparr_swarm_trim_(SPARR_OF_(name, a_), 0);                                         \
    }                                                                                             \
    /* Makes adds fail while it holds n items or more. */                                         \
    SPARR_FN_ void name##_set_limit(name *a_, size_t n_) {                                        \
        sparr_swarm_set_limit_(&a_->swarm_, n_);                                                  \
    }                                                                                             \
    /* Deletes every item, gives the memory back and lifts the limit. Every id is then stale. */  \
    SPARR_FN_ void name##_free(name *a_) { sparr_swarm_free_(SPARR_OF_(name, a_)); }              \
    /* The size of the memory that init needs for n items, or 0 if n is too large. */             \
    SPARR_FN_ size_t name##_bytes_for(size_t n_) {                                                \
        return sparr_swarm_bytes_for_(name##_kind_(), n_);                                        \
    }                                                                                             \
    /* Makes *a an empty swarm of at most n items, in your memory. False if that is too small. */ \
    SPARR_FN_ bool name##_init(name *a_, void *memory_, size_t size_, size_t n_) {                \
        return sparr_swarm_init_(SPARR_OF_(name, a_), memory_, size_, n_);                        \
    }

/* What depends on the storage. */
#define SPARR_SWARM_ROWS_(name)                                                                    \
    /* These two give an id's item, or NULL. It stays there until a delete or a trim, or in a */   \
    /* stable swarm until its own delete. */                                                       \
    SPARR_FN_ name##_item *name##_ptr(name *a_, name##_id id_) {                                   \
        const size_t slot_ = name##_find_(a_, id_);                                                \
        return slot_ == SPARR_NONE                                                                 \
                   ? NULL                                                                          \
                   : (name##_item *)sparr_swarm_single_(SPARR_OF_(name, a_), slot_).bytes;         \
    }                                                                                              \
    SPARR_FN_ const name##_item *name##_ptr_const(const name *a_, name##_id id_) {                 \
        return name##_ptr((name *)a_, id_);                                                        \
    }                                                                                              \
    /* The id of a live item of this swarm, and zero bits for any other pointer. */                \
    SPARR_FN_ name##_id name##_id_of(const name *a_, const name##_item *p_) {                      \
        return name##_named_(                                                                      \
            sparr_swarm_id_in_(&a_->swarm_, sparr_swarm_locate_(SPARR_OBSERVING_(name, a_), p_))); \
    }                                                                                              \
    typedef sparr_swarm_loop_ name##_must_be_stored_in_rows_;                                      \
    SPARR_DEFINE_ON_ROWS_(name)                                                                    \
    enum { name##_on_bitmap_ = false };                                                            \
    SPARR_DEFINE_SWARM_LOOPS_(name)                                                                \
    SPARR_INLINE_ sparr_swarm_loop_ name##_begin_mutable_(name *a_) { return name##_begin_(a_); }  \
    SPARR_INLINE_ void name##_aim_(sparr_swarm_loop_ *loop_) { SPARR_SEE_MASK_(loop_->at); }       \
    SPARR_DEFINE_SWARM_PASSES_(name)

/* A C compiler only warns of a call to a function that was never declared. So on tiles the
 * functions of pointers take a struct, and a call of one is an error that names it. */
#define SPARR_SWARM_TILES_(name)                                                               \
    SPARR_FN_ void name##_ptr(sparr_tiles_have_no_pointers_ no_, name##_id id_) {              \
        (void)no_, (void)id_;                                                                  \
    }                                                                                          \
    SPARR_FN_ void name##_ptr_const(sparr_tiles_have_no_pointers_ no_, name##_id id_) {        \
        (void)no_, (void)id_;                                                                  \
    }                                                                                          \
    SPARR_FN_ void name##_id_of(sparr_tiles_have_no_pointers_ no_, const name##_item *p_) {    \
        (void)no_, (void)p_;                                                                   \
    }                                                                                          \
    SPARR_AT_SLOT_(name, const sparr_visit_ **, visits_, &a_->swarm_.pages[slot_ / 64].visits) \
    SPARR_AT_SLOT_(name, uint8_t *, note_, &a_->swarm_.pages[slot_ / 64].note)                 \
    SPARR_DEFINE_ON_TILES_(name, (int)name##_order_)                                           \
    SPARR_DEFINE_SWARM_LOOPS_(name)                                                            \
    SPARR_DEFINE_SWARM_PASSES_(name)

typedef struct sparr_tiles_have_no_pointers_ {
    char use_get_and_set;
} sparr_tiles_have_no_pointers_;
