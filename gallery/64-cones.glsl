// Striped cones in low sunlight, from a camera that stands among them.
#include <zeroset.glsl>

Figure onCell(Cell cell) {
    vec3 dice = hash3(cell.id);
    Figure cone = coneFigure(0.26, 0.04, 0.6 + 0.35 * dice.y, plastic(vec3(0.9, 0.1 + 0.15 * dice.x, 0.02)));
    cone.offset.xz = 0.4 * (dice.xz - 0.5);
    return cone;
}

Material onPattern(Hit hit, Cell cell) {
    float band = stripes(hit.position.y / 0.16 + 1.0, hit.footprint / 0.16) * step(abs(hit.position.y - 0.08), 0.3);
    return mixMaterial(hit.material, plastic(vec3(0.85)), band);
}

Surface scene(vec3 p) { return paint(p.y, matte(vec3(0.22, 0.22, 0.24))); }

void onFrame(inout World world) {
    world.army.spacing = vec3(1.4);
    world.army.velocity = vec2(0, 0.5);
    world.camera = lookAt(vec3(0.7, 1.15, 4), vec3(-0.6, 0.45, 0), 45.0);
    addLight(world, sun(vec3(0.9, 0.5, 0.25), vec3(1.7, 1.4, 1.0), 0.025));
}
