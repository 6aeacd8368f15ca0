// The whole scene library. Its reference, docs/library.md, is made from these files, under these headings.
#include <shapes.glsl>     // Solids
#include <shapes2d.glsl>   // Flat shapes
#include <operators.glsl>  // Combining and altering shapes
#include <space.glsl>      // Moving and repeating
#include <noise.glsl>      // Noise
#include <fractals.glsl>   // Fractals
#include <army.glsl>       // Armies
#include <implicit.glsl>   // Equations
#include <material.glsl>   // Materials, colours and patterns
#include <world.glsl>      // Cameras, lights and skies
#include <types.glsl>      // Hooks and types
