// Shows what the hooks see, through any camera: the inside of a room of radius 10, with a unit ball in the middle.
#include <zeroset.glsl>

uniform int camera = 0, report = 0, maxSteps = 0;
uniform float sway = 0.0, aperture = 0.0, focus = 0.0, far = 0.0;
uniform bool split = false, room = true;

float scene(vec3 p) { return min(length(p) - 1.0, room ? 10.0 - length(p) : 1e9); }

void onFrame(inout World world) {
    CameraPath path = cameraPath(iTime);
    for (int i = 0; i < 5; i++) addKey(path, float(i + 1), lookAt(vec3(i * i, 0, 8) / 2.0, vec3(i * i, 0, 0) / 2.0, 40.0));

    world.camera = depthOfField(lookAt(vec3(0, 0, 5), vec3(0), 90.0), aperture, focus);
    if (camera == 1) world.camera = orbit(vec3(0), 5.0, 90.0, 30.0, 90.0);
    if (camera == 2) world.camera = orthographic(vec3(0, 0, 5), vec3(0), 4.0);
    if (camera == 3) world.camera = equirectangular(vec3(0, 0, 5), vec3(0));
    if (camera == 4) world.camera = followPath(path);
    world.maxSteps = maxSteps;
    world.far = far;
}

Ray onRay(vec2 pixel, Ray ray) {
    vec2 side = vec2(0.5, 1) * iResolution.xy;
    if (split && pixel.x > side.x) return cameraRay(lookAt(vec3(3, 0, 0), vec3(0), 90.0), pixel - vec2(side.x, 0), side);
    return ray;
}

vec3 onBend(vec3 p, float t) { return swayRay(p, t, vec3(sway * steer().x, 0, 0), 0.25); }

// Colours cannot be negative.
vec3 onHit(Hit hit, vec3 color) {
    if (report == 1) return vec3(hit.distance, hit.steps, 0);
    if (report == 2) return vec3(length(hit.position) < 2.0);
    return 20.0 + (report == 3 ? hit.direction : report == 4 ? hit.normal : hit.position);
}

vec3 onMiss(Hit hit, vec3 color) { return vec3(hit.distance, hit.steps, 1); }

vec3 onPixel(vec2 pixel, vec3 color) { return report == 5 ? vec3(pixel, color.z) : color; }
