// The glow of the field's materials.

#include "march.glsl"

// The least value of the parabola through three points whose middle one is lowest.
float zsVertex(vec3 x, vec3 y) {
    vec2 run = x.xz - x.y, rise = (y.xz - y.y) * run.yx;
    float slope = rise.y * run.x - rise.x * run.y, bend = (rise.x - rise.y) * run.x * run.y * (run.x - run.y);
    return bend > 0.0 ? y.y - 0.25 * slope * slope / bend : y.y;
}

// The strongest halo along a beam, up to `limit`. In a scene with no glow, none of this is compiled.
// thinning: the fog's density.
vec3 zsFieldGlow(ZsBeam beam, float limit, float thinning) {
    vec3 glow = vec3(0), before = vec3(0);
    vec2 times = vec2(0), levels = vec2(0); // at the last two samples
    float t = 0.0, pace = 2.0, room = 0.0, stride = 1.0;
    // Endless parts may limit each other's steps.
    int parts = zsGlowingParts | ((zsGlowingParts & zsEndlessParts) != 0 ? zsEndlessParts : 0);
    if (!zsIsBent(beam)) limit = min(limit, zsPastBoxes(beam.origin, beam.direction, parts));
    for (int steps = 0; steps < 256; steps++) {
        vec3 p = zsPointAt(beam, t), halo = zsSurfaceAt(p, ZS_EVERYTHING).halo * exp(-thinning * t);
        float level = zsLargest(halo);
        if (level > 0.0) {
            glow = max(glow, halo);
            if (levels.x > 0.0 && levels.y > levels.x && levels.y > level) {
                float gain = -zsVertex(vec3(times, t), -vec3(levels, level) / levels.y);
                glow = max(glow, before * min(gain, 1.25));
            }
        }
        if (t >= limit) break;
        before = halo;
        times = vec2(times.y, t);
        levels = vec2(levels.y, level);
        // Steps are shortest where the distance levels off, around a closest approach.
        float d = abs(zsPartsDistance(p, parts, zsFindCell(p, parts))) * zsSafeFactor;
        float slope = steps == 0 ? 0.0 : min(abs(d - room) / stride, 1.0);
        room = d;
        stride = max((0.25 + 0.5 * slope * slope * slope) * d, pace * zsWidthAt(beam, t));
        t = min(t + stride, limit);
        if (steps > 64) pace *= 1.06;
    }
    return glow;
}
