// The kernels of zs_query_points() and zs_query_rays().

#include "../render/boxes.glsl"
#include "batch.glsl"

layout(std430) buffer ZsFault { uint zsFault[]; };

uniform float zsRayWidth;

float zsShape(vec3 p) { return zsHasField || zsHasArmy ? zsField(p) : zsEquation(p); }

// A point in, the value there out.
void zsFindValue(ivec2 at) {
    zsBeginFrame();
    zsAnswer(at.x, zsShape(zsItemVector(3 * at.x)));
}

// A point in; the gradient out, and the value as an extra.
void zsFindSlope(ivec2 at) {
    zsBeginFrame();
    vec3 seeded = zsSeed(zsItemVector(3 * at.x));
    float value = zsShape(seeded);
    zsAnswerVector(3 * at.x, zsGradient(value, seeded));
    if (zsWantsExtras) zsExtras[at.x] = value;
}

// The largest exponent field: 0 if all are zero or denormal, and 255 if any is infinite or NaN.
uint zsExponent(vec3 v) {
    uvec3 fields = floatBitsToUint(v) >> 23 & 255u;
    return max(fields.x, max(fields.y, fields.z));
}

// A zs_ray in, a zs_hit out. An unsound ray sets zsFault, and gets a negative distance.
void zsCastRay(ivec2 at) {
    zsBeginFrame();
    // These two are for a look, and a ray wants the true surface.
    zsWorld.epsilon = 0.0;
    zsWorld.maxSteps = 0;

    vec3 origin = zsItemVector(7 * at.x), direction = zsItemVector(7 * at.x + 3);
    float limit = zsItems[7 * at.x + 6];
    uint limitBits = floatBitsToUint(limit); // past infinity's come those of NaN, of -0, and of negative numbers
    if (zsExponent(origin) == 255u || zsExponent(direction) - 1u > 253u ||
        (limitBits > 0x7F800000u && limitBits != 0x80000000u)) {
        zsFault[0] = 1u;
        zsAnswer(8 * at.x, -1.0);
        return;
    }
    // A GPU divides by multiplying, and flushes the inverse of a huge number to 0.
    if (zsExponent(direction) > 200u) direction *= 1e-20;
    ZsBeam beam = zsBeam(origin, normalize(direction / zsLargest(abs(direction))), zsRayWidth, 0.0);
    limit = min(limit > 0.0 ? limit : ZS_HUGE, 1e6 * (zsScale + distance(beam.origin, zsWorld.camera.target)));

    ZsContact contact = zsFirstHit(beam, limit, ZsPlainMarch(0.0, 0, false));
    bool hit = contact.t < ZS_HUGE;
    zsAnswers[8 * at.x] = hit ? floatBitsToUint(max(contact.t, 0.0)) : 0x7F800000u;
    zsAnswerVector(8 * at.x + 1, hit ? zsPointAt(beam, contact.t) : vec3(0));
    zsAnswerVector(8 * at.x + 4, hit ? contact.normal : vec3(0));
    zsAnswers[8 * at.x + 7] = hit ? uint(contact.material.id) : 0u;
}
