/* Any number of workers gives the single-threaded result. For ThreadSanitizer. */
#include "../unit/swarm/kinds.h"

#include <pthread.h>

enum { MOST_WORKERS = 5 };

typedef struct {
    const subject *s;
    void *a;
    size_t first_word, stride;
    rule by;
    uint64_t *marks, hash;
    const kind *k;
} worker;

/* Workers take turns by the word, so that every range has a neighbour in another thread. */
static void *mark(void *argument) {
    const worker *const w = argument;
    for (size_t begin = w->first_word * 64; begin < w->s->slots; begin += w->stride * 64) {
        const size_t end = begin + 64 < w->s->slots ? begin + 64 : w->s->slots;
        w->s->mark_if(w->a, begin, end, w->by, w->marks);
    }
    return NULL;
}

static bool look(size_t slot, void *argument) {
    const worker *const w = argument;
    return w->s->next(w->a, slot) == slot;
}

static void *read_all(void *argument) {
    worker *const w = argument;
    w->s->loop_const(w->a, look, w);
    w->hash = w->s->hash(w->a);
    return NULL;
}

static void together(void *(*job)(void *), worker *workers, size_t count) {
    pthread_t threads[MOST_WORKERS];
    for (size_t i = 0; i < count; i++)
        EXPECT_EQ(pthread_create(&threads[i], NULL, job, &workers[i]), 0);
    for (size_t i = 0; i < count; i++) EXPECT_EQ(pthread_join(threads[i], NULL), 0);
}

static void workers_give_the_single_threaded_result(const subject *s, void *a) {
    void *const alone = s->open();
    uint64_t *const marks = zeroed(SPARR_MARK_WORDS(s->slots) * sizeof *marks);
    fill(s, a, s->slots);
    fill(s, alone, s->slots);
    for (uint32_t frame = 0; frame < 2 * MOST_WORKERS; frame++) {
        const size_t count = frame % MOST_WORKERS + 1;
        const rule by = {frame, frame * 4};
        worker workers[MOST_WORKERS];
        for (size_t i = 0; i < count; i++)
            workers[i] = (worker){s, a, i, count, by, marks, 0, NULL};
        together(mark, workers, count);
        EXPECT_EQ(s->delete_marked(a, marks), s->delete_if(alone, by));
        EXPECT_EQ(s->mismatch(a, alone), SPARR_NONE);
    }
    zeroed_free(marks);
    s->close(alone);
}

static void threads_may_read_one_array(const subject *s, void *a) {
    worker readers[2] = {{.s = s, .a = a}, {.s = s, .a = a}};
    fill(s, a, s->slots - 1);
    together(read_all, readers, LENGTH(readers));
    for (size_t i = 0; i < LENGTH(readers); i++) EXPECT_EQ(readers[i].hash, s->hash(a));
}

static void *mark_a_part(void *argument) {
    const worker *const w = argument;
    w->k->mark(w->a, &(ruling){w->by, NULL, 0}, w->first_word, w->stride);
    return NULL;
}

static void threads_may_mark_the_parts_of_a_swarm(const kind *k, void *a) {
    void *const alone = swarm_open(k);
    for (uint32_t count = MOST_WORKERS; count > 0; count--) {
        const rule by = {count, 30};
        worker workers[MOST_WORKERS];
        swarm_fill(k, a, 400, NULL);
        swarm_fill(k, alone, 400, NULL);
        for (size_t i = 0; i < count; i++) workers[i] = (worker){NULL, a, i, count, by, NULL, 0, k};
        together(mark_a_part, workers, count);
        EXPECT_EQ(k->delete_marked(a, NULL, NULL), k->update(alone, &(ruling){by, NULL, 0}));
        expect_image(k, a, image_of(k, alone));
    }
    swarm_close(k, alone);
}

static uint32_t numbers[1000];

static void *draw_a_part(void *argument) {
    worker *const w = argument;
    const ruling all = {w->by, NULL, 0};
    const size_t start = w->k->part_start(w->a, w->first_word, w->stride);
    digest total;
    w->k->output_part(w->a, numbers + start, LENGTH(numbers) - start, &all, w->first_word,
                      w->stride);
    w->hash = w->k->reduce(w->a, &total, &all) ? total.mixed : 0;
    return NULL;
}

static void threads_may_fill_one_buffer_and_reduce(const kind *k, void *a) {
    const ruling all = {{0, 0}, NULL, 0};
    uint32_t wanted[LENGTH(numbers)];
    worker workers[MOST_WORKERS];
    digest total;
    swarm_fill(k, a, LENGTH(numbers), NULL);
    k->update(a, &(ruling){{1, 30}, NULL, 0});
    for (size_t i = 0; i < MOST_WORKERS; i++)
        workers[i] = (worker){NULL, a, i, MOST_WORKERS, all.by, NULL, 0, k};
    together(draw_a_part, workers, MOST_WORKERS);
    for (size_t i = k->output(a, wanted, LENGTH(wanted), &all); i--;)
        EXPECT_EQ(numbers[i], wanted[i]);
    EXPECT(k->reduce(a, &total, &all));
    for (size_t i = 0; i < MOST_WORKERS; i++) EXPECT_EQ(workers[i].hash, total.mixed);
}

int main(void) {
    RUN_ON(ORDERED, 500, workers_give_the_single_threaded_result);
    RUN_ON(ANY, 500, threads_may_read_one_array);
    RUN_ON_SWARMS(threads_may_mark_the_parts_of_a_swarm);
    RUN_ON_SWARMS(threads_may_fill_one_buffer_and_reduce);
    return 0;
}
