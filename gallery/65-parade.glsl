// A mixed army on ground that rolls like a sea, with shadows and reflections.
#include <zeroset.glsl>

float ground(vec2 p) { return 1.1 * sin(0.3 * p.x + 0.6 * iTime) * sin(0.27 * p.y + 0.4 * iTime); }

Figure onCell(Cell cell) {
    vec3 dice = hash3(cell.id), color = palette(dice.y, vec3(0.5), vec3(0.42), vec3(1), vec3(0, 0.15, 0.35));
    Figure figure = sphereFigure(0.42, metal(vec3(0.95, 0.85, 0.7), 0.05));
    if (dice.x < 0.8) figure = capsuleFigure(0.24, 0.28, glossy(color));
    if (dice.x < 0.6) figure = coneFigure(0.38, 0.0, 1.1, glossy(color));
    if (dice.x < 0.4) figure = cylinderFigure(0.3, 0.36, glossy(color));
    if (dice.x < 0.2) figure = boxFigure(vec3(0.32), glossy(color));
    figure.offset.y += ground(cell.position.xz) - 0.08;
    figure.rotation = rotation(vec3(0, 1, 0), 6.2831853 * dice.z + iTime);
    return figure;
}

Surface scene(vec3 p) { return paint(p.y - ground(p.xz), phong(vec3(0.3, 0.29, 0.28), 0.3, 80.0, 0.1)); }

void onFrame(inout World world) {
    world.army.spacing = vec3(1.5);
    world.army.velocity = vec2(0, 0.8);
    world.camera = lookAt(vec3(3, 4.2, 8), vec3(0, 1.2, 0), 45.0);
    addLight(world, sun(vec3(-0.8, 0.7, 0.3), vec3(1.4, 1.25, 1.0), 0.03));
    world.fog = fog(vec3(0.62, 0.68, 0.76), 0.004, 8.0);
    world.bounces = 2;
}
