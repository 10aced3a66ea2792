/* RuntimeSA: BitmapSA with its capacity chosen at run time, at the same costs. */
#ifndef SPARR_RUNTIME_H_
#define SPARR_RUNTIME_H_

#include "api/bulk.h"
#include "api/callbacks.h"
#include "api/create.h"
#include "api/loops.h"
#include "api/spans.h"
#include "kernel/row_loops.h"
#include "slots/use.h"

#define SPARR_RUNTIME(name, T)                                      \
    SPARR_BEGIN_ROWS_(name, T);                                     \
    SPARR_USE_BITMAP_(name, sparr_buffer_bitmap_(SPARR_BUFFER_))    \
    SPARR_USE_BUFFER_ROWS_(name)                                    \
    SPARR_USE_NO_GENERATIONS_(name)                                 \
    SPARR_DEFINE_CREATE_(name, SPARR_ROWS_LAYOUT_(name))            \
    SPARR_DEFINE_CORE_(name, name##_bytes_for(name##_capacity(a_))) \
    SPARR_DEFINE_POINTERS_(name)                                    \
    SPARR_DEFINE_NEW_AT_(name)                                      \
    SPARR_DEFINE_POINTER_LOOPS_(name)                               \
    SPARR_DEFINE_SPANS_(name)                                       \
    SPARR_DEFINE_BULK_(name)                                        \
    SPARR_DEFINE_DELETE_IF_(name)                                   \
    SPARR_DEFINE_MARK_IF_(name)                                     \
    SPARR_DEFINE_ROW_KERNELS_(name)                                 \
    SPARR_END_(name)

#endif /* SPARR_RUNTIME_H_ */
