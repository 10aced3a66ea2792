#include "sparsearray.h"

#define NAME "scan: ffsll"
#define scan sparr_ctz_ffsll
#include "textbook.h"
