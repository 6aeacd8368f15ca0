/* Seeded random scenes, of the kinds that have shortcuts. */
#ifndef SHORTCUT_SCENES_H
#define SHORTCUT_SCENES_H

#include "support/test.h"

const char *random_scene(arena *a, uint64_t seed);

#endif
