/* Stands in for the benchmark's harness. It fills the container that it is linked with, and prints
 * the page faults between the start of the clock and its stop. */
#include "../../bench/simulation/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static simulation offered;

void scenario_offer(simulation container) { offered = container; }
void *bench_alloc(size_t size) { return calloc(1, size); }

double bench_start(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_minflt;
}

double bench_stop(double start) { return bench_start() - start; }

int main(void) {
    const scenario scene = {.seed = 1, .frames = 1, .period = 1, .batch = offered.form.capacity};
    printf("%.0f\n", offered.run(&scene).seconds);
    return 0;
}
