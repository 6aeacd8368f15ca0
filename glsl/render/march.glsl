// Where a beam first meets the field's surface.

#include "beam.glsl"
#include "scene.glsl"

// Steps before a march starts to hurry, in a true distance field.
const float ZS_PATIENCE = 128.0;

// A field that needs short steps gets more of them.
float zsPatience(float steps) { return steps * clamp(zsTypicalFactor / zsSafeFactor, 1.0, 8.0); }

// Steps of this many widths are taken on trust, unless there are sheets to pass through.
const float ZS_LEAST_STEP = 1.5;

// Detail finer than a pixel would show only as speckle, and takes most of the steps. So a beam meets a rough surface
// where the field is this many widths.
float zsCoat() { return 0.7 * zsRoughness / zsTypicalFactor; }

// Where the field is NaN there is nothing to draw and no distance to go by, so a beam takes steps of this.
float zsBlindStep() { return 0.01 * zsScale; }

// The field at t, as zsValueAt() gives it, or `unknown` where it is NaN.
float zsValueAlong(ZsBeam beam, int parts, float t, float enough, float tolerance, float unknown) {
    float value = zsValueAt(zsPointAt(beam, t), parts, enough, tolerance);
    value = value < 0.5 * ZS_NO_PARTS ? value : unknown;
    return zsIsBent(beam) ? value / max(length(zsVelocityAt(beam, t)), 1.0) : value;
}

// Where a straight beam, of radius radius.x + radius.y * t, first touches a plane and where it has sunk into one. Both
// are ZS_HUGE if it never does, and the first is negative if it starts inside.
vec2 zsMeetPlanes(ZsBeam beam, vec2 radius) {
    vec2 times = vec2(ZS_HUGE);
    for (int i = 0; i < zsPlaneCount(); i++) {
        vec4 plane = zsPlane(i);
        vec2 margin = vec2(-1, 1) * length(plane.xyz);
        vec2 height = dot(plane, vec4(beam.origin, 1)) + margin * radius.x;
        vec2 fall = -dot(plane.xyz, beam.direction) - margin * radius.y;
        if (height.x < 0.0) times.x = -1.0;
        times = min(times, mix(vec2(ZS_HUGE), height / fall, greaterThan(fall, vec2(0))));
    }
    return times;
}

struct ZsMarch {
    float t;    // ZS_HUGE for a miss
    bool inside;
    int parts;  // among which is the one that it met
};

// Sphere tracing (Hart, 1996), with three changes. Every operation in the loop counts, so it divides only once.
//
// A step is as long as the field's trend predicts that the empty balls at its ends will still overlap, and is taken
// back if they do not (Keinert and others, 2014; Balint and Valasek, 2018).
//
// A small value is not enough for a hit, since bounding shapes and near misses have those too. The last steps aim just
// short of the zero that the trend predicts, and a hit is a change of sign, or a value far below the beam's width.
//
// Other steps have a least length, which grows after ZS_PATIENCE of them. So every march ends, and a long one loses
// small details first, never a solid.
ZsMarch zsMarchParts(ZsBeam beam, ZsCourse course) {
    float limit = course.end;
    if (course.start >= limit) return ZsMarch(ZS_HUGE, false, 0);
    float known = course.start, room = 0.0; // the beam is clear up to `known`, where the field is `room`
    float stride = 0.0, factor = zsSafeFactor, pace = zsHasSheets ? 0.2 : ZS_LEAST_STEP, hope = 0.0, d;
    float closeness = zsSafeFactor / zsTypicalFactor * (0.125 + 0.125 * zsRoughness);
    float slow = mix(0.4, 1.0, zsRoughness);
    int patience = int(zsPatience(ZS_PATIENCE));
    bool leaves;
    for (int steps = 0;; steps++) {
        float t = known + stride, width = zsWidthAt(beam, t), close = closeness * width, least = pace * width;
        // A mere bound must never look like the last steps to a surface.
        float coat = zsCoat() * width, enough = least / zsSafeFactor + 3.0 * coat;
        d = zsValueAlong(beam, course.parts, t, enough, 0.0, zsBlindStep()) - coat;
        if (steps == 0) factor = d < 0.0 ? -factor : factor;
        d *= factor;
        bool holds = stride <= max(room + 0.99 * d, least);
        // A beam that sinks slowly is still far from its hit when it first touches.
        float fall = room - d, area = d * stride;
        bool touches = d < min(close, room) && (area < 4.0 * width * fall || d < slow * close);
        bool hits = touches && (d > -close ? holds : stride <= ZS_LEAST_STEP * width);
        leaves = holds && d >= close && t + min(d, zsLongestStep) >= limit;
        if (hits || leaves || known >= limit || steps == 4 * patience) break;

        bool aims = area < least * fall;
        float next = (aims ? 0.94 : hope) * area / (aims ? fall : max(stride + fall, 0.2 * stride + 1e-30));
        if (!aims) next = max(min(max(next, d), zsLongestStep), least);

        holds = holds && d >= 0.0;
        stride = holds ? next : min(max(room, least), 0.6 * stride);
        known = holds ? t : known;
        room = holds ? d : room;
        hope = 1.85;
        if (steps > patience) pace *= 1.06;
    }
    float t = known + stride;
    if (d < room) t += min((d > 0.0 ? 0.9 : 1.0) * stride * d / (room - d), 2.0 * zsWidthAt(beam, t));
    return ZsMarch(t < limit && !leaves ? t : ZS_HUGE, factor < 0.0, course.parts);
}

// The nearest of the planes, the parts in boxes and the endless parts. A beam that is bent, or that leaves one of those
// while it is inside another, must take them all at once.
ZsMarch zsMarch(ZsBeam beam, float limit) {
    float plane = zsMeetPlanes(beam, vec2(0)).x;
    ZsMarch nearest = ZsMarch(plane < limit ? plane : ZS_HUGE, false, ZS_PLANES);
    ZsCourse course = ZsCourse(0, 0.0, 0.0);
    if (beam.start < min(plane, limit)) course = zsPlotBoxes(beam.origin, beam.direction, vec2(0), min(plane, limit));
    bool whole = zsIsBent(beam) || plane < 0.0;
    for (bool endless = zsPartCount > 0 && zsEndlessParts != 0;; endless = false) {
        if (whole) course = ZsCourse(ZS_EVERYTHING, 0.0, limit);
        course.start = max(course.start, beam.start);
        ZsMarch march = zsMarchParts(beam, course);
        if (whole) return march;
        if (march.t < ZS_HUGE) nearest = march;
        whole = march.inside && (zsEndlessParts != 0 || (march.t == ZS_HUGE && plane < limit));
        if (!whole && !endless) return nearest;
        course = ZsCourse(zsEndlessParts, 0.0, min(nearest.t, limit));
    }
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
        vec3 p = zsPointAt(beam, t);
        float d = zsPartsDistance(p, ZS_EVERYTHING, zsFindCell(p, ZS_EVERYTHING));
        if (zsHasFloor) d = min(d, dot(p, zsUp()) - zsFloorHeight);
        if (d < epsilon) break;
        t += d;
    }
    return ZsPlainMarch(min(t, far), steps, t < far);
}

// A plain march that decides the hit runs first. Any other runs where its steps are wanted, so that a scene which reads
// only those of misses does not pay for hits.
ZsPlainMarch zsDecidingMarch(ZsBeam beam) {
    return zsMarchesPlainly() ? zsMarchPlainly(beam) : ZsPlainMarch(0.0, 0, false);
}

ZsPlainMarch zsCountingMarch(ZsBeam beam, ZsPlainMarch deciding) {
    return zsMarchesPlainly() ? deciding : zsMarchPlainly(beam);
}

// The gradient just short of a march's end, pointing to the beam's side, and in w how much further the surface is.
//
// Exactly on a surface the gradient may vanish, and just past a sheet with no inside it points the wrong way. Past the
// crest of a hill it rightly does, so it is never turned round: the remedy for all three is to look further back.
vec4 zsSettle(ZsBeam beam, ZsMarch march) {
    float width = zsWidthAt(beam, march.t), back = width / 32.0, size;
    vec3 velocity = zsVelocityAt(beam, march.t);
    vec4 slope;
    for (int attempt = 0;; attempt++) {
        slope = zsSlopeAt(zsPointAt(beam, march.t - back), march.parts);
        if (march.parts != ZS_PLANES) slope.w -= zsCoat() * width;
        slope *= march.inside ? -1.0 : 1.0;
        size = dot(slope.xyz, slope.xyz);
        if (attempt == 1 || (size > 0.0 && size < ZS_HUGE && (slope.w < 0.0 || dot(slope.xyz, velocity) < 0.0))) break;
        back = width;
    }
    if (!(size > 0.0 && size < ZS_HUGE)) return vec4(-beam.direction / zsTypicalFactor, 0);
    float rest = -slope.w / dot(slope.xyz, velocity) - back;
    return vec4(slope.xyz, abs(rest) < 4.0 * width ? rest : 0.0);
}
