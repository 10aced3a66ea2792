#include <stdio.h>
#include <stdlib.h>

typedef struct { float x, y, dx, dy, life; int embers; } spark;
typedef struct { float x, y, alpha; } vertex;
enum { MAX = 20000 };

static spark all[MAX];
static size_t count;

static float chance(void) { return (float)rand() / (float)RAND_MAX; }

static void emit(int n, float x, float y, int embers) {
    while (n-- > 0 && count < MAX)
        all[count++] = (spark){x, y, chance() * 4 - 2, chance() * 9, 1 + chance() * 2, embers};
}

static void update(float dt) {
    for (size_t i = 0; i < count;) {
        spark *s = &all[i];
        s->dy -= 9.8F * dt;
        s->x += s->dx * dt;
        s->y += s->dy * dt;
        if (s->y < 0) s->y = 0, s->dy *= -0.6F;
        if ((s->life -= dt) <= 0) {
            emit(s->embers, s->x, s->y, 0);
            *s = all[--count];
        } else i++;
    }
}

static size_t draw(vertex *out) {
    for (size_t i = 0; i < count; i++) out[i] = (vertex){all[i].x, all[i].y, all[i].life / 3};
    return count;
}

vertex buffer[MAX];

int main(int argc, char **argv) {
    size_t drawn = 0;
    for (int frames = argc > 1 ? atoi(argv[1]) : 100; frames > 0; frames--) {
        emit(60, 0, 0, 0);
        emit(1, 0, 0, 40);
        update(1.0F / 60);
        drawn = draw(buffer);
    }
    printf("%zu sparks\n", drawn);
}
