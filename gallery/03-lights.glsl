// Materials, two coloured lights and fog.
#include <zeroset.glsl>

// A uniform with a value is a parameter: try `--set softness=0`, or the sliders in `zeroset view`.
uniform float softness = 0.08;               // slider[0, 0.3]
uniform vec3 lacquer = vec3(0.6, 0.04, 0.03);  // color

Surface scene(vec3 p) {
    Surface all = paint(p.y, matte(vec3(0.5)));
    all = opUnion(all, paint(sdSphere(p - vec3(-2.2, 0.7, 0), 0.7), matte(vec3(0.8, 0.76, 0.7))));
    all = opUnion(all, paint(sdSphere(p - vec3(-0.2, 1.0, -0.6), 1.0), glossy(lacquer)));
    all = opUnion(all, paint(sdSphere(p - vec3(1.8, 0.7, 0.2), 0.7), metal(vec3(1, 0.72, 0.32))));
    // Colour, the highlight's strength, shininess, reflectivity.
    return opUnion(all, paint(sdSphere(p - vec3(0.4, 0.4, 1.4), 0.4), phong(vec3(0.02, 0.2, 0.25), 0.8, 30.0, 0.15)));
}

void onFrame(inout World world) {
    world.camera = lookAt(vec3(0.5, 2.2, 8), vec3(-0.1, 0.7, 0), 30.0);
    addLight(world, sun(vec3(-0.8, 0.55, 0.5), vec3(1.3, 0.95, 0.65), softness));
    addLight(world, lamp(vec3(4.0 * cos(0.5 * iTime), 2.5, 4.0 * sin(0.5 * iTime)), vec3(2, 5, 10), 0.2));
    world.ambient = vec3(0.12, 0.14, 0.2);
    world.fog = fog(vec3(0.1, 0.12, 0.18), 0.05);
}
