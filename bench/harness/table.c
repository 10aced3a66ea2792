#include "table.h"

#include "build_info.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char header[] =
    "workload\tx\tcontainer\tcompiler\tstatus\tns_per_op\tns_min\tns_max\tratio\tseconds\t"
    "operations\trepetitions\tbytes\toverhead\tcount\tsum\torder\tkind\taddresses\tsettings\tcpu\t"
    "compiler_version\tflags\tbuild\tdate\tversion\tchecksum\tns_samples\tsize\tpeer_version\treal_"
    "over_cpu\n";

static double median_seconds(const result *r, double pace) {
    double *const seconds = timing_seconds(r, pace);
    const double median = timing_quantile(seconds, r->repetitions, 0.5);
    free(seconds);
    return median;
}

static double ns_per_op(const result *r, double seconds) {
    return seconds * 1e9 / (double)r->last.operations;
}

bool same_workload(const bench_case *a, const bench_case *b) {
    return a->x == b->x && strcmp(a->workload, b->workload) == 0;
}

/* A case that ran on the same workload, and its yardstick if that did. NULL when none ran. */
static const result *companion(const result *of, const result *results, size_t count) {
    const result *found = NULL;
    for (const result *r = results; r < results + count; r++) {
        if (!r->repetitions || !same_workload(&r->planned, &of->planned)) continue;
        if (!found || r->planned.who.yardstick) found = r;
    }
    return found;
}

/* The yardstick's seconds in the paired runs of a workload, or 0 without any. It is their lower
 * quartile, because a disturbance only ever slows a run. */
static double usual_pace(const result *of, const result *results, size_t count) {
    size_t room = 1, found = 0;
    for (const result *r = results; r < results + count; r++) room += r->repetitions;
    double *const paces = bench_alloc(room * sizeof *paces);
    for (const result *r = results; r < results + count; r++)
        for (size_t i = 0; i < r->repetitions; i++)
            if (r->timings[i].pace > 0 && same_workload(&r->planned, &of->planned))
                paces[found++] = r->timings[i].pace;
    const double usual = found ? timing_quantile(paces, found, 0.25) : 0;
    free(paces);
    return usual;
}

static bool none_can_run(const result *of, const result *results, size_t count) {
    for (const result *r = results; r < results + count; r++)
        if (!r->planned.not_run && same_workload(&r->planned, &of->planned)) return false;
    return true;
}

static void put_text(FILE *file, const char *text, char end) {
    for (; *text; text++) fputc((unsigned char)*text < ' ' ? ' ' : *text, file);
    fputc(end, file);
}

static void put_figures(FILE *file, const result *r, const double *seconds, const result *other,
                        double pace) {
    const sample *const s = &r->last;
    const double median = timing_quantile(seconds, r->repetitions, 0.5);
    fprintf(file, "ok\t%.5g\t%.5g\t%.5g\t", ns_per_op(r, median),
            ns_per_op(r, timing_quantile(seconds, r->repetitions, 0)),
            ns_per_op(r, timing_quantile(seconds, r->repetitions, 1)));
    if (other->planned.who.yardstick)
        fprintf(file, "%.3f", ns_per_op(r, median) / ns_per_op(other, median_seconds(other, pace)));
    fprintf(file, "\t%.6g\t%" PRIu64 "\t%zu\t%zu\t%" PRId64 "\t", median, s->operations,
            r->repetitions, s->bytes, (int64_t)s->bytes - (int64_t)s->plain_bytes);
    fprintf(file, "%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t", s->checks.count, s->checks.sum,
            s->checks.order);
}

static void put_row(FILE *file, const result *r, const result *other, double pace, machine host) {
    const bench_case *const c = &r->planned;
    double *const seconds = timing_seconds(r, pace);
    fprintf(file, "%s\t%.10g\t", c->workload, c->x);
    put_text(file, c->who.name, '\t');
    put_text(file, build_compiler, '\t');
    if (c->not_run) {
        fputs("not run: ", file);
        put_text(file, c->not_run, '\t');
        fputs("\t\t\t\t\t\t\t\t\t\t\t\t", file);
    } else {
        put_figures(file, r, seconds, other, pace);
    }
    fprintf(file, "%s\t%s\t%s\t", c->who.kind, c->who.moves ? "moving" : "stable", c->settings);
    put_text(file, host.cpu, '\t');
    put_text(file, host.compiler_version, '\t');
    /* Behind the compiler's name, or a spreadsheet would take "-O2" for a formula. */
    put_text(file, build_compiler, ' ');
    put_text(file, build_flags, '\t');
    put_text(file, build_name, '\t');
    fprintf(file, "%s\t%s\t%s\t", host.date, build_version, build_checksum);
    for (size_t i = 0; i < r->repetitions; i++)
        fprintf(file, "%s%.5g", i ? " " : "", ns_per_op(r, seconds[i]));
    free(seconds);
    fprintf(file, "\t%s\t", host.size);
    put_text(file, r->version, '\t');
    if (r->cpu_seconds > 0) fprintf(file, "%.3f", r->real_seconds / r->cpu_seconds);
    fputc('\n', file);
}

static FILE *open_draft(const char *path, char draft[static FILENAME_MAX]) {
    struct stat existing;
    if (!*path || strcmp(path, "-") == 0 ||
        (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)))
        bench_die("--table takes the name of an ordinary file, not '%s'", path);
    snprintf(draft, FILENAME_MAX, "%s.part", path);
    FILE *const file = fopen(draft, "w");
    if (!file) bench_die("cannot write '%s': %s", path, strerror(errno));
    return file;
}

void table_check_path(const char *path) {
    char draft[FILENAME_MAX];
    fclose(open_draft(path, draft));
    remove(draft);
}

void table_save(const char *path, const result *results, size_t count, machine host) {
    char draft[FILENAME_MAX];
    FILE *const file = open_draft(path, draft);
    fputs(header, file);
    for (const result *r = results; r < results + count; r++) {
        const result *const other = companion(r, results, count);
        const bool shown =
            r->planned.not_run ? other || none_can_run(r, results, count) : r->repetitions;
        if (shown) put_row(file, r, other, usual_pace(r, results, count), host);
    }
    const bool failed = ferror(file);
    if (fclose(file) != 0 || failed || rename(draft, path) != 0)
        bench_die("cannot write '%s': %s", path, strerror(errno));
}
