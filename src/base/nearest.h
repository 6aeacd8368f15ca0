/* Finding the name that a mistyped one was meant to be. */
#ifndef BASE_NEAREST_H
#define BASE_NEAREST_H

#include <stddef.h>

/* Start it as `{.typed = name}` and offer it each known name. `best` stays NULL until one is close enough. */
typedef struct nearest {
    const char *typed, *best;
    size_t distance;
} nearest;

void nearest_offer(nearest *n, const char *known);

#endif
