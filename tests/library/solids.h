/* The library's shapes, each beside a description of the same solid that knows nothing of distances. */
#ifndef LIBRARY_SOLIDS_H
#define LIBRARY_SOLIDS_H

#include <stdbool.h>

#include "base/arena.h"
#include "support/vec.h"

/* What a field promises, from most to least. */
typedef enum promise { EXACT, EXACT_OUTSIDE, BOUND, BOUND_OUTSIDE, SIGN_ONLY } promise;

typedef struct solid {
    const char *glsl; /* a distance from `p`, whose surface passes through the cube from -1.5 to 1.5 */
    promise promise;
    bool (*holds)(double x, double y, double z);
} solid;

/* The first `primitive_count` are single shapes. Operators and fractals follow. */
extern const solid solids[];
extern const size_t solid_count, primitive_count;

/* Appends the GLSL of `float solid(int number, vec3 p)`, for the first `count` solids. */
void solids_print(text *source, size_t count);

static inline bool solid_holds(const solid *s, vec p) { return s->holds(p.x, p.y, p.z); }

/* A point of the surface between a point inside and one outside. */
vec solid_crossing(const solid *s, vec inside, vec outside);

#endif
