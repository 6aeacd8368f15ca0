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
    vec3 normal;     // the gradient's direction
    float steepness; // and length
    float gap;       // value / steepness
};

ZsTangent zsTangentAt(vec3 p) {
    vec3 seeded = zsSeed(p);
    float value = zsEquation(p);
    vec3 gradient = zsGradient(zsEquation(seeded), seeded);
    // Squares of the gradient could overflow or vanish.
    float scale = max(zsLargest(abs(gradient)), 1e-37), size = max(length(gradient / scale), 1.0);
    return ZsTangent(value, gradient / (scale * size), scale * size, value / (scale * size));
}

// The distance to the zero set, given the first of Newton's steps to it. At a root of order n each step goes 1/n of the
// way, so two give the sum of all (Aitken, 1926). Near a pole they grow, and there is no root.
float zsZeroDistance(vec3 p, ZsTangent first) {
    float share = zsTangentAt(p - first.gap * first.normal).gap / first.gap;
    return first.gap == 0.0 ? 0.0 : share < 1.0 ? abs(first.gap) / (1.0 - max(share, 0.0)) : ZS_HUGE;
}

const vec2 ZS_ANY_SLOPE = vec2(0);

struct ZsStride {
    float value, slope; // the function where the step starts, and its derivative along the ray
    float reach;        // no root is nearer than this
    bool lands;         // and a simple one is there
    vec2 slopes;        // the step assumed that the derivative stays within these, and that there is no jump
};

// terms: see zsSeries(). Over the next `trial`, the function's size is at least that of a parabola, whose bend is the
// lower bound of the higher terms by Horner's rule. The step ends at the parabola's first root, or else at its vertex.
ZsStride zsPolynomialStride(float value, mat4 terms, float trial, float width) {
    mat4 c = terms * (1.0 / value);
    float bend = 0.0, slope = c[0][0];
    for (int i = 14; i > 0; i--) bend = c[i >> 2][i & 3] + min(bend * trial, 0.0);
    float square = slope * slope - 4.0 * bend, root = sqrt(max(square, 0.0));
    float reach = slope < 0.0 ? (square > 0.0 ? 2.0 / (root - slope) : -0.5 * slope / bend)
                              : (bend < 0.0 ? -0.5 * (slope + root) / bend : trial);
    bool lands = reach < min(trial, width) && abs(bend) * width < -0.1 * slope;
    return ZsStride(value, terms[0][0], min(reach, trial), lands, ZS_ANY_SLOPE);
}

// The step is as long as the steepest fall over the next `trial` allows (Galin and others, 2020). Bounds on the value
// itself serve where the function has no slope to speak of: at the edge of its domain, and beyond.
ZsStride zsIntervalStride(Ray ray, float t, float value, float trial, float width) {
    vec3 point = zsSeed(vec3(t, 0, 0));
    float slope = zsGradient(zsEquation(ray.origin + point.x * ray.direction), point).x;
    vec3 range = zsSeed(vec3(zsSpan(t, t + trial), 0, 0));
    float ranging = zsEquation(ray.origin + range.x * ray.direction);
    vec2 values = zsBounds(ranging), slopes = zsBounds(zsGradient(ranging, range).x);
    if (isnan(value)) return ZsStride(value, 0.0, values.x <= 0.0 && values.y >= 0.0 ? 0.0 : trial, false, ZS_ANY_SLOPE);

    vec2 falls = (value < 0.0 ? slopes.yx : slopes) / -value; // the fastest and slowest, as shares of the value
    float lowest = (value < 0.0 ? values.y : values.x) / value;
    float reach = lowest > 0.5 || falls.x * trial < 1.0 ? trial : falls.x > 0.0 ? 1.0 / falls.x : 0.0;
    bool unbroken = abs(values.x - values.y) < ZS_HUGE * abs(value);
    bool lands = unbroken && reach < min(trial, width / 16.0) && falls.y > 0.9 * falls.x && falls.y * trial > 1.0;
    return ZsStride(value, slope, unbroken || lowest > 0.5 ? reach : 0.0, lands, lowest > 0.0 ? ZS_ANY_SLOPE : slopes);
}

ZsStride zsStrideAt(Ray ray, float t, float trial, float width) {
    // The value is taken apart from the seed, which must not reach the next step. The compiler merges the two.
    vec3 p = ray.origin + t * ray.direction, seeded = zsSeed(vec3(0));
    float value = zsEquation(p);
    mat4 terms = zsSeries(zsEquation(p + seeded.x * ray.direction), seeded);
    if (terms[3][3] >= 0.0) return zsPolynomialStride(value, terms, trial, width);
    return zsIntervalStride(ray, t, value, trial, width);
}

// Whether a step ended at a value that its bounds cannot explain.
bool zsJumped(ZsStride step, float value, float reach, float width) {
    vec2 expected = step.value + reach * step.slopes;
    float slack = 0.01 * (abs(step.value) + width * max(-step.slopes.x, step.slopes.y));
    return step.slopes != ZS_ANY_SLOPE && (value < expected.x - slack || value > expected.y + slack);
}

// At a dip p of a ray, whether a part of the zero set with no thickness is within a pixel.
bool zsTouches(vec3 p, vec3 direction, ZsTangent tangent, float pixel) {
    vec2 walls = vec2(zsEquation(p - 0.5 * pixel * direction), zsEquation(p + 0.5 * pixel * direction));
    if (sign(walls.x) != sign(walls.y)) return false;
    // On a touching sheet the value and the gradient are both rounding noise, but the dip is deep.
    if (abs(tangent.value) < 0.1 * min(abs(walls.x), abs(walls.y))) return true;
    // The outline of an ordinary solid is as near as a point or a curve, but has the other sign behind it.
    float side = sign(tangent.value);
    return abs(tangent.gap) < ZS_TOUCHING * pixel && zsZeroDistance(p, tangent) < ZS_TOUCHING * pixel &&
           !(side * zsEquation(p - side * 3.0 * pixel * tangent.normal) < 0.0);
}

struct ZsTrace {
    float t;         // ZS_HUGE for a miss
    bool positive;   // the function's sign just before
    bool touched;    // and it did not change
    float clearance; // the least of distance / (cone.x + cone.y * t) at the dips and the end
};

// width and pixel: the beam's, and the true size of a pixel, as a + b t.
ZsTrace zsTraceEquation(Ray ray, float end, vec2 width, vec2 pixel, vec2 cone) {
    ZsTrace trace = ZsTrace(ZS_HUGE, true, false, ZS_HUGE);
    float t = 0.0, trial = 0.25 * zsClip.size, pace = ZS_SHORTEST_STEP;
    ZsStride last = ZsStride(0.0, 0.0, 0.0, false, ZS_ANY_SLOPE);
    float before = 0.0, trend = 0.0; // there: t, and the derivative of the function's size
    for (int steps = 0;; steps++) {
        float fine = width.x + width.y * t, shortest = max(pace * fine, 4e-7 * t);
        ZsStride stride = zsStrideAt(ray, t, trial, fine);
        float now = stride.value < 0.0 ? -stride.slope : stride.slope;
        bool flipped = (stride.value < 0.0 && last.value > 0.0) || (stride.value > 0.0 && last.value < 0.0);
        if (t - before > 2.0 * shortest && zsJumped(last, stride.value, t - before, fine)) {
            // Roots may lie on either side of the jump, so close in on it.
            trial = 0.5 * (t - before);
            t = before + trial;
            continue;
        }
        // The size grows toward a pole, and stays large at a jump.
        if (stride.value == 0.0 || (flipped && abs(last.value) < -trend * (4.0 * (t - before) + fine))) {
            trace.t = flipped ? mix(t, before, stride.value / (stride.value - last.value)) : t;
            break;
        }
        trace.positive = stride.value > 0.0;
        if (stride.lands && t + stride.reach < end) {
            trace.t = t + stride.reach;
            break;
        }

        bool dipped = !flipped && trend < 0.0 && now >= 0.0 && !isnan(stride.value);
        if (dipped || (t == end && cone.y > 0.0)) {
            float dip = dipped ? mix(before, t, trend / (trend - now)) : t, size = pixel.x + pixel.y * dip;
            vec3 p = ray.origin + dip * ray.direction;
            ZsTangent tangent = zsTangentAt(p);
            trace.clearance = min(trace.clearance, abs(tangent.gap) / (cone.x + cone.y * dip));
            // Most dips are far from zero by both measures.
            bool low = abs(tangent.gap) < size || abs(tangent.value) * (t - before) < size * size * (now - trend);
            if (dipped && low && zsTouches(p, ray.direction, tangent, size)) {
                trace = ZsTrace(dip, zsEquation(p - size * ray.direction) > 0.0, true, 0.0);
                break;
            }
        }
        if (!(t < end)) break;

        before = t;
        last = stride;
        trend = now;
        // An infinite bound may hide a pole, so narrow the trial around it before crossing.
        if (stride.reach > 0.0 || trial < 2.0 * shortest) t = min(t + max(stride.reach, shortest), end);
        trial = max(max(2.0 * stride.reach, 0.25 * trial), shortest);
        if (steps > ZS_EQUATION_PATIENCE) pace *= 1.05;
    }
    return trace;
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
    ZsContact contact = zsNoContact();
    Ray ray = Ray(beam.origin + span.x * beam.direction, beam.direction);
    vec2 width = vec2(zsWidthAt(beam, span.x), beam.spread), pixel = width * (zsRows() / iResolution.y);
    float end = span.y - span.x;
    vec3 aside = cross(ray.direction, vec3(0.48, 0.6, 0.64));
    for (int attempt = 0; end > 0.0; attempt++) {
        ZsTrace trace = zsTraceEquation(ray, end, width, pixel, vec2(1, 0));
        if (trace.t == ZS_HUGE) break;
        if (attempt == 0) contact = zsContactAt(span.x + trace.t, -beam.direction, false, zsSideMaterial(trace.positive));

        // Seen from a pixel away, a curve is shaded like a wire.
        float fine = zsWidthAt(beam, contact.t), back = trace.touched ? 0.6 * zsFootprintAt(beam, contact.t) : fine / 16.0;
        vec3 p = ray.origin + trace.t * ray.direction;
        ZsTangent at = zsTangentAt(p), near = zsTangentAt(p - back * ray.direction);
        bool sound = !trace.touched && abs(at.steepness - near.steepness) < 0.5 * at.steepness;
        vec3 normal = sound ? at.normal : near.normal;
        if ((sound || attempt == 0) && dot(normal, normal) > 0.5) contact.normal = faceforward(normal, ray.direction, normal);
        if (sound || (trace.touched && attempt == 0) || attempt == 2) break;

        ray.origin = p + fine * (1.5 * aside - 6.0 * ray.direction);
        aside = cross(ray.direction, aside);
        width = pixel = vec2(fine, 0);
        end = 16.0 * fine;
    }
    return contact;
}

// See zsVisibility().
vec3 zsEquationVisibility(ZsBeam beam, float limit, float softness) {
    vec2 span = zsOverlap(zsClipSpan(Ray(beam.origin, beam.direction)), vec2(0, limit)), width = vec2(beam.width, 0);
    if (!(span.x < span.y)) return vec3(1);
    Ray ray = Ray(beam.origin + span.x * beam.direction, beam.direction);
    ZsTrace trace = zsTraceEquation(ray, span.y - span.x, width, 0.25 * width, softness * vec2(span.x, 1));
    return vec3(trace.t < ZS_HUGE ? 0.0 : softness > 0.0 ? smoothstep(0.0, 1.0, trace.clearance) : 1.0);
}

float zsEquationNearness(vec3 p) { return max(zsZeroDistance(p, zsTangentAt(p)), zsClipDistance(p)); }
