/* What the parts of an array share in order to plug into a generator.
 *
 * An array is made of slots, storage and, perhaps, generations. A view is a small struct that
 * points at one part of one array and carries its sizes; a part's algorithms are functions of its
 * view. A SPARR_USE_ macro binds a part to one array type, by defining the part's primitives: small
 * functions such as name##_take_, which take the array itself.
 *
 * There is one rule for calling a primitive. A macro calls it by its pasted name. A function cannot
 * paste, and calls it through the part's table. The tables are constants, so from -O1 up a
 * compiler makes a direct call of either.
 *
 * Inside these macros every parameter and local ends in an underscore, so that none hides a name of
 * the user's. So do the tables' members, since curses makes macros of `clear` and the like. */
#ifndef SPARR_BASE_PARTS_H_
#define SPARR_BASE_PARTS_H_

#include "memory.h"

/* Defines a function that makes a view of an array. The expression may use the array as `a_`. */
#define SPARR_VIEW_(name, type, function, expression)    \
    SPARR_INLINE_ type function(const void *array_) {    \
        name *const a_ = (name *)sparr_unconst_(array_); \
        return expression;                               \
    }

/* One entry of a table: SPARR_ENTRY_(take_, rain_take_) is `.take_ = rain_take_`. C++11 has no such
 * syntax, so list the entries in the order of the members. */
#ifdef __cplusplus
#define SPARR_ENTRY_(member, value) value
#else
#define SPARR_ENTRY_(member, value) .member = value
#endif

#endif /* SPARR_BASE_PARTS_H_ */
