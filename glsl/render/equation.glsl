// The zero set of a scene's `equation`, as beams and points meet it. Only ratios of its values are ever used.
//
// A trace takes steps that provably pass no root. For a polynomial the proof comes from its Taylor coefficients along
// the beam, and for any other function from interval arithmetic. Where the function only touches zero it has no change
// of sign to find, so the trace also looks around at each dip of its size.

#include "contact.glsl"

// field_exact.c links the scene's function in place of this.
float zsEquation(vec3 p) { return 1.0; }

// Shares of the beam's width: the shortest step, and how near a touching zero must be to be drawn. The latter is half
// a pixel's diagonal, so a lone point always shows.
const float ZS_SHORTEST_STEP = 1.0 / 512.0, ZS_TOUCHING = 0.72;

// After this many steps, the shortest grows.
const int ZS_EQUATION_PATIENCE = 400;

// The function near a point, to first order.
struct ZsTangent {
    float value;
    vec3 normal;    // the gradient's direction
    float flatness; // and one over its length
    float gap;      // value * flatness
};

ZsTangent zsTangentAt(vec3 p) {
    vec3 seeded = zsSeed(p);
    float value = zsEquation(p);
    vec3 gradient = zsGradient(zsEquation(seeded), seeded);
    // Squares of the gradient could overflow or vanish.
    float scale = 1.0 / max(zsLargest(abs(gradient)), 1e-37);
    gradient *= scale;
    float unit = inversesqrt(max(dot(gradient, gradient), 1.0)), flatness = scale * unit;
    return ZsTangent(value, gradient * unit, flatness, value * flatness);
}

// How many of Newton's steps away the zero set is, given the share of the value that one leaves. At a root of order n,
// that is (1 - 1/n)^n, which this inverts to within 3%. No root leaves more than 1/e; poles do.
float zsRootOrder(float left) {
    float spare = 1.0 - 2.7183 * left;
    return spare > 0.0 ? 1.0 + 1.28 * left / spare : ZS_HUGE;
}

// The distance to the zero set from p, where Newton's step has length `gap` and points against `normal`.
float zsZeroDistance(vec3 p, float value, float gap, vec3 normal) {
    return gap == 0.0 ? 0.0 : min(abs(gap) * zsRootOrder(zsEquation(p - gap * normal) / value), ZS_HUGE);
}

// The same for a ray from its dip. At the very bottom the gradient is across the ray, so any other part is an error.
float zsDipDistance(vec3 p, ZsTangent at, vec3 direction) {
    vec3 across = at.normal - dot(at.normal, direction) * direction;
    float stretch = inversesqrt(max(dot(across, across), 1e-6));
    return zsZeroDistance(p, at.value, at.gap * stretch, across * stretch);
}

const vec2 ZS_ANY_SLOPE = vec2(0);

struct ZsStride {
    float value, slope; // the function where the step starts, and its derivative along the ray
    float reach;        // no root is nearer than this
    bool lands;         // and a simple one is there
    bool polynomial;    // so it has no pole, jump or gap in its domain
    vec2 slopes;        // the step assumed that the derivative stays within these, and that there is no jump
};

// terms: see zsSeries(). Over the next `trial`, the function's size is at least that of a parabola, whose bend is the
// lower bound of the higher terms by Horner's rule. The step ends at the parabola's first root, or else at its vertex.
ZsStride zsPolynomialStride(float value, mat4 terms, float trial, float width) {
    float unit = 1.0 / value, slope = terms[0][0] * unit, bend = 0.0;
    for (int i = 14; i > 0; i--) bend = terms[i >> 2][i & 3] * unit + min(bend * trial, 0.0);
    float square = slope * slope - 4.0 * bend, root = sqrt(max(square, 0.0));
    // Of the two forms of a parabola's root, each keeps its digits for one sign of the slope.
    bool falls = slope < 0.0, meets = falls && square > 0.0;
    float reach = (meets ? 2.0 : -0.5 * (slope + root)) / (meets ? root - slope : bend);
    reach = falls || bend < 0.0 ? min(reach, trial) : trial;

    float own = terms[0][1] * unit, span = max(width, 5.0 * reach);
    float curving = abs(own) + (own - bend) + abs(terms[0][2] * unit) * span;
    bool lands = reach < min(trial, 4.0 * width) && curving * span < -0.1 * slope;
    return ZsStride(value, terms[0][0], reach, lands, true, ZS_ANY_SLOPE);
}

// The step is as long as the steepest fall over the next `trial` allows (Galin and others, 2020). Bounds on the value
// itself serve where the function has no slope to speak of: at the edge of its domain, and beyond.
ZsStride zsIntervalStride(Ray ray, float t, float value, float trial, float width) {
    vec3 point = zsSeed(vec3(t, 0, 0));
    float slope = zsGradient(zsEquation(ray.origin + point.x * ray.direction), point).x;
    vec3 range = zsSeed(vec3(zsSpan(t, t + trial), 0, 0));
    float ranging = zsEquation(ray.origin + range.x * ray.direction);
    vec2 values = zsBounds(ranging), slopes = zsBounds(zsGradient(ranging, range).x);
    if (isnan(value))
        return ZsStride(value, 0.0, values.x <= 0.0 && values.y >= 0.0 ? 0.0 : trial, false, false, ZS_ANY_SLOPE);

    vec2 falls = (value < 0.0 ? slopes.yx : slopes) / -value; // the fastest and slowest, as shares of the value
    float lowest = (value < 0.0 ? values.y : values.x) / value;
    float reach = lowest > 0.5 || falls.x * trial < 1.0 ? trial : falls.x > 0.0 ? 1.0 / falls.x : 0.0;
    bool unbroken = abs(values.x - values.y) < ZS_HUGE * abs(value);
    bool lands = unbroken && reach < min(trial, width / 16.0) && falls.y > 0.9 * falls.x && falls.y * trial > 1.0;
    return ZsStride(value, slope, unbroken || lowest > 0.5 ? reach : 0.0, lands, false,
                    lowest > 0.0 ? ZS_ANY_SLOPE : slopes);
}

ZsStride zsStrideAt(Ray ray, float t, float trial, float width) {
    // The value is taken apart from the seed, which must not reach the next step. The compiler merges the two.
    vec3 p = ray.origin + t * ray.direction, seeded = zsSeed(vec3(0));
    float value = zsEquation(p);
    mat4 terms = zsSeries(zsEquation(p + seeded.x * ray.direction), seeded);
    if (terms[3][3] >= 0.0) return zsPolynomialStride(value, terms, trial, width);
    return zsIntervalStride(ray, t, value, trial, width);
}

// Whether a step ended at a value that its bounds cannot explain, or far from what the slopes at its ends suggest.
bool zsJumped(ZsStride step, ZsStride end, float reach, float width) {
    vec2 expected = step.value + reach * step.slopes;
    float slack = 0.01 * (abs(step.value) + width * max(-step.slopes.x, step.slopes.y));
    float surprise = abs(end.value - step.value - 0.5 * reach * (step.slope + end.slope));
    return step.slopes != ZS_ANY_SLOPE && (end.value < expected.x - slack || end.value > expected.y + slack ||
                                           surprise > 0.25 * (abs(step.value) + abs(end.value)) + slack);
}

// At a dip p of a ray, whether a part of the zero set with no thickness is within a pixel.
//
// Moving the ray sideways changes the bottom of its dip as a function of one variable, to which Newton's method
// applies. One step shows the root's order, and a second must then arrive at it.
bool zsTouches(vec3 p, vec3 direction, ZsTangent tangent, float pixel) {
    vec3 along = 0.5 * pixel * direction;
    float level, order = 0.0, bottom = 0.0;
    for (int look = 0; look < 3; look++) {
        // The middle, each side, and the vertex of the parabola through those, in a loop to keep the code small.
        vec3 middle = p - order * tangent.gap * tangent.normal;
        vec4 values = vec4(0);
        float vertex = 0.0;
        for (int i = 0; i < 4; i++) {
            values = vec4(values.yzw, zsEquation(middle + (i < 3 ? float(i - 1) : vertex) * along));
            float bend = values.y + values.w - 2.0 * values.z;
            vertex = bend != 0.0 ? clamp(0.5 * (values.y - values.w) / bend, -16.0, 16.0) : 0.0;
        }
        if (look == 0) {
            if (sign(values.x) != sign(values.z)) return false;
            // On a touching sheet the value and the gradient are both rounding noise, but the dip is deep.
            if (abs(tangent.value) < 0.1 * min(abs(values.x), abs(values.z))) return true;
            level = max(abs(values.x), abs(values.z));
        }
        bottom = abs(values.w) < abs(values.y) ? values.w : values.y;
        if (look < 2) order = look == 0 ? 1.0 : zsRootOrder(bottom / tangent.value);
        if (!(order * abs(tangent.gap) < ZS_TOUCHING * pixel)) return false;
    }
    // The outline of an ordinary solid is as near as a point or a curve, but has the other sign behind it.
    float side = sign(tangent.value);
    return abs(bottom) < 0.05 * level && !(side * zsEquation(p - side * 3.0 * pixel * tangent.normal) < 0.0);
}

struct ZsTrace {
    float t;         // ZS_HUGE for a miss
    bool positive;   // the function's sign just before
    bool touched;    // and it did not change
    bool plain;      // the function is nearly linear for a beam's width around
    float clearance; // the least of distance / (cone.x + cone.y * t) at the dips and the end
};

// width and pixel: the beam's, and the true size of a pixel, as a + b t. The loop has one exit, and few values leave
// it, since on vectors each of them costs a blend at every branch.
ZsTrace zsTraceEquation(Ray ray, float end, vec2 width, vec2 pixel, vec2 cone) {
    const float CROSSED = 1.0, LANDED = 2.0, TOUCHED = 3.0;
    float t = 0.0, trial = 0.5 * zsClip.size, pace = ZS_SHORTEST_STEP, clearance = ZS_HUGE, found, how;
    ZsStride last = ZsStride(0.0, 0.0, 0.0, false, false, ZS_ANY_SLOPE);
    float before = 0.0, trend = 0.0; // there: t, and the derivative of the function's size
    for (int steps = 0;; steps++) {
        float fine = width.x + width.y * t, shortest = max(pace * fine, 4e-7 * t), gone = t - before;
        ZsStride stride = zsStrideAt(ray, t, trial, fine);
        float value = stride.value, now = value < 0.0 ? -stride.slope : stride.slope;
        bool flipped = (value < 0.0 ? -last.value : last.value) < 0.0 && (stride.polynomial || !isnan(value));
        // Roots may lie on either side of a jump, so close in on it.
        bool retreats = !stride.polynomial && gone > 2.0 * shortest && zsJumped(last, stride, gone, fine);
        // The size grows toward a pole, and stays large at a jump.
        bool crossed =
            value == 0.0 || (flipped && (stride.polynomial || abs(last.value) < -trend * (4.0 * gone + fine)));
        float next = t + max(stride.reach, shortest), side = crossed ? last.value : value;
        found = stride.lands && next < end ? t + stride.reach : ZS_HUGE;
        if (crossed) found = flipped ? t - gone * value / (value - last.value) : t;
        how = crossed ? CROSSED : LANDED;

        bool dipped = trend < 0.0 && now >= 0.0 && !flipped && (stride.polynomial || !isnan(value));
        if (!retreats && (dipped || (cone.y > 0.0 && t == end))) {
            float dip = dipped ? mix(before, t, trend / (trend - now)) : t, size = pixel.x + pixel.y * dip;
            vec3 p = ray.origin + dip * ray.direction;
            ZsTangent tangent = zsTangentAt(p);
            clearance =
                min(clearance, zsDipDistance(p, tangent, dipped ? ray.direction : vec3(0)) / (cone.x + cone.y * dip));
            // Most dips are far from zero by both measures.
            bool low = abs(tangent.gap) < size || abs(tangent.value) * gone < size * size * (now - trend);
            if (dipped && low && zsTouches(p, ray.direction, tangent, size)) found = dip, how = TOUCHED;
        }
        how = side < 0.0 ? -how : how;
        // A zero that is only touched stops a polynomial's step too, so the end is visited for its penumbra alone.
        bool ends = !((stride.polynomial && cone.y == 0.0 ? next : t) < end);
        if (!retreats && (found < ZS_HUGE || ends)) break;

        // An infinite bound may hide a pole, so narrow the trial around it before crossing.
        bool moves = stride.polynomial || stride.reach > 0.0 || trial < 2.0 * shortest;
        if (retreats) {
            trial = 0.5 * gone;
            t = before + trial;
        } else {
            before = t;
            last = stride;
            trend = now;
            t = moves ? min(next, end) : t;
            trial = max(max(2.0 * stride.reach, (stride.polynomial ? 0.5 : 0.25) * trial), shortest);
        }
        if (steps > ZS_EQUATION_PATIENCE) pace *= 1.05;
    }
    return ZsTrace(found, how > 0.0, abs(how) == TOUCHED, abs(how) == LANDED, clearance);
}

Material zsSideMaterial(bool positive) {
    vec3 color = positive ? vec3(0.82, 0.42, 0.13) : vec3(0.10, 0.33, 0.52);
    return tagged(phong(color, 0.4, 60.0, 0.0), positive ? POSITIVE_SIDE : NEGATIVE_SIDE);
}

// The nearest contact of a straight beam, before `limit`.
//
// Along some curves of a smooth surface the gradient vanishes, as at the equator of the heart, and its direction is
// noise. There the normal comes from another trace, a pixel or so to one side.
ZsContact zsEquationContact(ZsBeam beam, float limit) {
    vec2 span = zsOverlap(zsClipSpan(Ray(beam.origin, beam.direction)), vec2(0, limit));
    if (!(span.x < span.y)) return zsNoContact();
    vec3 origin = beam.origin + span.x * beam.direction, direction = beam.direction, normal = -direction;
    vec2 width = vec2(zsWidthAt(beam, span.x), beam.spread);
    float end = span.y - span.x, t = ZS_HUGE, side = 1.0;
    for (int attempt = 0;; attempt++) {
        ZsTrace trace =
            zsTraceEquation(Ray(origin, direction), end, width, width * (zsRows() / iResolution.y), vec2(1, 0));
        if (attempt == 0) t = span.x + trace.t, side = trace.positive ? 1.0 : -1.0;
        if (trace.t == ZS_HUGE) break;

        vec3 p = origin + trace.t * direction;
        float fine = zsWidthAt(beam, t);
        ZsTangent at = zsTangentAt(p);
        bool sound = trace.plain;
        if (!sound) {
            // Seen from a pixel away, a curve is shaded like a wire.
            ZsTangent near = zsTangentAt(p - (trace.touched ? 0.6 * zsFootprintAt(beam, t) : fine / 128.0) * direction);
            sound = !trace.touched && abs(at.flatness - near.flatness) < 0.3 * near.flatness;
            if (!sound) at = near;
        }
        if ((sound || attempt == 0) && dot(at.normal, at.normal) > 0.5) normal = at.normal;
        if (sound || (trace.touched && attempt == 0) || attempt == 2) break;

        vec3 aside = cross(direction, vec3(0.48, 0.6, 0.64));
        origin = p + fine * (1.5 * (attempt == 0 ? aside : cross(direction, aside)) - 6.0 * direction);
        width = vec2(fine, 0);
        end = 16.0 * fine;
    }
    return zsContactAt(t, faceforward(normal, direction, normal), false, zsSideMaterial(side > 0.0));
}

// See zsVisibility().
vec3 zsEquationVisibility(ZsBeam beam, float limit, float softness) {
    vec2 span = zsOverlap(zsClipSpan(Ray(beam.origin, beam.direction)), vec2(0, limit)), width = vec2(beam.width, 0);
    if (!(span.x < span.y)) return vec3(1);
    Ray ray = Ray(beam.origin + span.x * beam.direction, beam.direction);
    ZsTrace trace = zsTraceEquation(ray, span.y - span.x, width, 0.25 * width, softness * vec2(span.x, 1));
    if (trace.t < ZS_HUGE || softness == 0.0) return vec3(trace.t == ZS_HUGE);
    // A penumbra must fade toward the outline of the clipping shape, or that would show.
    float middle = 0.5 * (span.x + span.y), depth = -zsClipDistance(beam.origin + middle * beam.direction);
    float fade = span.x > 0.0 ? max(1.0 - depth / min(softness * middle, 0.2 * zsClip.size), 0.0) : 0.0;
    return vec3(smoothstep(0.0, 1.0, trace.clearance + fade * fade));
}

float zsEquationNearness(vec3 p) {
    ZsTangent at = zsTangentAt(p);
    return max(zsZeroDistance(p, at.value, at.gap, at.normal), zsClipDistance(p));
}
