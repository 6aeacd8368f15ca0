// What the field does to light that passes through it or near it: shadows, and the glow of materials.

#include "march.glsl"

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
    vec2 times = vec2(0), ratios = vec2(ZS_HUGE); // at the last two samples
    float room = 0.0, stride = beam.width, pace = 0.25, patience = zsPatience(48.0);
    bool sure = true;
    for (float steps = 0.0; steps < 4.0 * patience; steps++) {
        float t = min(times.y + stride, limit), cone = softness * t;
        vec3 p = beam.origin + t * beam.direction;
        float value = zsDistance(p), d = min(abs(value) * zsSafeFactor, zsLongestStep);
        if (isnan(value)) d = 0.01 * (t + zsScale);
        if (!sure && stride + cone > 0.99 * (room + d)) {
            stride = room;
            sure = true;
            continue;
        }

        float clearance = value * zsTypicalFactor;
        if (clearance < 2.0 * cone + beam.width) clearance = zsClearance(p, value);
        float ratio = min(clearance / max(cone, 1e-30), 1e3);
        bool blocked = clearance < 0.0 || (clearance < beam.width / 8.0 && d < room);
        bool dipped = ratios.y < 1.25 && ratios.y <= ratios.x && (ratios.y < ratio || t == limit);
        if (blocked || dipped) {
            vec3 samples = vec3(ratios, ratio);
            float least = times.x > 0.0 ? zsVertex(t / vec3(times, t), samples * samples) : ZS_HUGE;
            float open = blocked ? 0.0 : smoothstep(0.0, 1.0, clamp(sqrt(max(least, 0.0)), 0.7 * ratios.y, ratios.y));
            vec3 passing = zsPassing(zsSurfaceAt(blocked ? p : beam.origin + times.y * beam.direction).material);
            light = min(light, mix(passing, vec3(1), open));
        }
        if (t + d >= limit && (t == limit || ratio > 1.25) || zsLargest(light) < 1e-3) break;

        float trend = steps == 0.0 ? 0.0 : zsTrend(room, d, stride), least = max(d, pace * beam.width);
        stride = max(least, 0.9 * (2.0 * d - cone) / (1.0 - trend + softness));
        if (ratio < 1.5) stride = least;
        sure = stride <= least;
        times = vec2(times.y, t);
        ratios = vec2(ratios.y, ratio);
        room = d;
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
        Surface surface = zsSurfaceAt(zsPointAt(beam, t));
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
