// A forest to the horizon. Each tree is a distance field of its own, built from a trunk and three cones.
#include <zeroset.glsl>

float ground(vec2 p) { return 5.0 * sin(0.06 * p.x + 1.0) * sin(0.05 * p.y + 0.6); }
float height(Cell cell) { return 1.5 + 1.3 * hash(cell.id + 5); }

Figure onCell(Cell cell) {
    vec3 dice = hash3(cell.id);
    if (dice.y > 0.8) return noFigure();
    Figure tree = customFigure(height(cell) * vec3(0.25, 0.5, 0.25));
    tree.offset.xz = 1.1 * (dice.xz - 0.5);
    tree.offset.y += ground(cell.position.xz + tree.offset.xz) - 0.05;
    return tree;
}

Surface onFigure(vec3 p, Cell cell) {
    p = p / height(cell) + vec3(0, 0.5, 0);
    float needles = min(sdCone(p - vec3(0, 0.15, 0), 0.24, 0.45), sdCone(p - vec3(0, 0.4, 0), 0.18, 0.38));
    needles = min(needles, sdCone(p - vec3(0, 0.63, 0), 0.125, 0.36));
    float autumn = hash(cell.id + 11);
    vec3 color = autumn > 0.88 ? vec3(0.5, 0.17, 0.015) : mix(vec3(0.01, 0.06, 0.035), vec3(0.09, 0.16, 0.02), autumn);
    Surface trunk = paint(sdCylinder(p, 0.03, 0.3), matte(vec3(0.16, 0.09, 0.05)));
    return opScale(opUnion(paint(needles, matte(color)), trunk), height(cell));
}

Surface scene(vec3 p) { return paint(p.y - ground(p.xz), matte(vec3(0.13, 0.12, 0.04))); }

vec3 onSky(vec3 direction) { return skyGradient(direction, vec3(0.1, 0.25, 0.55), vec3(0.8, 0.65, 0.52), vec3(0.1)); }

void onFrame(inout World world) {
    vec3 eye = vec3(0, 10.5, 10.0 - 1.5 * iTime);
    world.army.spacing = vec3(1.8);
    world.camera = lookAt(eye, eye + vec3(0.3, -0.2, -1), 45.0);
    addLight(world, sun(vec3(-0.9, 0.5, 0.15), vec3(3.2, 2.3, 1.3), 0.03));
    world.fog = fog(vec3(0.62, 0.6, 0.6), 0.0025, 3.0);
}
