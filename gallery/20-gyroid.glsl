// A ball cut from a gyroid, whose two mazes never meet.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    vec3 q = opRotateY(p, 0.2 * iTime + 0.4);
    bool side = dot(sin(TAU * q), cos(TAU * q.yzx)) > 0.0;
    Surface wall = paint(sdGyroid(q, 1.0, 0.04), plastic(side ? vec3(0.85, 0.2, 0.04) : vec3(0.02, 0.3, 0.42)));
    Surface ball = opSmoothIntersection(wall, paint(sdSphere(p, 1.3), plastic(vec3(0.9, 0.85, 0.75))), 0.03);
    return opUnion(ball, paint(p.y + 1.3, matte(vec3(0.6, 0.56, 0.5))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0.3, -0.1, 0), 8.0, 0.0, 24.0, 24.0);
    addLight(world, sun(vec3(-0.7, 0.8, 0.6), vec3(1.1, 1, 0.85), 0.1));
}
