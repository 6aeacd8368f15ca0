// Places where leaving a part out would be wrong.
#include <zeroset.glsl>

Surface scene(vec3 p) {
    float red = sdSphere(p - vec3(-1.5, 0.5, 0), 0.5), blue = sdSphere(p - vec3(1.5, 0.5, 0), 0.5);
    // The floor takes the colour of the nearer ball.
    Surface all = paint(min(min(red, blue), p.y), matte(red < blue ? vec3(0.8, 0.1, 0.1) : vec3(0.1, 0.1, 0.8)));

    // Rays inside this cross the floor, which has no surface there.
    all = opUnion(all, paint(sdSphere(p - vec3(0, 0.2, 1.5), 0.7), glass(vec3(1), 1.3)));

    // From afar this part is a constant, and shows nothing of its last ball.
    float d = 20.0;
    for (int i = 0; i < 2; i++) d = opSmoothUnion(d, sdSphere(p - float(i) * vec3(20, 22, -400), 0.3 + 15.0 * float(i)), 0.1);
    return opUnion(all, paint(d, matte(vec3(0.9))));
}

void onFrame(inout World world) { world.camera = lookAt(vec3(0, 1.5, 6), vec3(0, 0.7, 0), 35.0); }
