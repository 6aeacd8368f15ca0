// Spheres of random colours on the march, from near on the left and from far on the right.
#include <zeroset.glsl>

Figure onCell(Cell cell) {
    Figure ball = sphereFigure(0.36, plastic(srgb(palette(hash(cell.id), vec3(0, 0.15, 0.35))) * 0.8));
    ball.offset.y += 0.2 * abs(sin(4.0 * iTime + 1.5708 * float(cell.id.z & 1)));
    return ball;
}

Surface scene(vec3 p) { return paint(p.y, matte(vec3(0.2))); }

Ray onRay(vec2 pixel, Ray ray) {
    vec2 size = iResolution.xy / vec2(2, 1);
    Camera near = lookAt(vec3(1.4, 1.9, 4), vec3(0, 0.6, 0), 50.0), far = lookAt(vec3(9, 14, 30), vec3(0, 3, 0), 50.0);
    return cameraRay(pixel.x < size.x ? near : far, mod(pixel, size), size);
}

vec3 onPixel(vec2 pixel, vec3 color) { return abs(pixel.x / iResolution.x - 0.5) < 0.002 ? vec3(1) : color; }

void onFrame(inout World world) {
    world.army.velocity = vec2(0, 1.2);
    addLight(world, sun(vec3(-0.6, 0.8, 0.4), vec3(1.2, 1.1, 0.9)));
}
