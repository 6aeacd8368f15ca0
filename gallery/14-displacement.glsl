// One sphere, displaced four ways: by sines, by gradient noise, by cells and by fractal noise.
#include <zeroset.glsl>

uniform float depth = 0.12;  // slider[0, 0.25]

Surface wavy(vec3 p) {
    Surface ball = paint(sdSphere(p, 0.88), glossy(vec3(0.7, 0.04, 0.02)));
    return opRipple(ball, p + 0.1 * iTime, vec3(9), depth);
}

Surface molten(vec3 p) {
    Surface ball = paint(sdSphere(p, 0.92), metal(vec3(1, 0.6, 0.15), 0.2));
    return opDisplace(ball, 2.0 * depth * gradientNoise(2.5 * p + 0.3 * iTime));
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
    Surface balls = opUnion(opUnion(wavy(p + vec3(3.45, 0, 0)), molten(p + vec3(1.15, 0, 0))),
                            opUnion(coral(p - vec3(1.15, 0, 0)), rock(p - vec3(3.45, 0, 0))));
    return opUnion(balls, paint(p.y + 0.95, matte(vec3(0.06, 0.07, 0.09))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(-0.3, -0.1, 0), 14.0, -22.0, 24.0, 21.0);
    addLight(world, sun(vec3(-0.9, 0.7, 0.1), vec3(1.4, 1.25, 1.05), 0.1));
    addLight(world, sun(vec3(0.9, 0.4, -0.5), vec3(0.3, 0.45, 0.7), 0.2));
}
