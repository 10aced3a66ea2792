#include <sparsearray.h>
#include <stdio.h>

SPARR_BITMAP(numbers, int, 10);

int main(void) {
    static numbers all;
    numbers_add(&all, 42);
    SPARR_FOREACH(numbers, &all, n) printf("%d\n", *n);
    return 0;
}
