/* An array under test beside a plain model of it. Each change goes to both. */
#ifndef MODEL_H
#define MODEL_H

#include "subject.h"

typedef struct {
    bool live;
    bool due; /* a loop in progress must still visit it */
    bool visited;
    uint32_t generation;
    item value;
    const item *address;
} cell;

typedef struct {
    const subject *s;
    void *array;
    cell *cells;
    size_t count;
} model;

model model_open(const subject *s);
void model_close(model *m);

/* These change the model alone. model_took checks that the array's choice of slot was allowed. */
void model_took(model *m, size_t slot, item value);
void model_drop(model *m, size_t slot);
void model_note_addresses(model *m);

size_t model_next(const model *m, size_t slot, bool live);

/* Whether taking this slot must fail for want of memory. */
bool model_starved(const model *m, size_t slot);

/* Holds everything that reads the array to the model. */
void model_verify(const model *m);

#endif
