/* Compiled twice, as two files whose arrays have one name and different items. */
#include "sparsearray.h"

#ifdef __cplusplus
namespace {
#endif
typedef struct {
#ifdef OTHER
    int id;
#else
    float speed;
#endif
} part;
SPARR_TILES(pool, part, 9);
#ifdef __cplusplus
}
#endif

static pool parts;
static const part first = {7};
void in_the_other_file(void);

#ifdef OTHER
static void stop(void) {}

void in_the_other_file(void) {
    pool_add(&parts, first);
    stop();
}
#else
int main(void) {
    pool_add(&parts, first);
    in_the_other_file();
}
#endif
