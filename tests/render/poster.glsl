// A wall that faces the camera and shows a pattern, one unit to a pixel.
#include <zeroset.glsl>

uniform float aperture = 0.0, focus = 1.0; // the second as a share of the way to the wall
uniform bool chequered = false;

float scene(vec3 p) { return p.z; }

// The right half is bright. Or every pixel is an edge, faint or strong, and is a little brighter in its right half.
vec3 onHit(Hit hit, vec3 color) {
    vec2 p = hit.position.xy;
    if (!chequered) return vec3(step(0.0, p.x));
    float contrast = hash(floor(p / 5.0)) < 0.3 ? 0.05 : 0.4;
    return vec3(0.3 + contrast * checker(p), 0.25 * step(0.45, fract(p.x)), 0);
}

void onFrame(inout World world) {
    float away = 0.5 * iResolution.y;
    world.camera = depthOfField(lookAt(vec3(0, 0, away), vec3(0), 90.0), aperture, focus * away);
}
