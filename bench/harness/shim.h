/* Google Benchmark, as much of it as C needs. */
#ifndef SHIM_H
#define SHIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One repetition, which the C side times itself so that set-up stays out of it. */
typedef struct {
    double seconds, ns_per_op, bytes;
    const char *label;
} shim_report;

/* Takes Google Benchmark's flags out of argv and leaves those it cannot read. It calls `refuse`,
 * which must not return, for a value that is not one of a flag's choices. */
void shim_init(int *argc, char **argv, void (*refuse)(void));
void shim_context(const char *key, const char *value);
void shim_register(const char *name, shim_report (*repeat)(size_t id), size_t id);

/* False, after a line that says so, when the filter is malformed or matches nothing. */
bool shim_run(bool keep_off_stderr);

#ifdef __cplusplus
}
#endif
#endif
