// The whole scene library.
#ifndef ZS_ZEROSET_GLSL
#define ZS_ZEROSET_GLSL

#include <material.glsl>
#include <types.glsl>
#include <world.glsl>

#endif
