/* Random functions on an item, for writer.c. Most touch just one or two members. */
#ifndef FUNCTIONS_H
#define FUNCTIONS_H

#include "layouts.h"

/* Prints the functions of pool_ID: `step` and `then` change an item and judge it, `look` fills an
 * element from it, `born` makes it, and `rank` is its key in a sort. `element` is `item` itself if
 * they are one type. A tangled step ends in a statement that is hard to vectorise. */
void print_functions(unsigned id, const layout *item, const layout *element, bool tangled);

#endif
