// What every kind of geometry reports of a beam's hit.

#include "shadow.glsl"

struct ZsContact {
    float t;           // ZS_HUGE for a miss, when the rest means nothing
    vec3 normal;       // of length 1, on the beam's side
    bool inside;       // the beam came from within the solid
    float slope;       // how fast zsNearness() grows along the normal, with nothing else near: 1 for a true distance
    Material material;
};

ZsContact zsContactAt(float t, vec3 normal, bool inside, Material m) { return ZsContact(t, normal, inside, 1.0, m); }
ZsContact zsNoContact() { return zsContactAt(ZS_HUGE, vec3(0), false, matte(vec3(0))); }
ZsContact zsNearer(ZsContact a, ZsContact b) { return b.t < a.t ? b : a; }
