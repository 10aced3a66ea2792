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

/* Waits until the other thread has called it too. macOS has no pthread barriers. */
static void meet(void) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static pthread_cond_t both_here = PTHREAD_COND_INITIALIZER;
    static uint64_t arrivals;
    pthread_mutex_lock(&lock);
    const uint64_t meeting = arrivals++ / 2;
    pthread_cond_signal(&both_here);
    /* NOLINTNEXTLINE(bugprone-infinite-loop): the other thread counts its arrival. */
    while (arrivals / 2 == meeting) pthread_cond_wait(&both_here, &lock);
    pthread_mutex_unlock(&lock);
}

static void work(size_t thread) {
    for (size_t begin = thread * STRIPE; begin < task.capacity; begin += task.threads * STRIPE)
        task.job(task.pool, begin, begin + STRIPE);
}

static void *help(void *unused) {
    for (;;) {
        meet();
        work(1);
        meet();
    }
    return unused;
}

BEFORE_MAIN void start_helper(void) {
    pthread_t helper;
    if (pthread_create(&helper, NULL, help, NULL)) bench_die("cannot start a thread");
}

void workers_share(size_t threads, size_t capacity,
                   void (*job)(void *pool, size_t begin, size_t end), void *pool) {
    task.threads = threads;
    task.capacity = capacity;
    task.job = job;
    task.pool = pool;
    if (threads > 1) meet();
    work(0);
    if (threads > 1) meet();
}
