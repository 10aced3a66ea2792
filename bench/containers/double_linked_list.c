#define NAME "DoubleLinkedListBitmapSA"
#define GENERATOR SPARR_DOUBLE_LINKED_LIST
#include "variant.h"
