/* Shares a pass over the slots between this thread and a helper. */
#ifndef WORKERS_H
#define WORKERS_H

#include <stddef.h>

/* Calls job on stripes that cover [0, capacity), with 1 or 2 threads, and waits for them all. A
 * thread gets the same stripes each time, which keeps their items in its cache. */
void workers_share(size_t threads, size_t capacity,
                   void (*job)(void *pool, size_t begin, size_t end), void *pool);

#endif
