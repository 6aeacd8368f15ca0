// Surfaces given by equations. See [Equations](equations.md).
#ifndef ZS_IMPLICIT_GLSL
#define ZS_IMPLICIT_GLSL

#include <types.glsl>

/// For `world.clip`: keeps the part of `equation`'s surface that lies in a ball around the origin.
Clip clipBall(float radius) { return Clip(false, radius); }

/// The same for a cube.
Clip clipBox(float halfSize) { return Clip(true, halfSize); }

/// The values of `hit.material.id` on `equation`'s surface: the sign of the function on the side that the ray sees.
const int POSITIVE_SIDE = -0x7001, NEGATIVE_SIDE = -0x7002;

// A macro is one expression, so the point waits here while its function is evaluated.
vec3 zsImplicitPoint;

vec3 zsImplicitSeed(vec3 p) { return zsImplicitPoint = zsSeed(p); }

// Where the gradient vanishes the quotient has no limit, so it levels off at a fraction of the way to the origin.
float zsImplicitEstimate(float value) {
    vec3 gradient = zsGradient(value, zsImplicitPoint);
    vec4 both = vec4(gradient, value / (0.125 + 0.25 * length(zsImplicitPoint))), sizes = abs(both);
    float scale = 1.0 / max(max(max(sizes.x, sizes.y), max(sizes.z, sizes.w)), 1e-37);
    return value * scale / max(length(both * scale), 1.0);
}

/// The solid in which any `float f(vec3)` is negative. Not a bound, but the estimate f / |grad f|, to which the renderer
/// suits its steps. The compiler derives the gradient. `f` must not itself use sdImplicit().
#define sdImplicit(f, p) zsImplicitEstimate(f(zsImplicitSeed(p)))

#endif
