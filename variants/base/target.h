/* Which compiler and processor this is. Each builtin has a portable twin, which SPARR_PORTABLE
 * selects. */
#pragma once

#if defined(__GNUC__) || defined(__clang__)
#define SPARR_GNU_ 1
#else
#define SPARR_GNU_ 0
#endif

#if SPARR_GNU_ && !defined(SPARR_PORTABLE)
#define SPARR_BUILTINS_ 1
#else
#define SPARR_BUILTINS_ 0
#endif

/* Whether there is an optimiser that takes our hints and answers our questions. */
#if SPARR_BUILTINS_ && defined(__OPTIMIZE__)
#define SPARR_OPTIMISED_ 1
#else
#define SPARR_OPTIMISED_ 0
#endif

/* Whether this is a debug build: one that is known to inline nothing, so that each call costs as
 * much as a short loop's body, and a debugger steps into it. */
#if SPARR_GNU_ ? !defined(__OPTIMIZE__) : defined(_MSC_VER) && defined(_DEBUG)
#define SPARR_DEBUG_BUILD_ 1
#else
#define SPARR_DEBUG_BUILD_ 0
#endif

/* The version of GCC, or 0 for the many compilers that only claim to be it. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__EDG__) && !defined(__NVCC__)
#define SPARR_GCC_ __GNUC__
#else
#define SPARR_GCC_ 0
#endif

#ifdef __clang__
#define SPARR_CLANG_ __clang_major__
#else
#define SPARR_CLANG_ 0
#endif

/* Whether x86 builtins and assembly work. ARM64EC defines x86's macros on an Arm processor. */
#if SPARR_BUILTINS_ && (defined(__x86_64__) || defined(__i386__)) && !defined(__arm64ec__)
#define SPARR_X86_ 1
#else
#define SPARR_X86_ 0
#endif
