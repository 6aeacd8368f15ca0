// The army of test_army.c. Its colours are measurements.
#include <zeroset.glsl>

uniform int kind = -1;      // of every figure, or -1 for a mixture
uniform int measure = 0;    // depth, normal, sunlight, or the hit in its figure's space
uniform int layers = 1;
uniform int limit = 5;      // of the ids of cells that are not empty
uniform vec3 spacing = vec3(1);
uniform float stray = 0.0;  // how far figures are from their cells
uniform float hills = 0.0;  // their height
uniform float softness = 0.0;
uniform vec2 velocity = vec2(0);
uniform ivec2 origin = ivec2(0);

float dice(Cell cell, uint salt) {
    uint bits = (uint(cell.id.x) * 73u + uint(cell.id.y) * 1999u + uint(cell.id.z) * 40503u + salt) * 2654435761u;
    return float((bits ^ bits >> 15) * 2246822519u >> 16) / 65536.0;
}

Figure onCell(Cell cell) {
    int shape = kind >= 0 ? kind : int(8.0 * dice(cell, 0u));
    Material m = matte(vec3(1));
    Figure figure = noFigure();
    if (shape == 0) figure = sphereFigure(0.45, m);
    if (shape == 1) figure = capsuleFigure(0.2, 0.4, m);
    if (shape == 2) figure = cylinderFigure(0.3, 0.35, m);
    if (shape == 3) figure = coneFigure(0.45, 0.0, 0.9, m);
    if (shape == 4) figure = coneFigure(0.15, 0.4, 0.6, m);
    if (shape == 5) figure = boxFigure(vec3(0.4), m);
    if (shape == 6) figure = customFigure(vec3(0.5, 0.16, 0.5));
    if (max(abs(cell.id.x), abs(cell.id.z)) > limit) figure = noFigure();
    vec3 random = vec3(dice(cell, 1u), dice(cell, 2u), dice(cell, 3u)) - 0.5;
    figure.offset = 2.0 * stray * random;
    figure.offset.y += hills * sin(0.3 * cell.position.x) * cos(0.2 * cell.position.z);
    figure.rotation = rotation(random, 6.0 * dice(cell, 4u));
    return figure;
}

Surface onFigure(vec3 p, Cell cell) { return paint(sdTorus(p, 0.33, 0.15), matte(vec3(1))); }

Material onPattern(Hit hit, Cell cell) { return measure == 3 ? emissive(hit.position + 1.0) : hit.material; }

vec3 onHit(Hit hit, vec3 color) { return measure == 0 ? vec3(hit.distance) : measure == 1 ? hit.normal + 1.0 : color; }
vec3 onSky(vec3 direction) { return vec3(0); }

void onFrame(inout World world) {
    world.army = Army(spacing, layers, velocity, origin);
    world.occlusion = 0.0;
    addLight(world, sun(vec3(2, 1, 1), vec3(1), softness));
}
