// Equations as solids in an ordinary scene: a tangle cube in gold, and a quartic that is cut open and blended.
#include <zeroset.glsl>

float tangle(vec3 p) { return dot(p * p, p * p - 5.0) + 11.8; }
float pillow(vec3 p) { return dot(p * p, p * p) - dot(p, p); }

Surface scene(vec3 p) {
    vec3 left = opRotateY(p - vec3(-1.3, 0.91, 0), 0.2 * iTime), right = p - vec3(1.3, 0.94, 0);
    Surface frame = paint(0.4 * sdImplicit(tangle, left / 0.4), metal(vec3(1, 0.62, 0.2), 0.15));
    Surface cushion = paint(0.8 * sdImplicit(pillow, right / 0.8), plastic(vec3(0.03, 0.25, 0.5)));
    Surface bite = paint(sdSphere(right - vec3(-0.3, 0.7, 0.7), 0.75), plastic(vec3(0.9, 0.85, 0.75)));
    return opUnion(opUnion(frame, opSmoothDifference(cushion, bite, 0.05)), paint(p.y, matte(vec3(0.06, 0.07, 0.09))));
}

void onFrame(inout World world) { world.camera = lookAt(vec3(1.6, 2.8, 6.2), vec3(0.1, 0.8, 0), 27.0); }
