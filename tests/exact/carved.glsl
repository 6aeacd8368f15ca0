// An equation of tiny values as a solid, with a ball cut out of it. test_equations.c has it in double precision.
#include <zeroset.glsl>

float quartic(vec3 p) { return 1e-12 * (dot(p * p, p * p) - 1.0); }

float scene(vec3 p) { return opDifference(sdImplicit(quartic, p), sdSphere(p - 0.8, 0.9)); }
