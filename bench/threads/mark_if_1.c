#define NAME "BitmapSA mark_if, 1 thread"
#define THREADS 1
#include "mark_if.h"
