// Two-tone capsules that sway in a wave, in three layers, seen from between them.
#include <zeroset.glsl>

Figure onCell(Cell cell) {
    if (hash(cell.id + 99) > 0.55) return noFigure();
    Figure pill = capsuleFigure(0.16, 0.24, plastic(palette(0.3 * hash(cell.id) + 0.25 * float(cell.id.y), vec3(0, 0.2, 0.4))));
    pill.rotation = rotation(vec3(1, 0, 1), 0.7 * sin(1.5 * iTime + 0.5 * (cell.position.x + cell.position.z)));
    return pill;
}

// The hit is in the capsule's own space, so the pattern turns with it.
Material onPattern(Hit hit, Cell cell) {
    return mixMaterial(hit.material, plastic(vec3(0.85)), smoothstep(-0.5, 0.5, hit.position.y / hit.footprint));
}

vec3 onSky(vec3 direction) { return skyGradient(direction, vec3(0.1, 0.2, 0.45), vec3(0.5, 0.5, 0.6), vec3(0.04, 0.06, 0.15)); }

void onFrame(inout World world) {
    world.army.layers = 3;
    world.army.spacing = vec3(1.3, 2.2, 1.3);
    world.army.velocity = vec2(0, 0.6);
    world.camera = lookAt(vec3(0.65, 1.5, 4), vec3(-1, 1.9, 0), 55.0);
    addLight(world, sun(vec3(0.5, 0.6, 0.7), vec3(1.1, 1.0, 0.85)));
}
