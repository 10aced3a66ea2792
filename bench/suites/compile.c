/* The CPU time that this build takes to compile a program on swarms, beside the same program on
 * plain arrays. An operation is one compile with ccache off, and so is a repetition. The programs
 * are in bench/compiled/, and have twenty pools, or two at the size `smoke`. */
#include "harness/bench.h"
#include "harness/build_info.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const struct {
    contender who;
    const char *source;
} jobs[] = {{{"packed array", "baseline", true, true}, "bench/compiled/arrays.c"},
            {{"swarm packed tiles", "library", true, false}, "bench/compiled/swarms.c"}};

static int effects;

/* The build's command, then these two words, then NULL. For free(). */
static char **command_with(const char *flag, const char *source) {
    size_t count = 0;
    for (const char *word = build_command; *word; word += strlen(word) + 1) count++;
    char **const words = bench_alloc((count + 3) * sizeof *words), **next = words;
    for (const char *word = build_command; *word; word += strlen(word) + 1) *next++ = (char *)word;
    next[0] = (char *)flag;
    next[1] = (char *)source;
    return words;
}

/* A fork would leave this process's pages to fault again, while other cases are timed. */
static void compile(const char *source) {
    char flag[32];
    snprintf(flag, sizeof flag, "-DEFFECTS=%d", effects);
    char **const words = command_with(flag, source);
    pid_t compiler;
    int status;
    const int error = posix_spawnp(&compiler, words[0], NULL, NULL, words, environ);
    if (error) bench_die("cannot run '%s': %s", words[0], strerror(error));
    free(words);
    if (waitpid(compiler, &status, 0) < 0)
        bench_die("cannot wait for '%s': %s", build_name, strerror(errno));
    if (WIFSIGNALED(status))
        bench_die("'%s' did not compile %s: %s", build_name, source, strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status))
        bench_die("'%s' did not compile %s: exit status %d", build_name, source,
                  WEXITSTATUS(status));
}

static sample measure(const bench_case *self) {
    const double before = bench_children_seconds();
    compile(jobs[self->id].source);
    return (sample){.seconds = bench_children_seconds() - before, .operations = 1};
}

static void plan(const options *chosen) {
    effects = chosen->size == SMOKE ? 2 : 20;
    if (setenv("CCACHE_DISABLE", "1", 1)) bench_die("cannot turn ccache off: %s", strerror(errno));
    for (size_t id = 0; id < LENGTH(jobs); id++) {
        bench_case planned = {"compile", 0, jobs[id].who, NULL, "", measure, id};
        if (access(jobs[id].source, R_OK)) planned.not_run = "needs to start in the top directory";
        snprintf(planned.settings, sizeof planned.settings,
                 "%d effects, each with a spawn, an update and an output", effects);
        bench_add(planned);
    }
}

BEFORE_MAIN void announce(void) { bench_suite(plan); }
