// The kernels of zs_query_points() and zs_query_rays().

#include "../render/boxes.glsl"
#include "batch.glsl"

uniform float zsRayWidth;

float zsShape(vec3 p) { return zsHasField || zsHasArmy ? zsField(p) : zsEquation(p); }

// A point in, the value there out.
void zsFindValue(ivec2 at) {
    zsBeginFrame();
    zsAnswer(at.x, zsShape(zsItemVector(3 * at.x)));
}

// A point in; the gradient and the value out.
void zsFindSlope(ivec2 at) {
    zsBeginFrame();
    vec3 seeded = zsSeed(zsItemVector(3 * at.x));
    float value = zsShape(seeded);
    zsAnswerVector(4 * at.x, zsGradient(value, seeded));
    zsAnswer(4 * at.x + 3, value);
}

// A zs_ray in, a zs_hit out.
void zsCastRay(ivec2 at) {
    zsBeginFrame();
    // These two are for a look, and a ray wants the true surface.
    zsWorld.epsilon = 0.0;
    zsWorld.maxSteps = 0;

    vec3 direction = zsItemVector(7 * at.x + 3);
    direction = normalize(direction / zsLargest(abs(direction)));
    ZsBeam beam = zsBeam(zsItemVector(7 * at.x), direction, zsRayWidth, 0.0);
    float limit = zsItems[7 * at.x + 6];
    limit = min(limit > 0.0 ? limit : ZS_HUGE, 1e6 * (zsScale + distance(beam.origin, zsWorld.camera.target)));

    ZsContact contact = zsFirstHit(beam, limit, ZsPlainMarch(0.0, 0, false));
    bool hit = contact.t < ZS_HUGE;
    zsAnswers[8 * at.x] = hit ? floatBitsToUint(max(contact.t, 0.0)) : 0x7F800000u;
    zsAnswerVector(8 * at.x + 1, hit ? zsPointAt(beam, contact.t) : vec3(0));
    zsAnswerVector(8 * at.x + 4, hit ? contact.normal : vec3(0));
    zsAnswers[8 * at.x + 7] = hit ? uint(contact.material.id) : 0u;
}
