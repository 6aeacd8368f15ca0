// The whole scene library, in the order of its reference.
#include <types.glsl>
#include <material.glsl>
#include <world.glsl>
#include <space.glsl>
#include <shapes2d.glsl>
#include <shapes.glsl>
#include <operators.glsl>
#include <noise.glsl>
#include <fractals.glsl>
