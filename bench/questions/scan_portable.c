#include "sparsearray.h"

#define NAME "scan: portable"
#define scan sparr_ctz_portable
#include "textbook.h"
