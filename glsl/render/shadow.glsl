// What the field does to light that passes through it or near it: shadows, and the glow of materials.

#include "tile.glsl"

// Shading takes a distance to within this share of the greatest that matters.
const float ZS_ROUGHLY = 0.12;

// A surface this far into the cone leaves a hundredth of the light, which is not worth the steps.
const float ZS_UMBRA = 0.06;

// A long march takes longer steps, but none of more than this share of its way, or light would leak through walls.
const float ZS_MOST_HURRY = 0.015;

// In widths.
const float ZS_LEAST_SHADOW_STEP = 1.0;

// The least value of the parabola through three points whose middle one is lowest.
float zsVertex(vec3 x, vec3 y) {
    vec2 run = x.xz - x.y, rise = (y.xz - y.y) * run.yx;
    float slope = rise.y * run.x - rise.x * run.y, bend = (rise.x - rise.y) * run.x * run.y * (run.x - run.y);
    return bend > 0.0 ? y.y - 0.25 * slope * slope / bend : y.y;
}

// The share of each colour that gets through a material.
vec3 zsPassing(Material m) { return m.translucency * (m.color + 1e-3) / (zsLargest(m.color) + 1e-3); }

// The light that reaches a beam's origin from `limit` along it. A surface dims it by how far it reaches into a cone
// of slope `softness` around the beam.
//
// Taking the least of distance / t over the samples leaves bands, since samples miss the closest approach. But past a
// corner, the square of that ratio is a parabola in 1 / t, so each dip is fitted with one.
vec3 zsPassParts(ZsBeam beam, ZsCourse course, float limit, float softness, vec3 light) {
    float shrink = zsSafeFactor / zsTypicalFactor, slope = softness * shrink, close = beam.width * shrink / 4.0;
    // The last sample, the field there, and that with bounding shapes seen through.
    float known = 0.0, room = 0.0, clear = 0.0;
    vec2 nears = vec2(0), ratios = vec2(1e9); // 1 / cone and clearance / cone, at the last two samples
    float stride = course.start, least = (zsHasSheets ? 0.25 : ZS_LEAST_SHADOW_STEP + 2.0 * zsRoughness) * beam.width;
    int patience = int(zsPatience(48.0));
    for (int steps = 0; steps < 8 * patience; steps++) {
        float t = min(known + stride, limit), cone = slope * t, near = 1.0 / cone, unit = cone * (1.0 / zsSafeFactor);
        float enough = 1.3 * unit + least / zsSafeFactor;
        float value = zsValueAlong(beam, course.parts, t, enough, ZS_ROUGHLY * unit, max(enough, zsBlindStep()));
        float clearance = value * zsSafeFactor, d = abs(clearance);
        bool holds = steps == 0 || stride <= max(room + max(0.99 * d - cone, 0.0), least);
        if (!zsGuarded) clear = room;
        else if (clearance < 2.0 * cone + close)
            clearance = zsClearance(zsPointAt(beam, t), course.parts, value) * shrink;

        float ratio = abs(clearance) * near;
        bool blocked = clearance < min(max(close, ZS_UMBRA * cone), clear);
        // A field that is capped at a constant only seems to close in.
        bool dips = ratios.y < min(ratios.x, ZS_PENUMBRA) && (ratios.y < ratio || (t == limit && d != room));
        if (holds && (blocked || dips)) {
            // Where a bounding shape ends, the field jumps and no parabola fits.
            vec3 three = vec3(ratios, ratio);
            bool fits = nears.x > nears.y && !(zsGuarded && max(ratios.x, ratio) > 5.0 * ratios.y);
            float lowest = fits ? zsVertex(vec3(nears, near) * cone, three * three) : ZS_HUGE;
            float open = blocked ? 0.0 : smoothstep(0.0, 1.0, clamp(sqrt(max(lowest, 0.0)), 0.7 * ratios.y, ratios.y));
            vec3 passing = zsPassing(zsSurfaceAt(zsPointAt(beam, blocked ? t : known), course.parts).material);
            light = min(light, mix(passing, vec3(1), open));
        }
        if (zsLargest(light) < 1e-3 || (holds && (t >= course.end || t + d - ZS_PENUMBRA * cone >= limit))) break;

        // The balls must overlap by the cone's width, so in a penumbra this is a plain step.
        float rise = stride * (1.0 + slope) + room - d;
        float next = (1.85 * d - 1.85 * 1.5 * cone) * stride / max(rise, 0.15 * stride + 1e-30);
        stride = holds ? max(min(max(next, d), zsLongestStep), least) : room;
        if (holds) {
            known = t;
            room = d;
            clear = abs(clearance);
            nears = vec2(nears.y, near);
            ratios = vec2(ratios.y, ratio);
        }
        if (steps > patience) least = max(least, min(1.12 * least, ZS_MOST_HURRY * t));
    }
    return light;
}

vec3 zsFieldVisibility(ZsBeam beam, float limit, float softness) {
    vec3 light = vec3(1);
    ZsCourse course = ZsCourse(ZS_EVERYTHING, beam.start, limit);
    bool endless = false;
    if (zsMeetPlanes(beam, vec2(0, softness)).x >= limit) {
        if (beam.start >= beam.end) return light;
        course = zsPlotBoxes(beam.origin, beam.direction, vec2(beam.width, ZS_PENUMBRA * softness), limit);
        course = ZsCourse(course.parts, max(course.start, beam.start), min(course.end, beam.end));
        endless = zsPartCount > 0 && zsEndlessParts != 0;
    }
    for (;; endless = false) {
        if (course.start < course.end) light = zsPassParts(beam, course, limit, softness, light);
        if (!endless || zsLargest(light) < 1e-3) return light;
        course = ZsCourse(zsEndlessParts, beam.start, min(limit, beam.end));
    }
}

// The strongest halo along a beam, up to `limit`. In a scene with no glow, none of this is compiled.
// thinning: the fog's density.
vec3 zsFieldGlow(ZsBeam beam, float limit, float thinning) {
    vec3 glow = vec3(0), before = vec3(0);
    vec2 times = vec2(0), levels = vec2(0); // at the last two samples
    float t = 0.0, pace = 2.0;
    for (int steps = 0; steps < 256; steps++) {
        Surface surface = zsSurfaceAt(zsPointAt(beam, t), ZS_EVERYTHING);
        vec3 halo = surface.halo * exp(-thinning * t);
        float level = zsLargest(halo);
        if (level > 0.0) {
            glow = max(glow, halo);
            if (levels.x > 0.0 && levels.y > levels.x && levels.y > level) {
                float gain = exp(-zsVertex(vec3(times, t), -log(vec3(levels, level) / levels.y)));
                glow = max(glow, before * min(gain, 1.25));
            }
        }
        if (t >= limit) break;
        before = halo;
        times = vec2(times.y, t);
        levels = vec2(levels.y, level);
        t = min(t + max(0.4 * abs(surface.distance) * zsSafeFactor, pace * zsWidthAt(beam, t)), limit);
        if (steps > 64) pace *= 1.06;
    }
    return glow;
}
