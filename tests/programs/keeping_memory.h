#ifndef KEEPING_MEMORY_H
#define KEEPING_MEMORY_H

#include "../unit/check.h"

/* As RUN, for static arrays that keep their memory from one test to the next. */
#define RUN_KEEPING_MEMORY(test) (begin_test(#test), test(), heap_bytes = 0, end_test())

#endif
