#include "model.hpp"

#include <cstdio>

static void random_operations_on_each_template_follow_the_model() {
    for (unsigned subject = 0; subject < TEMPLATE_SUBJECTS; subject++) {
        std::snprintf(context, sizeof context, "subject %u", subject);
        play_subject(subject, choices{subject + 1, nullptr, 0}, 400);
    }
}

void test_model() { RUN(random_operations_on_each_template_follow_the_model); }
