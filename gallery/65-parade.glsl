// A mixed army on ground that rolls like a sea, with shadows and reflections.
#include <zeroset.glsl>

float ground(vec2 p) { return 1.7 * sin(0.25 * p.x + 0.6 * iTime) * sin(0.2 * p.y + 0.4 * iTime); }

Figure onCell(Cell cell) {
    vec3 dice = hash3(cell.id), color = srgb(palette(dice.y, vec3(0.62, 0.5, 0.45), vec3(0.38), vec3(1), vec3(0, 0.12, 0.25)));
    Figure figure = sphereFigure(0.42, metal(vec3(0.95, 0.85, 0.7), 0.05));
    if (dice.x < 0.8) figure = capsuleFigure(0.24, 0.28, glossy(color));
    if (dice.x < 0.6) figure = coneFigure(0.38, 0.0, 1.1, glossy(color));
    if (dice.x < 0.4) figure = cylinderFigure(0.3, 0.36, glossy(color));
    if (dice.x < 0.2) figure = boxFigure(vec3(0.32), glossy(color));
    figure.offset.y += ground(cell.position.xz) - 0.08;
    figure.rotation = rotation(vec3(0, 1, 0), 6.2831853 * dice.z + iTime);
    return figure;
}

Surface scene(vec3 p) { return paint(p.y - ground(p.xz), phong(vec3(0.2, 0.13, 0.09), 0.3, 80.0, 0.06)); }

vec3 onSky(vec3 direction) { return skyGradient(direction, vec3(0.08, 0.18, 0.45), vec3(0.85, 0.55, 0.35), vec3(0.05)); }

void onFrame(inout World world) {
    world.army.spacing = vec3(1.5);
    world.army.velocity = vec2(0, 0.8);
    world.camera = lookAt(vec3(3, 3.9, 11), vec3(0, 2.1, 0), 42.0);
    addLight(world, sun(vec3(-0.9, 0.5, 0.25), vec3(2.2, 1.75, 1.2), 0.03));
    world.fog = fog(vec3(0.8, 0.53, 0.35), 0.003, 8.0);
    world.bounces = 2;
}
