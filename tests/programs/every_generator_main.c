/* A second file that includes the shared header, and hands an array to the first. */
#include "every_generator.h"

int main(void) {
    static shared_bitmap a;
    shared_bitmap_delete(&a, shared_bitmap_new(&a));
    return use_every_generator(&a);
}
