// One sphere, displaced four ways: by sines, by gradient noise, by cells and by fractal noise.
#include <zeroset.glsl>

uniform float depth = 0.12;  // slider[0, 0.25]

Surface wavy(vec3 p) {
    Surface ball = paint(sdSphere(p, 0.88), glossy(vec3(0.75, 0.12, 0.05)));
    return opRipple(ball, p + 0.1 * iTime, vec3(9), depth);
}

Surface molten(vec3 p) {
    return opDisplace(paint(sdSphere(p, 0.92), metal(vec3(1, 0.7, 0.3))), 2.0 * depth * gradientNoise(2.5 * p + 0.3 * iTime));
}

// The same noise can drive the colour.
Surface coral(vec3 p) {
    float pit = cellularNoise(4.0 * p);
    Material skin = plastic(mix(vec3(0, 0.08, 0.14), vec3(0.25, 0.7, 0.62), pit * pit));
    return opDisplace(paint(sdSphere(p, 0.85), skin), 1.5 * depth * pit * pit);
}

Surface rock(vec3 p) {
    Material stone = matte(mix(vec3(0.2, 0.17, 0.2), vec3(0.7, 0.62, 0.55), valueNoise(vec3(2, 14, 2) * p)));
    return opDisplace(paint(sdSphere(p, 0.76), stone), 3.0 * depth * fbm(2.0 * p, 5));
}

Surface scene(vec3 p) {
    vec3 cell, q = opRepeatLimited(p, vec3(2.4, 0, 0), vec3(4, 1, 1), cell);
    Surface ball = cell.x == 0.0 ? wavy(q) : cell.x == 1.0 ? molten(q) : cell.x == 2.0 ? coral(q) : rock(q);
    return opUnion(ball, paint(p.y + 0.95, matte(vec3(0.62, 0.6, 0.57))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(-0.3, -0.1, 0), 14.0, -25.0, 22.0, 21.0);
    addLight(world, sun(vec3(-0.8, 0.8, 0.3), vec3(1, 0.92, 0.8), 0.1));
}
