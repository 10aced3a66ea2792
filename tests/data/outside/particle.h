typedef struct {
    float x, y;
} vertex;
