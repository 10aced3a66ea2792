/* The results as tab-separated text. docs/formats.md describes the columns: users keep these files,
 * so a column may be added at the end, but never renamed, moved or given another meaning. */
#ifndef TABLE_H
#define TABLE_H

#include "timing.h"

typedef struct {
    const char *compiler_version, *cpu, *date, *size;
} machine;

bool same_workload(const bench_case *a, const bench_case *b);

/* Exits unless a table can be saved there, so that a long run is not lost at its end. */
void table_check_path(const char *path);

/* Saves the cases that ran, and those that could not in the same workloads. The file appears whole
 * or not at all. */
void table_save(const char *path, const result *results, size_t count, machine host);

#endif
