/* The bit scan of the MSVC path, in a program that needs no library. */
#include "sparsearray.h"

int main(void) {
    int wrong = 0;
    for (volatile unsigned bit = 0; bit < 64; bit++)
        wrong += SPARR_CTZ((uint64_t)1 << bit) != bit || SPARR_CTZ(UINT64_MAX << bit) != bit;
    return wrong;
}
