#include "script.h"
#include "suites.h"

static void random_operations_follow_the_model(void) {
    for (size_t i = 0; i < subject_count; i++) {
        const script plan = {.seed = i + 1,
                             .operations = 12 + 30000 / (subjects[i]->slots + 60),
                             .short_of_memory = true};
        script_run(subjects[i], plan);
    }
}

/* The script saves, loads and rolls back too. Its digest is the same on every machine. */
static void ordered_variants_stay_in_lockstep(void) {
    size_t peers = 0;
    for (size_t i = 0; i < subject_count; i++) {
        if (!(subjects[i]->traits & ORDERED) || subjects[i]->slots != 1001) continue;
        const script plan = {.seed = 2017, .operations = 150};
        EXPECT_EQ(script_run(subjects[i], plan), UINT64_C(17217952550151070615));
        peers++;
    }
    EXPECT(peers >= 9);
}

void test_model(void) {
    RUN(random_operations_follow_the_model);
    RUN(ordered_variants_stay_in_lockstep);
}
