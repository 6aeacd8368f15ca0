// The shadows that the field casts.

#include "tile.glsl"

// Shading takes a distance to within this share of the greatest that matters.
const float ZS_ROUGHLY = 0.12;

// A surface this far into the cone leaves a hundredth of the light, which is not worth the steps.
const float ZS_UMBRA = 0.06;

// A long march takes longer steps, but none of more than this share of its way, or light would leak through walls.
const float ZS_MOST_HURRY = 0.015;

// A sample this many cones from a surface may be beside a penumbra.
const float ZS_DIP = 1.4;

// In widths.
const float ZS_LEAST_SHADOW_STEP = 1.0;

// The share of each colour that gets through a material.
vec3 zsPassing(Material m) { return m.translucency * (m.color + 1e-3) / (zsLargest(m.color) + 1e-3); }

// A near miss. Samples pass by the closest approach, by enough to show as bands, and no curve fits both round edges and
// those that `max` has cut. So it gets a golden-section search (Kiefer, 1953).
struct ZsDip {
    float t, ratio; // the sample with the least clearance for its cone
    vec2 ends;      // from there to a higher one on each side, the further first
    vec2 rises;     // how much higher those are
    vec3 passing;
};

const float ZS_GOLDEN = 0.382;

// With the ratio at its next sample.
ZsDip zsNarrowed(ZsDip dip, float ratio) {
    float shift = ZS_GOLDEN * dip.ends.x;
    float fall = dip.ratio - ratio;
    if (fall <= 0.0) return ZsDip(dip.t, dip.ratio, vec2(shift, dip.ends.y), vec2(-fall, dip.rises.y), dip.passing);
    return ZsDip(dip.t + shift, ratio, vec2(dip.ends.x - shift, -shift), vec2(dip.rises.x, 0) + fall, dip.passing);
}

// Whether the ratio may fall by more than `much` between the dip's samples. The field falls no faster than the ray
// moves, so before a higher sample by half the way at most. Past one edge it is also convex, which its chords bound.
bool zsMayFall(ZsDip dip, float cone, float much) {
    vec2 ends = abs(dip.ends), bounds = dip.rises * ends.yx;
    return 0.5 * ends.x > much * cone && any(greaterThanEqual(bounds, much * ends));
}

// Dims the light that reaches a beam's origin from `limit` along it. A surface does so by how far it reaches into a
// cone of slope `softness` around the beam. The march and the searches share one loop, and so one copy of the field.
vec3 zsPassParts(ZsBeam beam, ZsCourse course, float limit, float softness, vec3 light) {
    float shrink = zsSafeFactor / zsTypicalFactor, slope = softness * shrink, close = beam.width * shrink / 4.0;
    // The last two samples, the field at the last, and that with bounding shapes seen through.
    float before = course.start, known = 0.0, room = 0.0, clear = 0.0;
    vec2 ratios = vec2(1e9); // clearance / cone, at both
    float stride = course.start, least = (zsHasSheets ? 0.25 : ZS_LEAST_SHADOW_STEP + 2.0 * zsRoughness) * beam.width;
    int patience = int(zsPatience(48.0));
    ZsDip dip;
    float deepest = 0.95; // no higher ratio can dim the light further
    bool searches = false, arrived = false;
    for (int steps = 0; steps < 8 * patience; steps++) {
        float t = searches ? dip.t + ZS_GOLDEN * dip.ends.x : min(known + stride, limit);
        float cone = slope * t, unit = cone * (1.0 / zsSafeFactor), enough = 1.3 * unit + least / zsSafeFactor;
        float value = zsValueAlong(beam, course.parts, t, enough, ZS_ROUGHLY * unit, max(enough, zsBlindStep()));
        float clearance = value * zsSafeFactor, d = abs(clearance);
        if (!zsGuarded) clear = room;
        else if (clearance < 2.0 * cone + close)
            clearance = zsClearance(zsPointAt(beam, t), course.parts, value) * shrink;
        float ratio = abs(clearance) / cone;

        bool holds = !searches && (steps == 0 || stride <= max(room + max(0.99 * d - cone, 0.0), least));
        bool blocked = clearance < min(max(close, ZS_UMBRA * cone), clear);
        bool dips = ratios.y < min(min(ratios.x, ratio), ZS_DIP);
        // A lamp may be close to a wall. A field that is capped at a constant only seems to close in.
        bool closes = t == limit && ratio <= min(ratios.y, 1.0) && d != room;
        // The balls must overlap by the cone's width, so in a penumbra this is a plain step.
        float rise = stride * (1.0 + slope) + room - d;
        float next = (1.85 * d - 1.85 * 1.5 * cone) * stride / max(rise, 0.15 * stride + 1e-30);
        stride = holds ? max(min(max(next, d), zsLongestStep), least) : searches ? stride : room;

        if (searches || (holds && (blocked || dips || closes))) {
            if (searches) {
                dip = zsNarrowed(dip, clearance < 0.0 ? 0.0 : ratio);
            } else {
                vec3 nearest = zsPointAt(beam, blocked || closes ? t : known);
                vec3 passing = zsPassing(zsSurfaceAt(nearest, course.parts).material);
                vec2 ends = vec2(max(before, course.start), t) - known;
                dip = ZsDip(known, ratios.y, ends, vec2(ratios.x, ratio) - ratios.y, passing);
                if (blocked || closes) dip = ZsDip(t, blocked ? 0.0 : ratio, vec2(0), vec2(0), passing);
            }
            if (abs(dip.ends.x) < abs(dip.ends.y))
                dip = ZsDip(dip.t, dip.ratio, dip.ends.yx, dip.rises.yx, dip.passing);
            searches = dip.ratio > ZS_UMBRA && zsMayFall(dip, cone, max(dip.ratio - deepest, 0.04 + 0.3 * zsRoughness));
            light = min(light, mix(dip.passing, vec3(1), smoothstep(0.0, 1.0, dip.ratio)));
            if (dip.passing == vec3(0)) deepest = min(deepest, dip.ratio);
        }
        arrived = arrived || (holds && (t >= course.end || t + d >= limit * (1.0 + slope)));
        if (zsLargest(light) < 1e-3 || (arrived && !searches)) break;

        if (holds) {
            before = known;
            known = t;
            room = d;
            clear = abs(clearance);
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
