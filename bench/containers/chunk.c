#define NAME "ChunkSA"
#define GENERATOR SPARR_CHUNK
#include "variant.h"
