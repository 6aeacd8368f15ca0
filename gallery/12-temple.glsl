// A round temple: repetition in a circle, in a limited row, and mirrored.
#include <zeroset.glsl>

float column(vec3 p) {
    // Grooves around the shaft are one groove, repeated.
    float grooves = sdCylinder(opRepeatPolar(p, 14) - vec3(0.2, 0, 0), 0.035);
    float shaft = opDifference(sdCappedCone(p, 0.2, 0.18, 2.4), grooves);
    return opUnion(shaft, sdRoundBox(vec3(p.x, abs(p.y - 1.2) - 1.14, p.z), vec3(0.25, 0.06, 0.25), 0.02));
}

Surface scene(vec3 p) {
    float columns = column(opRepeatPolar(p, 12) - vec3(1.9, 0, 0));
    float beam = sdRoundBox(opRevolve(p, 1.9) - vec2(0, 2.58), vec2(0.3, 0.18), 0.03);
    float steps = 1e9;
    for (int i = 0; i < 3; i++) steps = min(steps, sdCylinder(p + vec3(0, 0.5 + 0.15 * i, 0), 2.4 + 0.35 * i, 0.5));
    vec3 row = opRepeatLimited(p - vec3(0, -0.45, 6), vec3(0, 0, 0.8), vec3(1, 1, 7));
    float stones = sdRoundBox(row, vec3(0.7, 0.08, 0.28), 0.04);
    Surface marble = paint(min(min(columns, beam), min(steps, stones)), matte(vec3(0.82, 0.76, 0.68)));

    float dome = opIntersection(sdSphere(p - vec3(0, 2.2, 0), 2.0), 2.7 - p.y);
    Surface copper = paint(dome, plastic(vec3(0.04, 0.28, 0.26)));

    // Mirrored cells join up whatever is in them: here, two hills that overlap the edge.
    vec3 q = opRepeatMirrored(p, vec3(60, 0, 140));
    float peaks = opSmoothUnion(sdCone(q - vec3(21, -1, -42), 24.0, 8.0), sdCone(q - vec3(2, -1, -46), 16.0, 4.5), 1.0);
    Surface hills = paint(peaks, matte(vec3(0.02, 0.03, 0.05)));

    Surface water = paint(p.y + 0.45, phong(vec3(0, 0.02, 0.04), 1.0, 200.0, 0.1));
    return opUnion(opUnion(marble, copper), opUnion(hills, water));
}

vec3 onSky(vec3 direction) {
    float up = max(direction.y, 0.0);
    return mix(vec3(0.04, 0.1, 0.25), vec3(1.1, 0.5, 0.2), exp(-9.0 * up)) + vec3(0.1, 0.05, 0.05) * exp(-3.0 * up);
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(-1, 0.9, 0.5), 14.0, 38.0 + 4.0 * iTime, 0.5, 36.0);
    addLight(world, sun(vec3(-0.8, 0.22, 0.7), vec3(1.9, 1.15, 0.6), 0.02));
    world.ambient = vec3(0.13, 0.16, 0.26);
    world.fog = fog(vec3(0.5, 0.27, 0.22), 0.004, 4.0);
}
