/* With no hook set, misuse fails the C library's assert, and under NDEBUG does nothing. */
#include "sparsearray.h"

#include <stdio.h>

SPARR_BITMAP(numbers, int, 10);

int main(void) {
    static numbers a;
    int *const p = numbers_add(&a, 1);
    numbers_delete(&a, p);
    numbers_delete(&a, p);
    printf("%u items\n", (unsigned)numbers_count(&a));
    return 0;
}
