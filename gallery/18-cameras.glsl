// Three cameras in one picture: perspective, orthographic, and a panorama from the middle.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    float cell;
    vec3 q = opRepeatPolar(p, 10, cell) - vec3(2, 0, 0);
    vec3 color = palette(cell / 10.0, vec3(0.5, 0.36, 0.3), vec3(0.42, 0.28, 0.25), vec3(1), vec3(0, 0.72, 0.55));
    float arch = sdBoxFrame(q - vec3(0, 0.6, 0), vec3(0.3, 0.6, 0.4), 0.12);
    Surface ground = paint(sdCylinder(p + vec3(0, 0.1, 0), 2.8, 0.1), matte(vec3(0.55 + 0.15 * checker(2.0 * p.xz))));
    return opUnion(paint(arch, plastic(color)), ground);
}

// This hook may give any ray for any pixel.
Ray onRay(vec2 pixel, Ray ray) {
    vec2 panel = iResolution.xy / 2.0;
    Camera outside = orbit(vec3(0, 0.1, 0), 7.0, 10.0 * iTime, 28.0, 40.0);
    if (pixel.y < panel.y) {
        Camera inside = equirectangular(vec3(0, 0.6, 0), vec3(sin(0.2 * iTime), 0.6, -cos(0.2 * iTime)));
        // A whole panorama is half as tall as it is wide. Show its middle.
        vec2 whole = vec2(2, 1) * panel.x;
        return cameraRay(inside, pixel + vec2(0, whole.y - panel.y) / 2.0, whole);
    }
    if (pixel.x < panel.x) return cameraRay(outside, mod(pixel, panel), panel);
    return cameraRay(orthographic(outside.eye, outside.target, 4.6), pixel - panel, panel);
}

// Rule lines between the panels.
vec3 onPixel(vec2 pixel, vec3 color) {
    vec2 away = pixel - iResolution.xy / 2.0;
    float line = away.y > 0.0 ? min(abs(away.x), away.y) : -away.y;
    return line < 0.004 * iResolution.y ? vec3(0.9) : color;
}
