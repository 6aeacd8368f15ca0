// Flat shapes made solid: biscuits by extrusion, and a pot by revolution.
#include <zeroset.glsl>

float outline(vec2 p, int number) {
    switch (number) {
    case 0: return sdStar(p, 5, 0.5, 0.24);
    case 1: return sdRegularPolygon(p, 6, 0.44);
    case 2: return opRound(sdArc(p, 0.32, 2.1), 0.1);
    case 3: return sdTriangle(p, vec2(-0.42, -0.3), vec2(0.42, -0.3), vec2(0, 0.45));
    case 4: return sdPie(p, 0.44, 2.5);
    case 5: return sdRoundBox(p, vec2(0.36), 0.1);
    case 6: return opOnion(sdCircle(p, 0.32), 0.1);
    default: return sdTrapezoid(p + vec2(0, 0.3), 0.45, 0.22, 0.6);
    }
}

// Half of the pot's cross-section: x is the distance from its axis.
float potProfile(vec2 p) {
    float belly = sdCircle(p - vec2(0.1, 0.8), 0.75);
    float neck = sdBox(p - vec2(0, 1.0), vec2(0.3, 1.0));
    float wall = opIntersection(opOnion(opSmoothUnion(belly, neck, 0.5), 0.03), p.y - 1.85);
    return opSmoothUnion(wall, opRound(sdSegment(p, vec2(0.32, 1.85), vec2(0.46, 1.98)), 0.04), 0.05);
}

Surface scene(vec3 p) {
    float bands = smoothstep(0.2, 0.3, sin(22.0 * p.y) - abs(4.0 * p.y - 3.6) + 0.6);
    vec3 glaze = mix(vec3(0.005, 0.04, 0.22), vec3(0.75, 0.75, 0.7), bands);
    Surface pot = paint(potProfile(opRevolve(p, 0.0)), glossy(glaze));

    float cell;
    vec3 q = opRepeatPolar(opRotateY(p, PI / 8.0), 8, cell) - vec3(2.1, 0.1, 0);
    float biscuit = opRound(opExtrude(outline(-q.zx, int(cell)), q.y, 0.07), 0.03);
    vec3 baked = mix(vec3(0.75, 0.4, 0.14), vec3(0.5, 0.12, 0.04), hash(cell));

    return opUnion(opUnion(pot, paint(biscuit, plastic(baked))), paint(p.y, matte(vec3(0.62, 0.52, 0.4))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0, -0.1, 0), 12.0, 10.0 * iTime, 48.0, 22.0);
    addLight(world, sun(vec3(-0.9, 0.8, 0.3), vec3(1.3, 1.15, 0.95), 0.06));
}
