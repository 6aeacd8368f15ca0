// A walking dragon of a hundred parts, most of them blended.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    float body = sdCapsule(p, vec3(0.0, 1.25, 0.0), vec3(0.0, 1.75, 0.05), 0.36);
    body = opSmoothUnion(body, sdSphere(p - vec3(0.0, 1.15, 0.1), 0.42), 0.15);
    body = opSmoothUnion(body, sdSphere(p - vec3(0.0, 2.4, 0.15), 0.33), 0.15);
    body = opSmoothUnion(body, sdCapsule(p, vec3(0.0, 2.3, 0.3), vec3(0.0, 2.27, 0.6), 0.17), 0.1);
    float horn = 1e9, eyes = 1e9;

    // Each side has 30 parts.
    for (int i = 0; i < 2; i++) {
        float side = 2.0 * float(i) - 1.0, swing = 0.25 * side * sin(2.0 * iTime);
        vec3 q = vec3(side * p.x, p.yz);
        vec3 knee = vec3(0.36, 0.55, 0.2 + swing), ankle = vec3(0.34, 0.12, swing);
        vec3 elbow = vec3(0.72, 1.5, -swing), wrist = vec3(0.85, 1.55, 0.42 - swing);
        body = opSmoothUnion(body, sdCapsule(q, vec3(0.25, 1.0, 0.0), knee, 0.18), 0.1);
        body = opSmoothUnion(body, sdCapsule(q, knee, ankle, 0.12), 0.06);
        body = opSmoothUnion(body, sdCapsule(q, vec3(0.36, 1.85, 0.0), elbow, 0.12), 0.1);
        body = opSmoothUnion(body, sdCapsule(q, elbow, wrist, 0.09), 0.05);
        for (int j = 0; j < 4; j++) {
            float spread = float(j) - 1.5;
            vec3 knuckle = wrist + vec3(0.08 * spread, 0.06, 0.17), tip = knuckle + vec3(0.03 * spread, -0.05, 0.1);
            vec3 toe = ankle + vec3(0.1 * spread, -0.06, 0.28);
            body = opSmoothUnion(body, sdCapsule(q, wrist, knuckle, 0.035), 0.04);
            body = opSmoothUnion(body, sdCapsule(q, knuckle, tip, 0.03), 0.02);
            body = opSmoothUnion(body, sdCapsule(q, ankle, toe, 0.055), 0.04);
            horn = min(horn, sdSphere(q - tip - vec3(0.0, -0.01, 0.03), 0.025));
            horn = min(horn, sdSphere(q - toe - vec3(0.0, 0.0, 0.05), 0.04));
            vec3 segment = vec3(0.2, 2.68, 0.05) + vec3(0.05, 0.08, 0.0) * float(j);
            horn = min(horn, sdSphere(q - segment, 0.08 - 0.015 * float(j)));
        }
        body = opSmoothUnion(body, sdSphere(q - vec3(0.33, 2.48, 0.05), 0.08), 0.06);
        eyes = min(eyes, sdSphere(q - vec3(0.15, 2.52, 0.4), 0.06));
    }

    // The tail has 36.
    for (int i = 0; i < 18; i++) {
        float t = float(i) / 17.0;
        vec3 centre = vec3(-1.3 * t * t + 0.2 * t * sin(5.0 * t - iTime), 1.0 - 2.2 * t + 2.4 * t * t, -0.3 - 1.1 * t);
        float radius = 0.24 - 0.18 * t;
        body = opSmoothUnion(body, sdSphere(p - centre, radius), 0.08);
        horn = min(horn, sdSphere(p - centre - vec3(0.0, radius + 0.02, 0.0), 0.3 * radius));
    }

    return opUnion(opUnion(paint(p.y, matte(vec3(0.5))), paint(body, matte(vec3(0.12, 0.45, 0.2)))),
                   opUnion(paint(horn, matte(vec3(0.9, 0.7, 0.3))), paint(eyes, matte(vec3(0.02)))));
}

vec3 onSky(vec3 direction) { return vec3(0.55, 0.66, 0.82); }

void onFrame(inout World world) {
    vec3 eye = vec3(-3.0, 2.4, 4.0);
    world.camera = lookAt(eye, vec3(-0.2, 1.45, 0.0), 2.0 * degrees(atan(1.0 / 2.8)));
    addLight(world, sun(vec3(-0.2, 0.8, 0.7), vec3(1.0, 0.9, 0.75)));
    world.ambient = 0.4 * vec3(0.55, 0.66, 0.82);
    world.fog = fog(vec3(0.55, 0.66, 0.82), 0.04);
}
