// Cubes, each spinning on its own axis. Their corners sweep through the neighbouring cells.
#include <zeroset.glsl>

Figure onCell(Cell cell) {
    vec3 dice = hash3(cell.id);
    Figure cube = boxFigure(vec3(0.4), plastic(0.7 * srgb(palette(hash(cell.id + 7), vec3(0, 0.12, 0.25)))));
    cube.rotation = rotation(dice - 0.4999, 6.2831853 * dice.x + (0.5 + dice.y) * iTime);
    return cube;
}

// Pale edges: near one, the middle of the three coordinates is close to the half-size too.
Material onPattern(Hit hit, Cell cell) {
    vec3 p = abs(hit.position);
    float middle = max(min(p.x, p.y), min(max(p.x, p.y), p.z));
    hit.material.color = mix(hit.material.color, vec3(0.9), 0.8 * smoothstep(-0.5, 0.5, (middle - 0.375) / hit.footprint));
    return hit.material;
}

void onFrame(inout World world) {
    world.army.velocity = vec2(0, 1);
    world.camera = lookAt(vec3(2, 5, 9), vec3(0, 2.2, 0), 50.0);
    addLight(world, sun(vec3(-0.8, 0.6, 0.2), vec3(1.7, 1.45, 1.1)));
}

vec3 onSky(vec3 direction) { return skyGradient(direction, vec3(0.06, 0.16, 0.42), vec3(0.5, 0.52, 0.6), vec3(0.03)); }
