/* A variant that the library does not ship, made only by choosing parts: RuntimeSA with handles. */
#ifndef RUNTIME_SLOT_MAP_H
#define RUNTIME_SLOT_MAP_H

#include "check.h"

#define RUNTIME_SLOT_MAP(name, T)                                          \
    SPARR_BEGIN_ROWS_(name, T);                                            \
    SPARR_USE_BITMAP_(name, sparr_buffer_bitmap_(SPARR_BUFFER_))           \
    SPARR_USE_BUFFER_ROWS_(name)                                           \
    SPARR_USE_GENERATIONS_(name, sparr_buffer_generations_(SPARR_BUFFER_)) \
    SPARR_DEFINE_CREATE_(name, SPARR_ROWS_LAYOUT_(name))                   \
    SPARR_DEFINE_CORE_(name, name##_bytes_for(name##_capacity(a_)))        \
    SPARR_DEFINE_POINTERS_(name)                                           \
    SPARR_DEFINE_NEW_AT_(name)                                             \
    SPARR_DEFINE_POINTER_LOOPS_(name)                                      \
    SPARR_DEFINE_SPANS_(name)                                              \
    SPARR_DEFINE_BULK_(name)                                               \
    SPARR_DEFINE_DELETE_IF_(name)                                          \
    SPARR_DEFINE_MARK_IF_(name)                                            \
    SPARR_DEFINE_HANDLES_(name)                                            \
    SPARR_DEFINE_ROW_KERNELS_(name)                                        \
    SPARR_END_(name)

#endif
