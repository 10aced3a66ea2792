#define NAME "StaticChunkSA"
#define GENERATOR SPARR_STATIC_CHUNK
#include "variant.h"
