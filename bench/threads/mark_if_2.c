#define NAME "BitmapSA mark_if, 2 threads"
#define THREADS 2
#include "mark_if.h"
