/* Programs that run one Shadertoy pass. */
#ifndef RENDER_SHADER_H
#define RENDER_SHADER_H

#include "render/program.h"

/* glsl/render/shader.glsl, linked to the unit's `mainImage` or, for a cube map, `mainCubemap`. It has no kernel yet.
 * Fails through the arena. */
program *shader_program_new(arena *a, const front_unit *unit, bool cube);

#endif
