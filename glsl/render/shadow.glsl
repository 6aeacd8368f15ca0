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

// What a shadow ray finds at t, in safe steps: the field's size, and its value with bounding shapes seen through.
// cone: the radius within which that matters. least: a step that will be taken whatever it is.
vec2 zsShadowSample(ZsBeam beam, int parts, float t, float cone, float least) {
    float unit = cone * (1.0 / zsSafeFactor), enough = 1.3 * unit + least / zsSafeFactor;
    float value = zsValueAlong(beam, parts, t, enough, ZS_ROUGHLY * unit, max(enough, zsBlindStep()));
    float clearance = value * zsSafeFactor, shrink = zsSafeFactor / zsTypicalFactor;
    if (zsGuarded && clearance < 2.0 * cone + beam.width * shrink / 4.0)
        return vec2(abs(clearance), zsClearance(zsPointAt(beam, t), parts, value) * shrink);
    return vec2(abs(clearance), clearance);
}

// A near miss: three samples, of which the middle one has the least clearance for its cone.
struct ZsDip {
    vec3 times;
    float ratio;
    vec3 passing;
};

float zsDipLight(ZsDip dip) { return mix(zsLeast(dip.passing), 1.0, dip.ratio); }

// Samples miss the closest approach, by enough to show as bands. No curve fits both round edges and those that `max`
// has cut, so this is a golden-section search (Kiefer, 1953). It gives the least ratio, unless that is over `enough`.
float zsDeepest(ZsBeam beam, int parts, float slope, ZsDip dip, float enough) {
    float best = dip.times.y;
    vec2 ends = dip.times.xz - best;
    for (int i = 0; i < 7; i++) {
        ends = abs(ends.x) > abs(ends.y) ? ends : ends.yx;
        float shift = 0.382 * ends.x, cone = slope * (best + shift);
        // The field falls no faster than the ray moves, so before a higher sample by half the way at most.
        if (0.5 * abs(ends.x) <= cone * max(dip.ratio - enough, 0.04 + 0.3 * zsRoughness)) break;
        float ratio = zsShadowSample(beam, parts, best + shift, cone, 0.0).y / cone;
        ends = ratio < dip.ratio ? vec2(ends.x - shift, -shift) : vec2(shift, ends.y);
        best += ratio < dip.ratio ? shift : 0.0;
        dip.ratio = min(dip.ratio, ratio);
    }
    return dip.ratio;
}

// Dims the light that reaches a beam's origin from `limit` along it. A surface does so by how far it reaches into a
// cone of slope `softness` around the beam.
vec3 zsPassParts(ZsBeam beam, ZsCourse course, float limit, float softness, vec3 light) {
    float shrink = zsSafeFactor / zsTypicalFactor, slope = softness * shrink, close = beam.width * shrink / 4.0;
    // The last two samples, the field at the last, and that with bounding shapes seen through.
    float before = course.start, known = 0.0, room = 0.0, clear = 0.0;
    vec2 ratios = vec2(1e9); // clearance / cone, at both
    ZsDip darkest = ZsDip(vec3(0), ZS_DIP, vec3(0)), second = darkest;
    float stride = course.start, least = (zsHasSheets ? 0.25 : ZS_LEAST_SHADOW_STEP + 2.0 * zsRoughness) * beam.width;
    int patience = int(zsPatience(48.0));
    for (int steps = 0; steps < 8 * patience; steps++) {
        float t = min(known + stride, limit), cone = slope * t;
        vec2 found = zsShadowSample(beam, course.parts, t, cone, least);
        float d = found.x, ratio = abs(found.y) / cone;
        bool holds = steps == 0 || stride <= max(room + max(0.99 * d - cone, 0.0), least);
        bool blocked = found.y < min(max(close, ZS_UMBRA * cone), zsGuarded ? clear : room);
        // A field that is capped at a constant only seems to close in.
        bool dips = ratios.y < min(ratios.x, ZS_DIP) && (ratios.y < ratio || (t == limit && d != room));
        if (holds && (blocked || dips)) {
            vec3 passing = zsPassing(zsSurfaceAt(zsPointAt(beam, blocked ? t : known), course.parts).material);
            ZsDip dip = ZsDip(vec3(max(before, course.start), known, t), ratios.y, passing);
            if (blocked) {
                light = min(light, passing);
            } else if (zsDipLight(dip) < zsDipLight(darkest)) {
                second = darkest;
                darkest = dip;
            } else if (zsDipLight(dip) < zsDipLight(second)) {
                second = dip;
            }
        }
        if (zsLargest(light) < 1e-3 || (holds && (t >= course.end || t + d - ZS_PENUMBRA * cone >= limit))) break;

        // The balls must overlap by the cone's width, so in a penumbra this is a plain step.
        float rise = stride * (1.0 + slope) + room - d;
        float next = (1.85 * d - 1.85 * 1.5 * cone) * stride / max(rise, 0.15 * stride + 1e-30);
        stride = holds ? max(min(max(next, d), zsLongestStep), least) : room;
        if (holds) {
            before = known;
            known = t;
            room = d;
            clear = abs(found.y);
            ratios = vec2(ratios.y, ratio);
        }
        if (steps > patience) least = max(least, min(1.12 * least, ZS_MOST_HURRY * t));
    }
    // The second darkest at its samples may be the darkest between them.
    for (float enough = 0.95; darkest.ratio < ZS_DIP && zsLargest(light) >= 1e-3; second.ratio = ZS_DIP) {
        float ratio = zsDeepest(beam, course.parts, slope, darkest, enough);
        light = min(light, mix(darkest.passing, vec3(1), smoothstep(0.0, 1.0, ratio)));
        enough = min(enough, ratio);
        darkest = second;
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
