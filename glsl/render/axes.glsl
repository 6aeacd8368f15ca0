// The coordinate axes as arrows through the origin: x red, y green and z blue, banded by powers of ten.

#include "contact.glsl"

uniform bool zsHasAxes; // compiled in

// The nearest contact of a straight beam, before `limit`.
ZsContact zsAxesContact(ZsBeam beam, float limit) {
    // The automatic camera is about four times the shape's radius away.
    float reach = 0.29 * distance(zsAutoEye, zsAutoTarget), band = pow(10.0, floor(log2(reach) / log2(10.0)));
    float middle = -dot(beam.origin, beam.direction),
          radius = max(0.005 * reach, 0.75 * zsFootprintAt(beam, max(middle, 0.0)));
    Ray ray = Ray(beam.origin + middle * beam.direction, beam.direction);
    ZsContact contact = zsNoContact();
    mat3 turn = mat3(1);
    for (int part = 0; part < 6; part++) {
        bool head = (part & 1) == 1;
        vec3 size = head ? reach * vec3(0.022, 0.04, 0) : vec3(radius, 0.96 * reach, radius);
        Figure figure = zsStanding(ZS_CONE, size, plastic(mix(vec3(0.03), vec3(0.7, 0.5, 0.9), turn[1])));
        vec3 centre = vec3(0, (head ? 0.96 : -0.04) * reach, 0);
        Ray own = Ray(ray.origin * turn - centre, ray.direction * turn);
        vec2 span = zsConeSpan(own, size);
        float t = middle + span.x;
        if (span.x < span.y && t > 0.0 && t < min(limit, contact.t)) {
            vec3 p = own.origin + span.x * own.direction;
            if (!head)
                figure.material.color = mix(figure.material.color, vec3(0.9), 0.4 * stripes((p.y + centre.y) / band));
            vec3 normal = normalize(zsFigureNormal(figure, p));
            contact = zsContactAt(t, turn * normal, false, figure.material);
        }
        if (head) turn = mat3(turn[1], turn[2], turn[0]);
    }
    return contact;
}
