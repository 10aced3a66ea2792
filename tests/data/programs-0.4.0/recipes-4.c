#include "sparsearray.h"
#include <assert.h>

typedef struct { float life; uint64_t children[2]; } limb; /* the bits of two ids */

static inline bool age(limb *l, const float *dt) { return (l->life -= *dt) <= 0; }

SPARR_SWARM(limbs, limb, SPARR_PACKED_TILES);
SPARR_UPDATE(limbs_age, limbs, float, age);

static bool delete_children(limb *parent, void *all) {
    for (int i = 0; i < 2; i++) {
        const limbs_id id = {parent->children[i]};
        limb child;
        if (limbs_get(all, id, &child) && limbs_delete(all, id)) delete_children(&child, all);
    }
    return true;
}

int main(void) {
    static limbs all;
    const limbs_id hand = limbs_add(&all, (limb){9, {0}}), arm = limbs_add(&all, (limb){9, {hand.bits}});
    limbs_add(&all, (limb){1, {arm.bits}});

    limbs_age_mark(&all, &(float){2}, 0, 1);
    limbs_delete_marked(&all, delete_children, &all);
    assert(limbs_count(&all) == 0);
    limbs_free(&all);
}
