// A forest to the horizon. Each tree is a distance field of its own, built from a trunk and three cones.
#include <zeroset.glsl>

float ground(vec2 p) { return 1.8 * sin(0.11 * p.x + 1.0) * sin(0.13 * p.y); }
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
    vec3 color = autumn > 0.88 ? vec3(0.55, 0.27, 0.04) : mix(vec3(0.03, 0.15, 0.07), vec3(0.16, 0.28, 0.05), autumn);
    Surface trunk = paint(sdCylinder(p, 0.03, 0.3), matte(vec3(0.16, 0.09, 0.05)));
    return opScale(opUnion(paint(needles, matte(color)), trunk), height(cell));
}

Surface scene(vec3 p) { return paint(p.y - ground(p.xz), matte(vec3(0.27, 0.28, 0.1))); }

vec3 onSky(vec3 direction) { return skyGradient(direction, vec3(0.22, 0.38, 0.65), vec3(0.9, 0.76, 0.62), vec3(0.1)); }

void onFrame(inout World world) {
    vec3 eye = vec3(0, 7, 10.0 - 1.5 * iTime);
    world.army.spacing = vec3(1.8);
    world.camera = lookAt(eye, eye + vec3(0.3, -0.24, -1), 45.0);
    addLight(world, sun(vec3(-0.9, 0.5, 0.15), vec3(2.2, 1.7, 1.1), 0.03));
    world.fog = fog(vec3(0.8, 0.73, 0.66), 0.004, 9.0);
}
