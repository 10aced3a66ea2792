#define NAME "LinkedListSA"
#define GENERATOR SPARR_LINKED_LIST
#include "variant.h"
