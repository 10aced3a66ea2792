#include "suites.h"

int main(void) {
#define RUN_SUITE(name) test_##name();
    SUITES(RUN_SUITE)
    return 0;
}
