#include "turns.h"

#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

enum { NEXT_PROGRAM = 3 };

static bool joined;

/* The token counts how many finished programs in a row have passed it on. */
static unsigned char token;

/* Both are false when the neighbour has exited. */
static bool receive(void) { return read(STDIN_FILENO, &token, 1) == 1; }
static bool pass_on(void) { return write(NEXT_PROGRAM, &token, 1) == 1; }

void turns_join(void) {
    joined = true;
    signal(SIGPIPE, SIG_IGN);
    if (!receive()) exit(EXIT_FAILURE);
}

void turns_yield(void) {
    token = 0;
    if (joined && !(pass_on() && receive())) exit(EXIT_FAILURE);
}

void turns_leave(void) {
    while (joined && ++token < UCHAR_MAX && pass_on() && receive()) continue;
}
