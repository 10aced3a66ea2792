#include "options.h"

#include "shim.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A particle that never dies moves up to 50 a frame, and must stay within an int32_t. */
#define MAX_FRAMES 40000000

const char *const size_names[SIZES] = {"smoke", "quick", "full"};

static const char usage[] =
    "Times containers, and checks every result against a reference.\n"
    "\n"
    "  -i, --frames N     frames in each workload\n"
    "  -s, --seed N       seed of the generator (199897253124)\n"
    "  -a, --period N     add particles every N frames\n"
    "  -b, --batch N      try to add N particles each time\n"
    "  --size SIZE        smoke, quick (the default) or full: the workloads' own lengths\n"
    "  --table FILE       save the results as tab-separated text\n"
    "  --paired           run the baseline before each repetition, to correct for drift\n"
    "  --settle           add repetitions to the table where a median is in doubt\n"
    "  --progress         report progress on stderr, and all else on stdout\n"
    "  --take-turns       alternate with other builds' programs, as `make charts` arranges\n"
    "  --reference        print the right results, and time nothing\n"
    "\n"
    "Google Benchmark's flags work too. The usual ones:\n"
    "  --benchmark_list_tests\n"
    "  --benchmark_filter=REGEX    for example 'high/BitmapSA'\n"
    "  --benchmark_repetitions=N   5 unless set, interleaved at random\n"
    "  --benchmark_out=FILE        save the results as JSON\n";

static uint64_t number(const char *flag, const char *text, uint64_t min, uint64_t max) {
    char *end;
    errno = 0;
    const uint64_t value = strtoull(text, &end, 10);
    if (errno || end == text || *end || strchr(text, '-') || value < min || value > max)
        bench_die("%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", flag, min,
                  max, text);
    return value;
}

static run_size size_named(const char *text) {
    for (run_size size = SMOKE; size < SIZES; size++)
        if (strcmp(text, size_names[size]) == 0) return size;
    bench_die("--size takes smoke, quick or full, not '%s'", text);
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void refuse_choice(void) {
    bench_die("bad value for --benchmark_format, --benchmark_out_format (console, json or csv), "
              "--benchmark_time_unit (ns, us, ms or s) or --benchmark_color");
}

/* The arguments behind our defaults, with "--benchmark_flag value" joined by the "=" that Google
 * Benchmark insists on. They last as long as the program. */
static char **arguments_for_google(int *argc, char **argv, options *chosen) {
    static char **all;
    all = bench_alloc(((size_t)*argc + 3) * sizeof *all);
    int count = 0;
    all[count++] = argv[0];
    all[count++] = "--benchmark_repetitions=5";
    all[count++] = "--benchmark_enable_random_interleaving=true";
    for (int i = 1; i < *argc; i++) {
        char *flag = argv[i];
        if (strcmp(flag, "--help") == 0 || strcmp(flag, "-h") == 0) {
            printf("Usage: %s [FLAG]...\n%s", argv[0], usage);
            exit(0);
        }
        if (starts_with(flag, "--benchmark_") && !strchr(flag, '=') && i + 1 < *argc &&
            argv[i + 1][0] != '-') {
            flag = bench_alloc(strlen(argv[i]) + strlen(argv[i + 1]) + 2);
            sprintf(flag, "%s=%s", argv[i], argv[i + 1]);
            i++;
        }
        if (starts_with(flag, "--benchmark_repetitions="))
            chosen->repetitions =
                number("--benchmark_repetitions", strchr(flag, '=') + 1, 1, 10000);
        all[count++] = flag;
    }
    *argc = count;
    return all;
}

options options_parse(int argc, char **argv) {
    enum { SIZE = 256, TABLE, PROGRESS, TAKE_TURNS, REFERENCE, PAIRED, SETTLE };
    static const struct option flags[] = {
        {"frames", required_argument, NULL, 'i'},    {"seed", required_argument, NULL, 's'},
        {"period", required_argument, NULL, 'a'},    {"batch", required_argument, NULL, 'b'},
        {"size", required_argument, NULL, SIZE},     {"table", required_argument, NULL, TABLE},
        {"progress", no_argument, NULL, PROGRESS},   {"take-turns", no_argument, NULL, TAKE_TURNS},
        {"reference", no_argument, NULL, REFERENCE}, {"paired", no_argument, NULL, PAIRED},
        {"settle", no_argument, NULL, SETTLE},       {NULL, 0, NULL, 0}};
    options chosen = {.size = QUICK, .seed = 199897253124, .repetitions = 5};

    argv = arguments_for_google(&argc, argv, &chosen);
    shim_init(&argc, argv, refuse_choice);
    for (;;) {
        const char *const word = argv[optind];
        switch (getopt_long(argc, argv, "+:i:s:a:b:", flags, NULL)) {
        case 'i':
            chosen.frames = number("-i (frames)", optarg, 1, MAX_FRAMES);
            break;
        case 's':
            chosen.seed = number("-s (seed)", optarg, 0, UINT64_MAX);
            break;
        case 'a':
            chosen.period = number("-a (period)", optarg, 1, INT32_MAX);
            break;
        case 'b':
            chosen.batch = number("-b (batch)", optarg, 1, INT32_MAX);
            break;
        case SIZE:
            chosen.size = size_named(optarg);
            break;
        case TABLE:
            chosen.table = optarg;
            break;
        case PROGRESS:
            chosen.progress = true;
            break;
        case TAKE_TURNS:
            chosen.take_turns = true;
            break;
        case REFERENCE:
            chosen.reference = true;
            break;
        case PAIRED:
            chosen.paired = true;
            break;
        case SETTLE:
            chosen.settle = true;
            break;
        case ':':
            bench_die("%s needs a value", word);
        case -1:
            if (optind < argc) bench_die("unexpected argument '%s'; see --help", argv[optind]);
            return chosen;
        default:
            bench_die("unknown flag or bad value '%s'; see --help", word);
        }
    }
}
