/* Compiles the text that the GPU back end writes. */
#ifndef FRONT_COMPUTE_H
#define FRONT_COMPUTE_H

#include <stdint.h>

#include "base/arena.h"

typedef struct compute_spirv {
    const uint32_t *words;
    size_t count;
} compute_spirv;

/* A GLSL compute shader as SPIR-V for Vulkan 1.1, with a `min` and `max` that ignore NaN. Fails through the arena. */
compute_spirv front_compile_compute(arena *a, const char *source);

/* A copy whose float arithmetic the driver may neither fuse nor reorder. GLSL's `precise` says the same, but glslang
 * can take minutes and gigabytes to follow it through a large kernel. */
compute_spirv front_forbid_contraction(arena *a, compute_spirv spirv);

#endif
