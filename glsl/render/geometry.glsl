// The three questions that shading asks: the first hit of a beam, the visibility along one, and the nearness of a
// point. Each kind of geometry gives its own answers, and they are joined here.

#include "army.glsl"
#include "axes.glsl"
#include "equation.glsl"

// A bent beam is followed in straight pieces, each this share of the way that it has come.
const float ZS_PIECE = 0.02;

// plain: the same beam by plain sphere tracing, which decides the hit if the scene has set its limits.
ZsContact zsFieldContact(ZsBeam beam, float limit, ZsPlainMarch plain) {
    ZsMarch march = ZsMarch(plain.found ? plain.t : ZS_HUGE, false, ZS_EVERYTHING);
    if (!zsMarchesPlainly()) march = zsMarch(beam, limit);

    ZsContact contact = ZsContact(march.t, vec3(0), march.inside, 1.0, matte(vec3(0)));
    if (march.t == ZS_HUGE) return contact;
    vec4 settled = zsSettle(beam, march);
    float steepness = length(settled.xyz);
    if (!zsMarchesPlainly()) contact.t += settled.w;
    contact.normal = settled.xyz / steepness;
    contact.slope = clamp(steepness * zsTypicalFactor, 0.4, zsTypicalFactor / zsSafeFactor);
    contact.material = zsSurfaceAt(zsPointAt(beam, contact.t), march.parts).material;
    return contact;
}

bool zsHasExactParts() { return zsHasArmy || zsHasEquation || zsHasAxes; }

ZsContact zsExactContact(ZsBeam beam, float limit) {
    for (float t = 0.0;;) {
        ZsBeam piece = beam;
        float reach = limit, stride = ZS_PIECE * (t + zsScale);
        if (zsIsBent(beam)) {
            vec3 from = zsPointAt(beam, t), chord = zsPointAt(beam, t + stride) - from;
            reach = length(chord);
            piece = zsBeam(from, chord / reach, zsWidthAt(beam, t), beam.spread);
        }
        ZsContact contact = zsHasArmy ? zsArmyContact(piece, reach) : zsNoContact();
        if (zsHasAxes) contact = zsNearer(contact, zsAxesContact(piece, reach));
        if (zsHasEquation) contact = zsNearer(contact, zsEquationContact(piece, min(reach, contact.t)));
        if (!zsIsBent(beam)) return contact;

        if (contact.t < ZS_HUGE) contact.t = t + contact.t * stride / reach;
        t += stride;
        if (contact.t < ZS_HUGE || !(t < limit)) return contact;
    }
}

// From which sides this pixel's beams have met a surface.
const int ZS_OUTSIDE_MET = 1, ZS_INSIDE_MET = 2;
int zsSidesMet = 0;

// The nearest contact before `limit`.
ZsContact zsFirstHit(ZsBeam beam, float limit, ZsPlainMarch plain) {
    ZsContact contact = zsHasExactParts() ? zsExactContact(beam, limit) : zsFieldContact(beam, limit, plain);
    if (zsHasExactParts() && zsHasField)
        contact = zsNearer(contact, zsFieldContact(beam, min(limit, contact.t), plain));
    if (contact.t < ZS_HUGE) zsSidesMet |= contact.inside ? ZS_INSIDE_MET : ZS_OUTSIDE_MET;
    return contact;
}

// The share of each colour that reaches a straight beam's origin from `limit` along it.
// softness: the slope of the cone within which a surface casts part of a shadow.
vec3 zsVisibility(ZsBeam beam, float limit, float softness) {
    vec3 light = zsHasField ? zsFieldVisibility(beam, limit, softness) : vec3(1);
    if (zsHasArmy && zsLargest(light) > 0.0) light = min(light, zsArmyVisibility(beam, limit, softness));
    if (zsHasEquation && zsLargest(light) > 0.0) light = min(light, zsEquationVisibility(beam, limit, softness));
    return light;
}

// About the distance from p to the nearest surface, negative inside a solid. Beyond `enough` it may be too low.
float zsNearness(vec3 p, int parts, float enough) {
    enough /= zsTypicalFactor;
    float d = zsHasField ? zsClearance(p, parts, zsValueAt(p, parts, enough, ZS_ROUGHLY * enough)) : ZS_HUGE;
    if (zsHasArmy) d = min(d, zsArmyNearness(p));
    return zsHasEquation ? min(d, zsEquationNearness(p)) : d;
}
