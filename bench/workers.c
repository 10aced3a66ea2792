#include "workers.h"

#include "harness/bench.h"

#include <pthread.h>

/* Small enough to split the live items evenly, though they all lie at the low end. */
enum { STRIPE = 8192 };

static struct {
    size_t threads, capacity;
    void (*job)(void *pool, size_t begin, size_t end);
    void *pool;
} task;

static pthread_barrier_t start, finish;

static void work(size_t thread) {
    for (size_t begin = thread * STRIPE; begin < task.capacity; begin += task.threads * STRIPE)
        task.job(task.pool, begin, begin + STRIPE);
}

static void *help(void *unused) {
    for (;;) {
        pthread_barrier_wait(&start);
        work(1);
        pthread_barrier_wait(&finish);
    }
    return unused;
}

BEFORE_MAIN void start_helper(void) {
    pthread_t helper;
    if (pthread_barrier_init(&start, NULL, 2) || pthread_barrier_init(&finish, NULL, 2) ||
        pthread_create(&helper, NULL, help, NULL))
        bench_die("cannot start a thread");
}

void workers_share(size_t threads, size_t capacity,
                   void (*job)(void *pool, size_t begin, size_t end), void *pool) {
    task.threads = threads;
    task.capacity = capacity;
    task.job = job;
    task.pool = pool;
    if (threads > 1) pthread_barrier_wait(&start);
    work(0);
    if (threads > 1) pthread_barrier_wait(&finish);
}
