/* Hands the suites' cases to Google Benchmark, keeps their timings, and fails on a wrong result. */
#include "build_info.h"
#include "options.h"
#include "shim.h"
#include "table.h"
#include "turns.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#ifdef __clang__
#define COMPILER_VERSION __VERSION__
#else
#define COMPILER_VERSION "GCC " __VERSION__
#endif

enum { MOST_EXTRA = 12 }; /* repetitions of a case that is in doubt */

static void (*suites[16])(const options *);
static size_t suite_count;

static options chosen;
static result results[1024];
static size_t result_count, runs_planned, runs_done;
static bool failed;

void bench_suite(void (*plan)(const options *)) {
    if (suite_count == LENGTH(suites)) bench_die("more than %zu suites", LENGTH(suites));
    suites[suite_count++] = plan;
}

static void report_progress(void) {
    const size_t tenths_before = runs_done * 10 / runs_planned;
    if (chosen.progress && ++runs_done * 10 / runs_planned > tenths_before)
        fprintf(stderr, "  %s: %zu of %zu runs\n", build_name, runs_done, runs_planned);
}

static double cpu_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9 + bench_children_seconds();
}

static double run(result *r) {
    if (r->last.error[0]) return r->last.seconds;
    const double real = bench_now(), cpu = cpu_seconds();
    r->last = r->planned.measure(&r->planned);
    r->cpu_seconds += cpu_seconds() - cpu;
    r->real_seconds += bench_now() - real;
    if (r->last.error[0]) {
        fprintf(stderr, "error: %s is wrong on %s under %s: %s\n", r->planned.who.name,
                r->planned.workload, build_name, r->last.error);
        failed = true;
    }
    return r->last.seconds;
}

static timing take_turn(result *r) {
    timing t = {0, 0};
    turns_yield();
    for (result *y = results; chosen.paired && y < results + result_count; y++)
        if (y != r && y->planned.who.yardstick && !y->planned.not_run &&
            same_workload(&y->planned, &r->planned))
            t.pace = run(y);
    t.seconds = run(r);
    return t;
}

/* A wrong result is a label and our own flag, not SkipWithError: that leaves the exit status 0, and
 * crashes version 1.7.1 when only the first repetition fails. */
static shim_report repeat(size_t id) {
    result *const r = &results[id];
    /* A warm-up that Google Benchmark was asked for comes first, and is overwritten. */
    r->timings[r->runs++ % chosen.repetitions] = take_turn(r);
    if (r->repetitions < chosen.repetitions) r->repetitions++;
    report_progress();
    return (shim_report){r->last.seconds, r->last.seconds * 1e9 / (double)r->last.operations,
                         (double)r->last.bytes, r->last.error[0] ? "WRONG RESULT" : ""};
}

static double seconds_spent(void) {
    double spent = 0;
    for (const result *r = results; r < results + result_count; r++) spent += r->real_seconds;
    return spent;
}

/* Repeats the case that is most in doubt, until each is sure to within 3% or the time is up. A slow
 * run gets a quarter more time, and a quick one up to a minute in all. */
static void settle(void) {
    const double budget = fmax(1.25 * seconds_spent(), 60);
    while (seconds_spent() < budget && !failed) {
        result *worst = NULL;
        double most = 0.03;
        for (result *r = results; r < results + result_count; r++) {
            if (!r->repetitions || r->repetitions == chosen.repetitions + MOST_EXTRA) continue;
            const double doubt = timing_doubt(r);
            if (doubt > most) most = doubt, worst = r;
        }
        if (!worst) return;
        const timing t = take_turn(worst);
        worst->timings[worst->repetitions++] = t;
    }
}

static bool wanted(const char *workload) {
    char word[64];
    snprintf(word, sizeof word, " %s ", workload);
    return !build_workloads[0] || strstr(build_workloads, word);
}

void bench_add(bench_case planned) { bench_add_peer(planned, ""); }

void bench_add_peer(bench_case planned, const char *version) {
    if (!wanted(planned.workload)) return;
    if (result_count == LENGTH(results)) bench_die("more than %zu cases", LENGTH(results));
    for (const result *r = results; r < results + result_count; r++)
        if (same_workload(&r->planned, &planned) &&
            strcmp(r->planned.who.name, planned.who.name) == 0)
            bench_die("two containers have the NAME '%s'", planned.who.name);
    results[result_count].planned = planned;
    results[result_count].version = version;
    if (!planned.not_run) {
        char name[256];
        if (planned.x > 0)
            snprintf(name, sizeof name, "%s/%.10g/%s", planned.workload, planned.x,
                     planned.who.name);
        else
            snprintf(name, sizeof name, "%s/%s", planned.workload, planned.who.name);
        results[result_count].timings =
            bench_alloc((chosen.repetitions + MOST_EXTRA) * sizeof(timing));
        runs_planned += chosen.repetitions;
        shim_register(name, repeat, result_count);
    }
    result_count++;
}

/* Linux names x86 processors; any other goes by its architecture. */
static const char *cpu_name(void) {
    static char model[256];
    static struct utsname system;
    char line[512];
    FILE *const info = fopen("/proc/cpuinfo", "r");
    while (info && !model[0] && fgets(line, sizeof line, info))
        sscanf(line, "model name : %255[^\n]", model);
    if (info) fclose(info);
    uname(&system);
    return model[0] ? model : system.machine;
}

static const char *date(void) {
    static char text[32];
    const time_t now = time(NULL);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    return text;
}

int main(int argc, char **argv) {
    chosen = options_parse(argc, argv);
    if (chosen.take_turns) turns_join();
    if (chosen.table) table_check_path(chosen.table);
    for (size_t i = 0; i < suite_count; i++) suites[i](&chosen);
    if (chosen.reference) return 0;

    const machine host = {COMPILER_VERSION, cpu_name(), date(), size_names[chosen.size]};
    shim_context("cpu", host.cpu);
    shim_context("compiler", host.compiler_version);
    shim_context("flags", build_flags);
    if (!shim_run(chosen.progress)) return 1;
    if (chosen.settle) settle();
    if (failed) return 1;
    if (chosen.table) table_save(chosen.table, results, result_count, host);
    turns_leave();
    return 0;
}
