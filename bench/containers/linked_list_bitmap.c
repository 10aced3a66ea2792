#define NAME "LinkedListBitmapSA"
#define GENERATOR SPARR_LINKED_LIST_BITMAP
#include "variant.h"
