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
    float stones = sdRoundBox(opRepeatLimited(p - vec3(0, -0.45, 6), vec3(0, 0, 0.8), vec3(1, 1, 7)), vec3(0.7, 0.08, 0.28), 0.04);
    Surface marble = paint(min(min(columns, beam), min(steps, stones)), matte(vec3(0.82, 0.76, 0.68)));

    float dome = opIntersection(sdSphere(p - vec3(0, 2.2, 0), 2.0), 2.7 - p.y);
    Surface copper = paint(dome, plastic(vec3(0.1, 0.38, 0.33)));

    // Mirrored cells join up whatever is in them: here, the foot of one lopsided hill.
    vec3 q = opRepeatMirrored(p, vec3(46, 0, 70));
    Surface hills = paint(sdEllipsoid(q - vec3(19, -3, -33), vec3(20, 6.5, 12)), matte(vec3(0.12, 0.13, 0.1)));

    Surface water = paint(p.y + 0.45, phong(vec3(0.01, 0.04, 0.05), 1.0, 200.0, 0.3));
    return opUnion(opUnion(marble, copper), opUnion(hills, water));
}

vec3 onSky(vec3 direction) {
    return skyGradient(direction, vec3(0.1, 0.2, 0.42), vec3(0.95, 0.6, 0.4), vec3(0.1));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(-1, 1.1, 0.5), 15.0, 35.0 + 4.0 * iTime, 4.0, 30.0);
    addLight(world, sun(vec3(-0.6, 0.3, 0.7), vec3(1.4, 0.95, 0.6), 0.03));
    world.fog = fog(vec3(0.8, 0.55, 0.42), 0.012, 5.0);
}
