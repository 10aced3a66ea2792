#include "pass_model.hpp"

#include <cstdio>

static void random_operations_on_each_template_follow_the_model() {
    for (unsigned subject = 0; subject < TEMPLATE_SUBJECTS; subject++) {
        std::snprintf(context, sizeof context, "subject %u", subject);
        play_subject(subject, choices{subject + 1, nullptr, 0}, 400);
    }
}

static void passes_that_use_their_own_swarm_act_as_a_plain_loop() {
    for (unsigned subject = 0; subject < pass_model::SUBJECTS; subject++) {
        std::snprintf(context, sizeof context, "subject %u", subject);
        pass_model::play_subject(subject, choices{subject + 1, nullptr, 0}, 200);
    }
}

void test_model() {
    RUN(random_operations_on_each_template_follow_the_model);
    RUN(passes_that_use_their_own_swarm_act_as_a_plain_loop);
}
