#define NAME "BitmapSA"
#define GENERATOR SPARR_BITMAP
#include "variant.h"
