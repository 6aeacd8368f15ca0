// What the field does to light that passes through it or near it: shadows, and the glow of materials.

#include "tile.glsl"

// Shading takes a distance to within this share of the greatest that matters.
const float ZS_ROUGHLY = 0.12;

// The least value of the parabola through three points whose middle one is lowest.
float zsVertex(vec3 x, vec3 y) {
    float left = (y.y - y.x) / (x.y - x.x), right = (y.z - y.y) / (x.z - x.y), bend = (right - left) / (x.z - x.x);
    float slope = left + bend * (x.y - x.x);
    return bend > 0.0 ? y.y - 0.25 * slope * slope / bend : y.y;
}

// The share of each colour that gets through a material.
vec3 zsPassing(Material m) { return m.translucency * (m.color + 1e-3) / (zsLargest(m.color) + 1e-3); }

// The light that reaches a beam's origin from `limit` along it. A surface dims it by how far it reaches into a cone
// of slope `softness` around the beam.
//
// Taking the least of distance / t over the samples leaves bands, since samples miss the closest approach. But past a
// corner, the square of that ratio is a parabola in 1 / t, so each dip is fitted with one.
vec3 zsFieldVisibility(ZsBeam beam, float limit, float softness) {
    vec3 light = vec3(1);
    ZsCourse course = ZsCourse(ZS_EVERYTHING, beam.start, limit);
    if (zsMeetPlanes(beam, vec2(0, softness)).x >= limit) {
        if (beam.start >= beam.end) return light;
        course = zsPlotCourse(beam.origin, beam.direction, vec2(beam.width, ZS_PENUMBRA * softness), limit);
        course = ZsCourse(course.parts, max(course.start, beam.start), min(course.end, beam.end));
        if (course.start >= course.end) return light;
    }
    vec2 times = vec2(0), rooms = vec2(0); // at the last two samples
    vec2 clearances = vec2(0);                                      // the same, with bounding shapes seen through
    float shrink = zsSafeFactor / zsTypicalFactor, slope = softness * shrink, close = beam.width * shrink / 4.0;
    float stride = course.start, pace = zsHasSheets ? 0.25 : 0.5;
    int patience = int(zsPatience(48.0));
    for (int steps = 0; steps < 4 * patience; steps++) {
        float t = min(times.y + stride, limit), cone = slope * t, least = pace * beam.width;
        float enough = (2.0 * cone + beam.width) / zsSafeFactor;
        float value = zsValueAlong(beam, course.parts, t, enough, ZS_ROUGHLY * cone / zsSafeFactor), d = abs(value) * zsSafeFactor, clearance = value * zsSafeFactor;
        bool holds = steps == 0 || stride <= max(rooms.y + max(0.99 * d - cone, 0.0), least);
        if (!zsGuarded) clearances = rooms;
        else if (clearance < 2.0 * cone + close) clearance = zsClearance(zsPointAt(beam, t), course.parts, value) * shrink;

        bool blocked = clearance < min(max(close, 0.03 * cone), rooms.y), dips = steps > 0 && clearances.y < ZS_PENUMBRA * slope * times.y;
        if (holds && (blocked || dips)) {
            vec3 ratios = vec3(clearances, clearance) / (slope * vec3(times, t));
            bool between = steps > 1 && times.x < times.y;
            // A field that is capped at a constant only seems to close in.
            bool ends = t == limit && d != rooms.y;
            dips = dips && (!between || ratios.y <= ratios.x) && (ratios.y < ratios.z || ends);
            if (blocked || dips) {
                // Where a bounding shape ends, the field jumps and no parabola fits.
                bool fits = between && !(zsGuarded && max(ratios.x, ratios.z) > 5.0 * ratios.y);
                float lowest = fits ? zsVertex(t / vec3(times, t), ratios * ratios) : ZS_HUGE;
                float ratio = clamp(sqrt(max(lowest, 0.0)), 0.7 * ratios.y, ratios.y);
                vec3 passing = zsPassing(zsSurfaceAt(zsPointAt(beam, blocked ? t : times.y), course.parts).material);
                light = min(light, blocked ? passing : mix(passing, vec3(1), smoothstep(0.0, 1.0, ratio)));
            }
        }
        if (zsLargest(light) < 1e-3 || (holds && (t >= course.end || t + max(d - ZS_PENUMBRA * cone, 0.0) >= limit))) break;

        // The balls must overlap by the cone's width, so in a penumbra this is a plain step.
        float spare = d - 1.5 * cone, rise = stride * (1.0 + slope) + rooms.y - d;
        float next = max(min(max(1.85 * spare * stride / max(rise, 0.15 * stride + 1e-30), d), zsLongestStep), least);
        stride = holds ? next : rooms.y;
        times = holds ? vec2(times.y, t) : times;
        rooms = holds ? vec2(rooms.y, d) : rooms;
        clearances = holds ? vec2(clearances.y, abs(clearance)) : clearances;
        if (steps > patience) pace *= 1.12;
    }
    return light;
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
