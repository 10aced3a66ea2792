#define NAME "UnorderedLinkedListSA"
#define GENERATOR SPARR_UNORDERED_LINKED_LIST
#define ORDERED 0
#define NOT_RUN (CAPACITY > 10000 ? "it would take minutes" : NULL)
#include "variant.h"
