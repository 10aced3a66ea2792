/* Finds the instruction that makes a float overflow, on x86-64. Unmasking the exception would keep
 * a kernel out of SIMD, so this steps through the program until the overflow flag rises. The
 * including file defines _GNU_SOURCE. */
#ifndef TRAP_H
#define TRAP_H

#include <stddef.h>

#ifdef __x86_64__
#include <signal.h>
#include <ucontext.h>

enum { TRAP_FLAG = 0x100, OVERFLOW_FLAG = 0x8 }; /* in RFLAGS, and in MXCSR */

static volatile sig_atomic_t stepping;
static void *volatile last_step, *volatile overflowed_at;

/* Runs after each instruction, for as long as it leaves the trap flag set. */
static void on_step(int number, siginfo_t *info, void *context) {
    mcontext_t *const cpu = &((ucontext_t *)context)->uc_mcontext;
    (void)number;
    if (info->si_code == SI_TKILL) {
        cpu->fpregs->mxcsr &= ~(unsigned)OVERFLOW_FLAG;
    } else if (cpu->fpregs->mxcsr & OVERFLOW_FLAG) {
        overflowed_at = last_step;
        stepping = 0;
    }
    last_step = (void *)cpu->gregs[REG_RIP]; /* NOLINT(performance-no-int-to-ptr) */
    cpu->gregs[REG_EFL] &= ~TRAP_FLAG;
    if (stepping) cpu->gregs[REG_EFL] |= TRAP_FLAG;
}

static void watch_for_overflow(void) {
    const struct sigaction action = {.sa_sigaction = on_step, .sa_flags = SA_SIGINFO};
    sigaction(SIGTRAP, &action, NULL);
    stepping = 1;
    raise(SIGTRAP);
}

/* Ends the watch. Returns the address of the first instruction that overflowed, or NULL. */
static void *first_overflow(void) {
    stepping = 0;
    return overflowed_at;
}
#else
static void watch_for_overflow(void) {}
static void *first_overflow(void) { return NULL; }
#endif

#endif
