// The light that comes back along a camera's beam, through fog, mirrors and glass.

#include "glow.glsl"
#include "light.glsl"

// Compiled in: a background or transparency stands in for the sky, where the camera sees it directly.
uniform bool zsHidesSky;

// Below this share of a pixel, a ray is not worth following.
const float ZS_FAINT = 1.0 / 128.0;

// Beyond this, a beam has left the scene.
float zsHorizon() { return zsWorld.far > 0.0 ? zsWorld.far : zsUsualHorizon(); }

// The distance by which an endless scene has faded into the sky, or 0. An open one that sets its own camera may be seen
// from anywhere, and is left to its own fog.
float zsHaze() {
    bool hazy = zsHazeReach > 0.0 && (zsEnclosed || !zsHasFrameHook) && zsWorld.far <= 0.0 && !zsMarchesPlainly();
    return hazy ? max(zsHazeReach, 5.0 * zsScale) : 0.0;
}

// Beyond this, nothing shows in colour.
float zsSightLimit() {
    Fog air = zsWorld.fog;
    float limit = zsHaze() > 0.0 ? zsHaze() : zsHorizon();
    return air.density > 0.0 && air.height <= 0.0 ? min(limit, 6.0 / air.density) : limit;
}

// The share of light that crosses the first t of a beam.
float zsThroughFog(ZsBeam beam, float t) {
    Fog air = zsWorld.fog;
    if (air.density <= 0.0) return 1.0;
    if (air.height > 0.0) {
        // The integral of exp(-y / height) along the beam.
        float rate = dot(beam.direction, zsUp()) / air.height, climb = clamp(rate * t, -80.0, 80.0);
        t = abs(climb) < 1e-2 ? t * (1.0 - 0.5 * climb) : (1.0 - exp(-climb)) / rate;
        t *= exp(clamp(-dot(beam.origin, zsUp()) / air.height, -80.0, 80.0));
    }
    return exp(-min(air.density * t, 80.0));
}

Hit zsDescribe(ZsBeam beam, float t, ZsContact contact, int steps, int bounce) {
    vec3 direction = zsIsBent(beam) ? normalize(zsVelocityAt(beam, t)) : beam.direction;
    float footprint = zsFootprintAt(beam, t);
    return Hit(zsPointAt(beam, t), contact.normal, direction, t, footprint, steps, bounce, contact.material);
}

// How much of the sky shows in place of a far hit: in a haze, and on the floor that we added.
float zsFade(ZsContact contact, Hit hit) {
    float fade = zsHaze() > 0.0 ? smoothstep(0.2, 1.0, contact.t / zsHaze()) : 0.0;
    if (zsHasFloor && contact.material.id == ZS_FLOOR_ID) {
        float away = distance(hit.position, zsAutoTarget) / max(distance(zsAutoEye, zsAutoTarget), zsScale);
        fade = max(fade, 1.0 - exp(-0.1 * away * away));
    }
    return fade;
}

// A part of a path that is still to be followed.
struct ZsBranch {
    ZsBeam beam;
    vec3 weight; // its share of the pixel
    int bounce;
};

ZsBranch zsBranch(ZsBranch from, Hit hit, vec3 direction, vec3 share) {
    float width = zsWidthAt(from.beam, hit.distance);
    vec3 origin = hit.position + hit.normal * (dot(direction, hit.normal) < 0.0 ? -0.5 * width : 0.5 * width);
    return ZsBranch(zsBeam(origin, direction, width, from.beam.spread), from.weight * share, from.bounce + 1);
}

// Linear light, and the share of the beam that met anything but a hidden sky. `depth` is how far away that is, or 0
// in a mirror or glass, whose images can be anywhere.
//
// Glass splits a path in two. One reflection can wait while the refraction is followed; the ambient light stands in
// for any others, and for all that lies past the last bounce.
vec4 zsTracePath(ZsBeam camera, out float depth) {
    ZsBranch now = ZsBranch(camera, vec3(1), 0), waiting = now;
    bool waits = false;
    vec3 sum = vec3(0);
    float cover = 1.0;
    while (true) {
        ZsBeam beam = now.beam;
        Fog air = zsWorld.fog;
        float limit = zsSightLimit();
        ZsPlainMarch plain = zsDecidingMarch(beam);
        ZsContact contact = zsFirstHit(beam, limit, plain);
        Hit hit = zsDescribe(beam, contact.t, contact, 0, now.bounce);
        bool found = contact.t < ZS_HUGE, goesOn = false;
        depth = now.bounce == 0 ? min(contact.t, limit) : 0.0;

        // What lies in front of the hit, and then behind it.
        float clear = found && contact.inside ? 1.0 : zsThroughFog(beam, contact.t);
        vec3 glow = zsFieldGlow(beam, min(contact.t, limit), air.height > 0.0 ? 0.0 : air.density);
        sum += now.weight * (glow + (1.0 - clear) * air.color);
        float fade = found ? zsFade(contact, hit) : 1.0;
        if (zsHidesSky && now.bounce == 0) {
            cover = max(1.0 - clear * fade, min(zsLargest(glow), 1.0));
        } else if (fade > 0.0) {
            Hit miss = hit;
            if (!found) {
                ZsPlainMarch counted = zsCountingMarch(beam, plain);
                miss = zsDescribe(beam, counted.t, contact, counted.steps, now.bounce);
            }
            vec3 sky = zsOnSky(miss.direction);
            sum += now.weight * clear * fade * (found ? sky : zsOnMiss(miss, sky));
        }

        if (found) {
            now.weight *= clear * (1.0 - fade);
            hit.steps = zsCountingMarch(beam, plain).steps;
            hit.material = zsOnMaterial(hit);
            Material m = hit.material;
            ZsShares shares = zsShares(hit, contact.inside);
            float width = zsWidthAt(beam, hit.distance);
            float view = zsRows() * beam.width + min(zsRows() * beam.spread, 0.9) * hit.distance;
            ZsSurroundings around = zsSurroundings(hit, contact, 0.16 * view);
            vec3 color = zsShade(hit, contact, shares, width, around);

            ZsBranch mirrored = zsBranch(now, hit, reflect(hit.direction, hit.normal), shares.mirrored);
            ZsBranch refracted = zsBranch(now, hit, shares.bent, shares.refracted);
            bool mayBounce = now.bounce < zsWorld.bounces;
            bool refracts = m.transparency > 0.0 && mayBounce && zsLargest(refracted.weight) > ZS_FAINT;
            bool mirrors = (m.reflectivity > 0.0 || m.transparency > 0.0) && mayBounce && !(refracts && waits) &&
                           zsLargest(mirrored.weight) > ZS_FAINT;
            if (!mirrors) color += shares.mirrored * around.open * zsAmbient(mirrored.beam.direction);
            if (!refracts) color += shares.refracted * zsAmbient(shares.bent);
            sum += now.weight * zsOnHit(hit, color);

            if (refracts && mirrors) {
                waiting = mirrored;
                waits = true;
            }
            goesOn = refracts || mirrors;
            now = refracts ? refracted : mirrored;
        }

        if (!goesOn) {
            if (!waits) break;
            now = waiting;
            waits = false;
        }
    }
    return vec4(sum, cover);
}
