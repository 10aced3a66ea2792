/* Finds the instruction that makes a float overflow. The including file defines _GNU_SOURCE. */
#ifndef TRAP_H
#define TRAP_H

#include <fenv.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

static sigjmp_buf trapped;
static void *volatile overflowed_at;

static void on_trap(int number, siginfo_t *info, void *unused) {
    (void)number, (void)unused;
    overflowed_at = info->si_addr;
    siglongjmp(trapped, 1);
}

static void arm_trap(void) {
    const struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO};
    sigaction(SIGFPE, &action, NULL);
    feenableexcept(FE_OVERFLOW);
}

/* True at first. An overflow comes back here, with overflowed_at set, and then it is false. */
#define BEFORE_OVERFLOW() (!sigsetjmp(trapped, 1))

#endif
