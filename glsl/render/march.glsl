// Where a beam first meets the field's surface.

#include "beam.glsl"
#include "scene.glsl"

// Steps before a march starts to hurry, in a true distance field.
const float ZS_PATIENCE = 128.0;

// A field that needs short steps gets more of them.
float zsPatience(float steps) { return steps * clamp(zsTypicalFactor / zsSafeFactor, 1.0, 8.0); }

// Between two samples, how fast the field changes along the ray, within what a distance can do.
float zsTrend(float before, float after, float stride) { return clamp((after - before) / stride, -1.0, 0.7); }

// The field at t, as a safe step. Where it is NaN, nothing is drawn.
float zsSafeDistance(ZsBeam beam, float t) {
    float d = zsDistance(zsPointAt(beam, t)) * zsSafeFactor;
    if (beam.bent) d /= max(length(zsVelocityAt(beam, t)), 1.0);
    return isnan(d) ? 0.01 * (t + zsScale) : min(d, max(zsLongestStep, zsWidthAt(beam, t)));
}

struct ZsMarch {
    float t;     // ZS_HUGE for a miss
    float side;  // 1 if the beam started outside, -1 if inside
    float haste; // from 0 to 1 as the march took so long that it may have passed things by
};

// Sphere tracing (Hart, 1996), with three changes.
//
// A step is as long as the field's trend predicts that the empty balls at its ends will still overlap, and is taken
// back if they do not (Keinert and others, 2014; Balint and Valasek, 2018).
//
// A small value is not enough for a hit, since bounding shapes and near misses have those too. Steps aim at the zero
// that the trend predicts, and a hit is a change of sign, or a value far below the beam's width.
//
// No step is shorter than half the beam's width, and after ZS_PATIENCE steps that least step grows. So every march ends,
// and a long one loses small details first, never a solid.
ZsMarch zsMarch(ZsBeam beam, float limit) {
    float known = 0.0, room = -1.0; // the beam is clear up to `known`, where the field is `room`
    float wall = ZS_HUGE;           // the nearest sample that lay beyond a surface
    float stride = 0.0, side = 1.0, pace = 0.5, steps = 0.0, patience = zsPatience(ZS_PATIENCE), t;
    bool sure = true;
    for (;; steps++) {
        t = known + stride;
        float d = zsSafeDistance(beam, t), width = zsWidthAt(beam, t), close = width * (zsSafeFactor / zsTypicalFactor / 16.0);
        if (steps == 0.0 && d < 0.0) side = -1.0;
        d *= side;

        bool joined = sure || stride < 0.99 * (room + abs(d));
        bool crossed = d < 0.0;
        if ((joined && abs(d) < close && d <= room) || (crossed && stride < 0.5 * width) || wall - known < close) break;

        if (crossed) {
            wall = t;
            stride *= clamp(room / (room - d), 0.1, 0.95);
            sure = stride <= room;
        } else if (!joined) {
            stride = room;
            sure = true;
        } else {
            float trend = steps == 0.0 ? -1.0 : zsTrend(room, d, stride);
            float least = max(d, pace * width), hopeful = d * (0.15 + 0.85 * 2.0 / (1.0 - trend));
            // The least step must not leap a sheet that it is heading for.
            if (d + least * trend < 0.0) least = d / -trend;
            known = t;
            room = d;
            stride = min(max(least, trend > -0.9 ? hopeful : 0.0), 0.5 * (wall - known));
            sure = stride <= least;
        }
        if (steps > patience) pace *= 1.06;
        if (!(known + room < limit) || steps > 4.0 * patience) {
            if (!(known + room < limit) && wall == ZS_HUGE) t = ZS_HUGE;
            break;
        }
    }
    return ZsMarch(t > limit ? ZS_HUGE : t, side, smoothstep(patience, patience + 96.0, steps));
}

struct ZsPlainMarch {
    float t;
    int steps;
    bool found;
};

bool zsMarchesPlainly() { return zsWorld.epsilon > 0.0 || zsWorld.maxSteps > 0; }

// Sphere tracing as tutorials teach it, for the looks that depend on its step count. No limit involves the pixel.
ZsPlainMarch zsMarchPlainly(ZsBeam beam) {
    float epsilon = zsWorld.epsilon > 0.0 ? zsWorld.epsilon : 2e-4 * zsScale;
    float far = zsWorld.far > 0.0 ? zsWorld.far : 100.0 * zsScale;
    int maxSteps = zsWorld.maxSteps > 0 ? zsWorld.maxSteps : 256, steps = 0;
    float t = 0.0;
    for (; steps < maxSteps && t < far; steps++) {
        float d = zsSceneDistance(zsPointAt(beam, t));
        if (zsHasFloor) d = min(d, dot(zsPointAt(beam, t), zsUp()) - zsFloorHeight);
        if (d < epsilon) break;
        t += d;
    }
    return ZsPlainMarch(min(t, far), steps, t < far);
}

// The gradient just short of t, where the field may have a crease, and in w how much further the surface is.
vec4 zsSettle(ZsBeam beam, float t) {
    float width = zsWidthAt(beam, t), back = width / 32.0;
    vec4 slope;
    for (int attempt = 0;; attempt++) {
        slope = zsSlopeAt(zsPointAt(beam, t - back));
        float size = dot(slope.xyz, slope.xyz);
        if (size > 0.0 && size < ZS_HUGE) break;
        if (attempt == 2) return vec4(-beam.direction / zsTypicalFactor, 0);
        back *= 8.0;
    }
    float rest = -slope.w / dot(slope.xyz, zsVelocityAt(beam, t)) - back;
    return vec4(slope.xyz, abs(rest) < 4.0 * width ? rest : 0.0);
}
