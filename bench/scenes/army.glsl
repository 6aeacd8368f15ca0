// The scene form of the baseline's army.glsl: the same geometry, camera and lights.
#include <zeroset.glsl>

vec3 random3(ivec2 cell, uint salt) {
    uvec3 h = uvec3(uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u ^ salt) * uvec3(0xC2B2AE3Du, 0x27D4EB2Fu, 0x165667B1u);
    h = (h ^ (h >> 15)) * 0x2C1B3C6Du;
    return vec3(h >> 8) / 16777216.0;
}

Figure onCell(Cell cell) {
    vec3 dice = random3(cell.id.xz, 1u);
    Figure cube = boxFigure(vec3(0.28), matte(random3(cell.id.xz, 2u)));
    cube.offset = vec3(0);
    cube.rotation = rotation(dice - 0.499, 6.2831853 * dice.x + iTime);
    return cube;
}

vec3 onSky(vec3 direction) { return direction.y < 0.0 ? vec3(0.02) : vec3(0.1, 0.4, 0.7); }

void onFrame(inout World world) {
    // The baseline's cubes stand between the whole numbers, and ours on them.
    vec3 eye = vec3(-0.5, 5.0, 4.5 - 3.0 * iTime);
    world.camera = lookAt(eye, eye + vec3(0, -0.35, -1), 60.0);
    Light overhead = sun(vec3(0, 1, 0), vec3(1));
    overhead.shadow = 0.0;
    addLight(world, overhead);
    world.ambient = vec3(0.1);
    world.occlusion = 0.0;
}
