// A diagram of the field on one plane: its contours, and the hops of one ray of plain sphere tracing.

#include "scene.glsl"

const int ZS_SLICE_HOPS = 48;

// Columns: right and up, on the plane that faces the world's axis nearest to the camera's.
mat2x3 zsSliceAxes() {
    Camera camera = zsWorld.camera;
    vec3 away = camera.eye - camera.target, size = abs(away);
    vec3 axis = size.z == zsLargest(size) ? vec3(0, 0, 1) : size.x == zsLargest(size) ? vec3(1, 0, 0) : vec3(0, 1, 0);
    camera.eye = camera.target + axis * away;
    mat3 axes = cameraAxes(camera);
    return mat2x3(axes[0], axes[1]);
}

// The cover of a line `weight` pixels wide, at that many pixels from its middle.
float zsStroke(float pixels, float weight) { return clamp(0.5 * weight + 0.5 - abs(pixels), 0.0, 1.0); }

// Warm outside and cool inside, with contours a round number apart. The value is in w.
vec4 zsContours(vec3 p, mat2x3 axes, float unit, float weight) {
    vec4 slope = zsSlopeAt(p, ZS_EVERYTHING);
    if (isnan(slope.w)) return vec4(1, 0, 1, slope.w);
    float height = unit * iResolution.y / zsTypicalFactor, perPixel = max(length(slope.xyz * axes) * unit, 1e-30);
    float decade = pow(10.0, floor(log2(height / 12.0) / log2(10.0))), fit = height / 12.0 / decade;
    float spacing = decade * (fit < 2.0 ? 1.0 : fit < 5.0 ? 2.0 : 5.0);

    float depth = 1.0 - exp(-4.0 * abs(slope.w) / height);
    vec3 color = slope.w < 0.0 ? mix(vec3(0.62, 0.80, 0.93), vec3(0.20, 0.42, 0.72), depth)
                               : mix(vec3(0.99, 0.95, 0.86), vec3(0.93, 0.72, 0.46), depth);
    color *= 1.0 - 0.22 * zsStroke((slope.w - spacing * round(slope.w / spacing)) / perPixel, weight);
    return vec4(mix(color, vec3(0.08, 0.10, 0.16), zsStroke(slope.w / perPixel, 2.5 * weight)), slope.w);
}

// The displayed colour, and the field's value in w. The ray starts at the left, and aims at the mouse if that is
// pressed.
vec4 zsSlice(vec2 pixel) {
    mat2x3 axes = zsSliceAxes();
    vec3 centre = zsWorld.camera.target;
    vec2 middle = 0.5 * iResolution.xy;
    float unit = 2.0 * zsScale * tan(0.5 * radians(zsWorld.camera.fov)) / iResolution.y;
    float weight = max(iResolution.y / 540.0, 1.0);
    vec4 shown = zsContours(centre + axes * ((pixel - middle) * unit), axes, unit, weight);

    vec2 start = vec2(0.08, 0.85) * iResolution.xy, aim = iMouse.z > 0.0 ? iMouse.xy : vec2(0.5, 0.72) * iResolution.xy;
    vec2 direction = aim == start ? vec2(1, 0) : normalize(aim - start);
    float t = 0.0, rings = 0.0, dots = 0.0, discs = 0.0;
    for (int hop = 0; hop < ZS_SLICE_HOPS && t < 2.0 * length(iResolution.xy); hop++) {
        vec2 at = start + t * direction;
        float radius = zsDistance(centre + axes * ((at - middle) * unit)) / unit, away = distance(pixel, at);
        dots = max(dots, zsStroke(away, 5.0 * weight));
        if (!(radius > 0.5)) break;
        rings = max(rings, zsStroke(away - radius, weight));
        if (away < radius) discs++;
        t += radius;
    }
    float line =
        zsStroke(distance(pixel, start + clamp(dot(pixel - start, direction), 0.0, t) * direction), 1.5 * weight);
    vec3 color = mix(vec3(1), shown.rgb, pow(0.8, discs));
    return vec4(mix(color, vec3(0.72, 0.10, 0.16), max(0.7 * rings, max(line, dots))), shown.w);
}
