/* For -include under Clang's Microsoft mode, which would otherwise take the header's branches for
 * Clang. The standard headers are MinGW's and need GCC's macros, so they come before those go. */
#include <assert.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#include <algorithm>
#include <iterator>
#include <memory>
#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>
#endif

#undef __clang__
#undef __GNUC__
#undef __OPTIMIZE__
#undef __EXCEPTIONS
#undef __x86_64__
#undef __i386__
#undef __SSE2__
#undef __ARM_NEON
#undef __forceinline /* MinGW's macro, which hides the keyword */

/* Clang leaves this out for MinGW's ABI. */
#ifndef _MSC_VER
#define _MSC_VER 1933
#endif
