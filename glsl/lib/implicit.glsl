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

// A macro is one expression, so these wait here while its function is evaluated.
vec3 zsImplicitPoint;
float zsImplicitValue, zsImplicitGap, zsImplicitTrust;

vec3 zsImplicitSeed(vec3 p) { return zsImplicitPoint = zsSeed(p); }

// Where Newton's step ends. Where the gradient vanishes its length has no limit, so that levels off at a fraction of
// the way to the origin: sooner for the estimate than for the step.
vec3 zsImplicitStep(float value) {
    float away = length(zsImplicitPoint);
    vec4 both = vec4(zsGradient(value, zsImplicitPoint), value / (0.125 + 0.25 * away)), sizes = abs(both);
    float scale = 1.0 / max(max(max(sizes.x, sizes.y), max(sizes.z, sizes.w)), 1e-37);
    both *= scale;
    float steep = dot(both.xyz, both.xyz), level = both.w * (0.25 + 0.5 * away) / (0.25 + away);
    float inverse = 1.0 / max(steep + level * level, 0.25);
    zsImplicitValue = value;
    zsImplicitGap = value * scale * inversesqrt(max(steep + both.w * both.w, 1.0));
    zsImplicitTrust = pow(steep * inverse, 4.0);
    return zsImplicitPoint - both.xyz * (value * scale * inverse);
}

// One step goes only 1/n of the way to a root of order n, and from afar any polynomial has such a root. The share of
// the value that the step leaves shows how much is missing, as in Ostrowski's method.
float zsImplicitEstimate(float stepped) {
    float left = abs(zsImplicitValue) > 1e-30 ? clamp(stepped / zsImplicitValue, 0.0, 0.32) : 0.0;
    return zsImplicitGap * (1.0 + zsImplicitTrust * left / (1.0 - 2.4 * left));
}

/// The solid in which any `float f(vec3)` is negative. Not a bound, but an estimate of the distance by Newton's method,
/// to which the renderer suits its steps. The compiler derives the gradient. `f` must not itself use sdImplicit().
#define sdImplicit(f, p) zsImplicitEstimate(f(zsImplicitStep(f(zsImplicitSeed(p)))))

#endif
