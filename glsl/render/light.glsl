// The light that leaves a hit, apart from what it mirrors and refracts.

#include "geometry.glsl"

struct ZsSurroundings {
    float open; // the share of the ambient light that arrives
    float ball; // the radius of an empty ball that rests on the hit, or 0
};

// In the open, a point at height h over a surface is h from everything. The shortfall at a few heights measures what
// else is near (Evans, 2006). Where there is none, lower points have none either.
ZsSurroundings zsSurroundings(Hit hit, ZsContact contact, float radius) {
    ZsSurroundings around = ZsSurroundings(exp(-zsWorld.stepOcclusion * float(hit.steps)), 0.0);
    if (zsWorld.occlusion <= 0.0) return around;
    float hidden = 0.0, height = zsWorld.occlusionRadius > 0.0 ? zsWorld.occlusionRadius : radius;
    float unit = (contact.inside ? -1.0 : 1.0) / (height * contact.slope);
    int parts = contact.inside ? ZS_EVERYTHING
                               : zsPartsAround(hit.position, height * max(contact.slope, 1.0)) | ZS_PLANES;
    for (int i = 0; i < 4; i++) {
        float shortfall = 0.995 - unit * zsNearness(hit.position + height * hit.normal, parts, height * contact.slope);
        if (!(shortfall > 0.0)) {
            // A field that overstates much may hide something in the ball.
            if (zsSafeFactor > 0.6 * zsTypicalFactor) around.ball = height * min(contact.slope, 1.0);
            break;
        }
        hidden += 0.25 * min(shortfall, 1.2);
        height *= 0.5;
        unit *= 2.0;
    }
    // Even the deepest crease gets some light that has bounced.
    float left = max(1.0 - hidden, 0.0);
    around.open *= mix(1.0, left * mix(left, 1.0, 0.4), 0.94 * zsWorld.occlusion);
    return around;
}

struct ZsLighting {
    vec3 diffuse;   // what a white matte surface would show
    vec3 highlight;
};

// Lambert's and Phong's terms, summed over the lights. width: the beam's, at the hit.
ZsLighting zsDirectLight(Hit hit, ZsContact contact, float width, float ball) {
    ZsLighting sum = ZsLighting(vec3(0), vec3(0));
    Material m = hit.material;
    vec3 mirrored = reflect(hit.direction, hit.normal);
    for (int i = 0; i < zsLightCount(); i++) {
        Light light = zsLight(i);
        ZsSource source = zsSource(light, hit.position, hit.distance);
        vec3 toward = source.toward, color = source.color;
        float facing = dot(hit.normal, toward);
        float diffuse = facing > 0.0 ? facing : -facing * m.translucency;
        if (!(diffuse > 0.0)) continue;
        if (light.shadow > 0.0 && source.limit > 0.0) {
            vec3 start = hit.position + hit.normal * (facing > 0.0 ? 0.5 * width : -0.5 * width);
            // A cone that dipped under the surface's own tangent plane would count it as an obstacle.
            float softness = min(source.softness, 0.8 * abs(facing) * min(contact.slope, 1.0));
            ZsBeam beam = zsBeam(start, toward, width, 0.0);
            beam.start = max(ball * facing, width * (1.0 + 3.0 * zsRoughness));
            beam.end = zsTileShadowEnd(hit.position, i);
            color *= mix(vec3(1), zsVisibility(beam, source.limit, softness), light.shadow);
        }
        sum.diffuse += color * diffuse;
        float aligned = max(dot(mirrored, toward), 1e-6);
        // A rough metal also smears the light over a broad patch, without which it looks like plastic.
        float smear = 3.5 * m.metallic * m.reflectivity * (1.0 - m.reflectivity) * pow(aligned, 4.0);
        sum.highlight += color * ((m.specular * pow(aligned, m.shininess) + smear) * clamp(8.0 * facing, 0.0, 1.0));
    }
    return sum;
}

// How the light at a hit divides.
struct ZsShares {
    vec3 scattered, mirrored, refracted;
    vec3 bent; // the refracted direction
    float rim; // from 0 seen head-on to 1 seen edge-on
};

// Fresnel's equations in Schlick's approximation (1994), which takes the angle on the thinner side.
ZsShares zsShares(Hit hit, bool inside) {
    Material m = hit.material;
    ZsShares shares;
    float cosine = -dot(hit.direction, hit.normal);
    if (m.transparency > 0.0) {
        shares.bent = refract(hit.direction, hit.normal, inside ? m.ior : 1.0 / m.ior);
        cosine = min(cosine, -dot(shares.bent, hit.normal));
    }
    shares.rim = pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0);

    // The rim's mirror fades in with the reflectivity, so that a blend with a matte material has no seam.
    float rim = shares.rim * min(50.0 * m.reflectivity, 1.0) * (1.0 - m.metallic);
    float mirror = shares.bent == vec3(0) && m.transparency > 0.0 ? m.transparency : mix(m.reflectivity, 1.0, rim);
    shares.mirrored = mirror * mix(vec3(1), mix(m.color, vec3(1), shares.rim), m.metallic);
    shares.scattered = (1.0 - mirror) * (1.0 - m.transparency) * m.color;
    // Half of the tint on the way in, and half on the way out.
    if (m.transparency > 0.0 && shares.bent != vec3(0))
        shares.refracted = (1.0 - mirror) * m.transparency * sqrt(max(m.color, 0.0));
    return shares;
}

vec3 zsShade(Hit hit, ZsContact contact, ZsShares shares, float width, ZsSurroundings around) {
    float open = around.open;
    Material m = hit.material;
    ZsLighting direct = zsDirectLight(hit, contact, width, around.ball);
    vec3 tint = mix(vec3(1), m.color, m.metallic);
    // A surface with highlights but no mirror image still catches the sky at its rim.
    float sheen = shares.rim * min(m.specular, 1.0) * max(1.0 - 50.0 * m.reflectivity, 0.0);
    vec3 highlight = direct.highlight + sheen * open * zsAmbient(reflect(hit.direction, hit.normal));
    return m.emission + shares.scattered * (direct.diffuse + open * zsAmbient(hit.normal)) + tint * highlight;
}
