#define NAME "BitmapSA delete_if"
#define GENERATOR SPARR_BITMAP
#define UPDATE update_by_delete_if
#include "variant.h"

static inline void update_by_delete_if(pool *particles) { pool_delete_if(particles, dies, NULL); }
