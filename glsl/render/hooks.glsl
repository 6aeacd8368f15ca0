// What a scene may replace. field_program.c links its functions in place of these bodies.

#include "../lib/material.glsl"
#include "../lib/world.glsl"

const float ZS_HUGE = 1e30;

// All of these are compiled in.
uniform bool zsHasMaterials, zsHasFrameHook, zsHasRayHook, zsHasBendHook, zsHasPixelHook, zsZUp;

// The skies of the library have +y up. These turn vectors between that space and the scene's.
vec3 zsToUpright(vec3 v) { return zsZUp ? vec3(v.x, v.z, -v.y) : v; }
vec3 zsFromUpright(vec3 v) { return zsZUp ? vec3(v.x, -v.z, v.y) : v; }

float zsSceneDistance(vec3 p) { return ZS_HUGE; }
Surface zsSceneSurface(vec3 p) { return paint(ZS_HUGE, matte(vec3(0))); }

void zsOnFrame(inout World world) {}
Ray zsOnRay(vec2 pixel, Ray ray) { return ray; }
vec3 zsOnBend(vec3 p, float t) { return p; }
vec3 zsOnSky(vec3 direction) { return daylight(zsToUpright(direction)); }
Material zsOnMaterial(Hit hit) { return hit.material; }
vec3 zsOnHit(Hit hit, vec3 color) { return color; }
vec3 zsOnMiss(Hit hit, vec3 color) { return color; }
vec3 zsOnPixel(vec2 pixel, vec3 color) { return color; }
