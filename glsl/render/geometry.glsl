// The three questions that shading asks: the first hit of a beam, the visibility along one, and the nearness of a
// point. Each kind of geometry gives its own answers, and they are joined here.

#include "shadow.glsl"

struct ZsContact {
    float t;           // ZS_HUGE for a miss, when the rest means nothing
    vec3 normal;       // of length 1, on the beam's side
    bool inside;       // the beam came from within the solid
    float slope;       // how fast zsNearness() grows along the normal, with nothing else near: 1 for a true distance
    Material material;
};

// plain: the same beam by plain sphere tracing, which decides the hit if the scene has set its limits.
ZsContact zsFieldContact(ZsBeam beam, float limit, ZsPlainMarch plain) {
    ZsMarch march = ZsMarch(plain.found ? plain.t : ZS_HUGE, false);
    if (!zsMarchesPlainly()) march = zsMarch(beam, limit);

    ZsContact contact = ZsContact(march.t, vec3(0), march.inside, 1.0, matte(vec3(0)));
    if (march.t == ZS_HUGE) return contact;
    vec4 settled = zsSettle(beam, march.t);
    float steepness = length(settled.xyz);
    if (!zsMarchesPlainly()) contact.t += settled.w;
    contact.normal = settled.xyz / (dot(settled.xyz, zsVelocityAt(beam, march.t)) > 0.0 ? -steepness : steepness);
    contact.slope = clamp(steepness * zsTypicalFactor, 0.4, zsTypicalFactor / zsSafeFactor);
    contact.material = zsSurfaceAt(zsPointAt(beam, contact.t)).material;
    return contact;
}

// The nearest contact before `limit`.
ZsContact zsFirstHit(ZsBeam beam, float limit, ZsPlainMarch plain) { return zsFieldContact(beam, limit, plain); }

// The share of each colour that reaches a straight beam's origin from `limit` along it.
// softness: the slope of the cone within which a surface casts part of a shadow.
vec3 zsVisibility(ZsBeam beam, float limit, float softness) { return zsFieldVisibility(beam, limit, softness); }

// About the distance from p to the nearest surface, negative inside a solid.
float zsNearness(vec3 p) { return zsClearance(p, zsDistance(p)); }
