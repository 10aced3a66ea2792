/* An intrusive doubly linked list with a free list: add and delete are O(1). Both lists are pushed
 * at the front, so it visits the same slots in the same order as UnorderedLinkedListSA. */
#include "particle.h"

typedef struct node {
    struct node *next, **link_here;
    particle item;
} node;

typedef struct {
    size_t count;
    node *first, *free;
    node nodes[CAPACITY];
} pool;

static inline bool pool_add(pool *particles, particle p) {
    if (particles->count == CAPACITY) return false;
    node *n = particles->free;
    if (n)
        particles->free = n->next;
    else
        n = &particles->nodes[particles->count];
    *n = (node){particles->first, &particles->first, p};
    if (n->next) n->next->link_here = &n->next;
    particles->first = n;
    particles->count++;
    return true;
}

static inline void pool_update(pool *particles) {
    for (node *n = particles->first, *next; n; n = next) {
        next = n->next;
        if (RARELY(particle_step(&n->item))) {
            *n->link_here = next;
            if (next) next->link_here = n->link_here;
            n->next = particles->free;
            particles->free = n;
            particles->count--;
        }
    }
}

static inline size_t pool_draw(const pool *particles, vertex *out) {
    size_t drawn = 0;
    for (const node *n = particles->first; n; n = n->next) out[drawn++] = particle_draw(&n->item);
    return drawn;
}

#define NAME "intrusive list"
#include "by_hand.h"
