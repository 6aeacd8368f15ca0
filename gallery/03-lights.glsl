// Materials, two coloured lights and fog.
#include <zeroset.glsl>

// A uniform with a value is a parameter: try `--set size=0` for hard shadows, or the sliders in `zeroset view`.
uniform float size = 0.4;                      // slider[0, 1]
uniform vec3 lacquer = vec3(0.6, 0.02, 0.01);  // color

Surface scene(vec3 p) {
    Surface all = paint(p.y, matte(vec3(0.35)));
    all = opUnion(all, paint(sdSphere(p - vec3(-2.2, 0.7, 0), 0.7), matte(vec3(0.8, 0.76, 0.7))));
    all = opUnion(all, paint(sdSphere(p - vec3(-0.2, 1.0, -0.6), 1.0), glossy(lacquer)));
    all = opUnion(all, paint(sdSphere(p - vec3(1.8, 0.7, 0.2), 0.7), metal(vec3(1, 0.66, 0.22), 0.6)));
    // Colour, the highlight's strength, shininess, reflectivity.
    return opUnion(all, paint(sdSphere(p - vec3(0.4, 0.4, 1.4), 0.4), phong(vec3(0.02, 0.2, 0.25), 0.8, 30.0, 0.15)));
}

void onFrame(inout World world) {
    world.camera = lookAt(vec3(0.4, 2.0, 6.6), vec3(-0.2, 0.7, 0), 33.0);
    addLight(world, lamp(vec3(-3.5, 4, 3), vec3(48, 36, 24), size));
    addLight(world, lamp(vec3(4.0 * cos(0.5 * iTime - 0.6), 2.8, 4.0 * sin(0.5 * iTime - 0.6)), vec3(3, 9, 22), size));
    world.ambient = vec3(0.05, 0.06, 0.1);
    world.fog = fog(vec3(0.012, 0.016, 0.035), 0.05);
}
