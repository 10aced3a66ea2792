/* What a generator is written with, and the checks on its arguments. The name of a check's typedef
 * or assertion is what the user reads in the compiler's error.
 *
 * A generator declares a struct, says where its parts are in that, and names the sets of functions
 * that it has. Inside these macros every parameter and local ends in an underscore, so that none
 * hides a name of the user's. */
#pragma once

#include "../base/block.h"
#include "../slots/generations.h"

/* Opens a generator, which SPARR_END_ closes. The user's #pragma pack, if any, is still in force
 * afterwards. No function may return an array, which is how one is refused as T. */
#define SPARR_BEGIN_PACKED_(name, T)                                               \
    SPARR_QUIET_                                                                   \
    SPARR_MAY_REPEAT_ typedef struct name name;                                    \
    typedef T name##_item;                                                         \
    typedef name##_item name##_item_must_not_be_an_array_(void);                   \
    SPARR_STATIC_ASSERT_(sizeof(name##_item) > 0, name##_item_must_not_be_empty_); \
    SPARR_STATIC_ASSERT_(SPARR_TRIVIAL_(name##_item), name##_item_must_be_trivially_copyable_)

/* The same, but it lifts any #pragma pack. */
#define SPARR_BEGIN_(name, T)     \
    SPARR_BEGIN_PACKED_(name, T); \
    SPARR_UNPACK_                 \
    typedef struct {              \
        char before;              \
        name##_item item;         \
    } name##_probe_

/* C99 has no alignof, so this measures the padding that the probe needs before its item. */
#define SPARR_ITEM_ALIGN_(name) (sizeof(name##_probe_) - sizeof(name##_item))

/* Declares name##_capacity_. N is expanded only here, at file scope, where a name in it cannot be
 * mistaken for a local of ours. */
#define SPARR_CAPACITY_(name, N)                                           \
    SPARR_STATIC_ASSERT_((N) >= 1 && (uint64_t)(N) <= SPARR_MAX_CAPACITY_, \
                         name##_capacity_must_be_from_1_to_INT_MAX_);      \
    enum { name##_capacity_ = (int)(N) }

/* Defines a function, such as name##_slots_(a), that gives one part of an array. The expression may
 * use the array as `a_`. Every fixed array has slots_ and generations_. */
#define SPARR_PART_(name, type, part_, expression)          \
    SPARR_INLINE_ type name##_##part_(const name *array_) { \
        name *const a_ = (name *)array_;                    \
        (void)a_;                                           \
        return expression;                                  \
    }

#define SPARR_GENERATIONS_(name, any, expression) \
    enum { name##_generational_ = any };          \
    SPARR_PART_(name, sparr_generations_, generations_, expression)
#define SPARR_NO_GENERATIONS_(name) \
    SPARR_GENERATIONS_(name, false, sparr_generations_of_(NULL, NULL))

/* The same for a part that depends on a slot, `slot_`. Every fixed array has place_, which says
 * where the storage keeps that. */
#define SPARR_AT_SLOT_(name, type, part_, expression)                     \
    SPARR_INLINE_ type name##_##part_(const name *array_, size_t slot_) { \
        name *const a_ = (name *)array_;                                  \
        (void)a_, (void)slot_;                                            \
        return expression;                                                \
    }

/* Closes a generator. The typedef is there to take the user's semicolon. */
#define SPARR_END_(name) \
    SPARR_RESTORE_       \
    typedef name name##_end_
