/* The functions that make and free an array in a buffer. Such an array's struct stays incomplete,
 * so that declaring a variable of it fails to compile. */
#ifndef SPARR_API_CREATE_H_
#define SPARR_API_CREATE_H_

#include "../storage/buffer.h"
#include "generator.h"

/* Defines bytes_for, init, create and destroy. `layout` is an expression of type sparr_layout_. */
#define SPARR_DEFINE_CREATE_(name, layout)                                       \
    SPARR_FN_ size_t name##_bytes_for(size_t capacity_) {                        \
        return sparr_buffer_bytes_(layout, capacity_);                           \
    }                                                                            \
    SPARR_FN_ name *name##_init(void *memory_, size_t size_, size_t capacity_) { \
        return (name *)sparr_buffer_init_(layout, memory_, size_, capacity_);    \
    }                                                                            \
    SPARR_FN_ name *name##_create(size_t capacity_) {                            \
        return (name *)sparr_buffer_create_(layout, capacity_);                  \
    }                                                                            \
    SPARR_FN_ void name##_destroy(name *a_) { sparr_buffer_destroy_(layout, SPARR_BUFFER_); }

/* The layout of a buffer of rows. */
#define SPARR_ROWS_LAYOUT_(name) \
    sparr_layout_of_(sizeof(name##_item), SPARR_ITEM_ALIGN_(name), name##_generational_)

#endif /* SPARR_API_CREATE_H_ */
