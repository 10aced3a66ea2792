/* The hook that reports misuse, which the user may replace before the include. */
#ifndef SPARR_BASE_ASSERT_H_
#define SPARR_BASE_ASSERT_H_

#ifndef SPARR_ASSERT
#include <assert.h>
#define SPARR_ASSERT(condition) assert(condition)
#endif

/* Reports misuse. The hook may return, so the caller must go on to leave the array whole. */
#define SPARR_MISUSE_(message) SPARR_ASSERT(0 && message)

#endif /* SPARR_BASE_ASSERT_H_ */
