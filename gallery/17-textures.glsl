// Marble, mosaic and wood from patterns, and a picture of your own: add `--channel0 photo.jpg`.
#include <zeroset.glsl>

const int MARBLE = 1, MOSAIC = 2, PICTURE = 3, WOOD = 4;

Surface piece(float d, int id) { return paint(d, tagged(matte(vec3(1)), id)); }

Surface scene(vec3 p) {
    Surface balls = opUnion(piece(sdSphere(p - vec3(-2.2, 1, 0), 1.0), MARBLE),
                            piece(sdSphere(p - vec3(0, 1, 0.6), 1.0), MOSAIC));
    Surface block = piece(sdRoundBox(p - vec3(2.4, 0.8, 0), vec3(0.8), 0.15), PICTURE);
    return opUnion(opUnion(balls, block), piece(p.y, WOOD));
}

Material onMaterial(Hit hit) {
    vec3 p = hit.position;
    if (hit.material.id == MARBLE) {
        float vein = abs(sin(2.0 * (p.x + p.y) + 9.0 * fbm(1.5 * p, 5)));
        return glossy(mix(vec3(0.1, 0.12, 0.16), vec3(0.85, 0.83, 0.8), sqrt(vein)));
    }
    if (hit.material.id == MOSAIC) {
        vec3 cells = voronoi(5.0 * p);
        Material tile = glossy(mix(vec3(0, 0.06, 0.3), vec3(0.05, 0.55, 0.55), cells.z));
        return mixMaterial(metal(vec3(1, 0.7, 0.3)), tile, smoothstep(0.03, 0.06, cells.y - cells.x));
    }
    if (hit.material.id == PICTURE) {
        if (iChannelResolution[0].x > 1.0) return plastic(triplanar(iChannel0, hit, 1.6));
        float band = stripes(3.0 * (p.x + p.y + p.z), 5.0 * hit.footprint);
        return plastic(mix(vec3(0.6, 0.04, 0.02), vec3(0.85, 0.8, 0.7), band));
    }
    float plank = floor(p.z / 1.2), grain = fbm(vec2(0.4, 9) * p.xz + 17.0 * plank, 4);
    return plastic(mix(vec3(0.02, 0.008, 0.004), vec3(0.24, 0.1, 0.035), 0.7 * grain + 0.3 * hash(plank)));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0, 0.8, 0), 11.0, 14.0, 22.0, 21.0);
    addLight(world, sun(vec3(-0.7, 0.8, 0.5), vec3(1.1, 1, 0.85), 0.1));
}
