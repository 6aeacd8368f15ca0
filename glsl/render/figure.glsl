// One figure of an army, in its own space: its distance, its normal, and where a line meets it.

#include "../lib/army.glsl"
#include "../lib/shapes.glsl"
#include "hooks.glsl"

// All of these are compiled in.
uniform bool zsHasArmy, zsHasFigureHook;

// field_exact.c links the scene's functions in place of these.
Figure zsOnCell(Cell cell) { return noFigure(); }
Surface zsOnFigure(vec3 p, Cell cell) { return paint(ZS_HUGE, matte(vec3(0))); }
Material zsOnPattern(Hit hit, Cell cell) { return hit.material; }

// A span is where a line enters a convex solid, and where it leaves. It is empty unless x < y.
const vec2 ZS_NO_SPAN = vec2(ZS_HUGE, -ZS_HUGE);

vec2 zsOverlap(vec2 a, vec2 b) { return vec2(max(a.x, b.x), min(a.y, b.y)); }
vec2 zsHull(vec2 a, vec2 b) { return vec2(min(a.x, b.x), max(a.y, b.y)); }

// Of origin + t * rate, between -reach and reach.
vec2 zsSlabSpan(float origin, float rate, float reach) {
    float inverse = 1.0 / (rate + 1e-20), middle = -origin * inverse;
    return middle + vec2(-reach, reach) * abs(inverse);
}

vec2 zsBoxSpan(Ray ray, vec3 size) {
    vec3 o = ray.origin, d = ray.direction;
    return zsOverlap(zsSlabSpan(o.x, d.x, size.x),
                     zsOverlap(zsSlabSpan(o.y, d.y, size.y), zsSlabSpan(o.z, d.z, size.z)));
}

// By way of the closest approach, which keeps its digits however far off the ray starts.
vec2 zsSphereSpan(Ray ray, float radius) {
    float middle = -dot(ray.origin, ray.direction);
    vec3 nearest = ray.origin + middle * ray.direction;
    float square = radius * radius - dot(nearest, nearest);
    return square > 0.0 ? middle + vec2(-1, 1) * sqrt(square) : ZS_NO_SPAN;
}

// size: as a Figure's.
vec2 zsConeSpan(Ray ray, vec3 size) {
    vec3 o = ray.origin, d = ray.direction;
    float flare = 0.5 * (size.z - size.x) / size.y, radius = 0.5 * (size.x + size.z) + flare * o.y,
          growth = flare * d.y;
    // The line is inside where a t^2 + 2 b t + c < 0.
    float a = dot(d.xz, d.xz) - growth * growth, b = dot(o.xz, d.xz) - radius * growth;
    float c = dot(o.xz, o.xz) - radius * radius;
    if (abs(a) < 1e-12) a = 1e-12;
    float square = b * b - a * c;
    if (square <= 0.0 && a > 0.0) return ZS_NO_SPAN;
    float q = -b - (b < 0.0 ? -1.0 : 1.0) * sqrt(max(square, 1e-30));
    vec2 roots = vec2(min(q / a, c / q), max(q / a, c / q));
    // A line steeper than the side passes through both halves of the double cone.
    if (a < 0.0) roots = growth > 0.0 ? vec2(roots.y, ZS_HUGE) : vec2(-ZS_HUGE, roots.x);
    return zsOverlap(roots, zsSlabSpan(o.y, d.y, size.y));
}

vec2 zsCapsuleSpan(Ray ray, vec3 size) {
    vec3 end = vec3(0, size.y - size.x, 0);
    vec2 ends = zsHull(zsSphereSpan(Ray(ray.origin - end, ray.direction), size.x),
                       zsSphereSpan(Ray(ray.origin + end, ray.direction), size.x));
    vec2 middle = zsConeSpan(ray, vec3(size.x, max(end.y, 1e-20), size.x));
    return middle.x < middle.y ? zsHull(ends, middle) : ends;
}

// For a custom figure, of its box.
vec2 zsFigureSpan(Figure figure, Ray ray) {
    if (figure.shape == ZS_SPHERE) return zsSphereSpan(ray, figure.size.x);
    if (figure.shape == ZS_CAPSULE) return zsCapsuleSpan(ray, figure.size);
    if (figure.shape == ZS_CONE) return zsConeSpan(ray, figure.size);
    return zsBoxSpan(ray, figure.size);
}

bool zsIsCustom(Figure figure) { return zsHasFigureHook && figure.shape == ZS_CUSTOM; }

// For a custom figure, to its box.
float zsConvexDistance(Figure figure, vec3 p) {
    vec3 size = figure.size;
    if (figure.shape == ZS_SPHERE) return sdSphere(p, size.x);
    if (figure.shape == ZS_CAPSULE) return sdCapsule(p, size.x, size.y - size.x);
    if (figure.shape == ZS_CONE) return sdCappedCone(p + vec3(0, size.y, 0), size.x, size.z, 2.0 * size.y);
    return sdBox(p, size);
}

float zsFigureDistance(Figure figure, Cell cell, vec3 p) {
    float d = zsConvexDistance(figure, p);
    return zsIsCustom(figure) ? max(d, zsOnFigure(p, cell).distance) : d;
}

Material zsFigureMaterial(Figure figure, Cell cell, vec3 p) {
    return zsIsCustom(figure) ? zsOnFigure(p, cell).material : figure.material;
}

// Outward, of any length, at a point of the surface. For a custom figure, of its box.
vec3 zsFigureNormal(Figure figure, vec3 p) {
    vec3 size = figure.size, beyond = abs(p) - size;
    if (figure.shape == ZS_SPHERE) return p;
    if (figure.shape == ZS_CAPSULE) return vec3(p.x, p.y - clamp(p.y, size.x - size.y, size.y - size.x), p.z);
    if (figure.shape == ZS_CONE) {
        float flare = 0.5 * (size.z - size.x) / size.y, radius = max(length(p.xz), 1e-15);
        bool onEnd = beyond.y > radius - 0.5 * (size.x + size.z) - flare * p.y;
        return onEnd ? vec3(0, p.y, 0) : vec3(p.x, -flare * radius, p.z);
    }
    return mix(p, vec3(0), lessThan(beyond, vec3(max(beyond.x, max(beyond.y, beyond.z)))));
}

vec3 zsCustomNormal(Figure figure, Cell cell, vec3 p) {
    vec3 seeded = zsSeed(p), beyond = abs(p) - figure.size;
    float d = zsOnFigure(seeded, cell).distance;
    vec3 gradient = zsGradient(d, seeded);
    return d > max(beyond.x, max(beyond.y, beyond.z)) && gradient != vec3(0) ? gradient : zsFigureNormal(figure, p);
}

// Of a ball about its centre that holds it.
float zsFigureRadius(Figure figure) {
    if (figure.shape == ZS_SPHERE || figure.shape == ZS_CAPSULE) return figure.size.y;
    if (figure.shape == ZS_CONE) return length(vec2(max(figure.size.x, figure.size.z), figure.size.y));
    return length(figure.size);
}

// The first point of `span` at which a custom figure's field changes sign, or ZS_HUGE. No step is shorter than a
// quarter of `width`. solid: whether the ray is inside before the span starts.
float zsMarchFigure(Cell cell, Ray ray, vec2 span, float width, bool solid) {
    float t = span.x, side = solid ? -1.0 : 1.0, before = 0.0, stride = 0.0, least = 0.25 * width;
    for (int steps = 0; steps < 256; steps++) {
        float d = side * zsOnFigure(ray.origin + t * ray.direction, cell).distance;
        if (d <= 0.0 && stride <= least) return t + stride * d / max(before - d, 1e-30);
        if (d <= 0.0) {
            // The field overstated the distance.
            t -= 0.5 * stride;
            stride *= 0.5;
            span.y = t + stride;
            continue;
        }
        if (t >= span.y) break;
        if (steps > 48) least *= 1.05;
        before = d;
        stride = min(max(d, least), span.y - t);
        t = min(t + stride, span.y);
    }
    return solid ? span.y : ZS_HUGE;
}

// The first t after `start` at which a ray crosses the surface, or ZS_HUGE.
float zsFigureCrossing(Figure figure, Cell cell, Ray ray, float start, float width) {
    vec2 span = zsFigureSpan(figure, ray);
    if (!(max(span.x, start) < span.y)) return ZS_HUGE;
    if (!zsIsCustom(figure)) return span.x > start ? span.x : span.y;
    bool solid = span.x < start && zsOnFigure(ray.origin + start * ray.direction, cell).distance < 0.0;
    return zsMarchFigure(cell, ray, vec2(max(span.x, start), span.y), min(width, 0.05 * zsFigureRadius(figure)), solid);
}

// About the least of distance / (cone.x + cone.y * t) over a span.
//
// The distance to a convex figure is convex along a line, so the least lies near where the tangents on its two sides
// cross (Kelley, 1960). That is exact at a box's edge.
float zsConvexClearance(Figure figure, Ray ray, vec2 span, vec2 cone) {
    vec3 left = vec3(0), right = vec3(0); // t, distance and derivative
    float t = span.x, least = ZS_HUGE;
    for (int i = 0; i < 6 && least > 0.0; i++) {
        vec3 seeded = zsSeed(vec3(t, 0, 0));
        float d = zsConvexDistance(figure, ray.origin + seeded.x * ray.direction), width = cone.x + cone.y * t;
        vec3 here = vec3(t, d, zsGradient(d, seeded).x);
        least = min(least, here.y / width);
        bool falls = here.z * width < here.y * cone.y;
        if (i < 2 && falls == (i == 1)) break;
        if (falls) left = here;
        else right = here;
        float crossing = (right.y - left.y + left.z * left.x - right.z * right.x) / (left.z - right.z);
        t = i == 0 ? span.y : clamp(crossing, left.x, right.x);
    }
    return least;
}

// This far into the cone, a figure leaves less than a level of the light.
const float ZS_FIGURE_UMBRA = 0.03;

// The same for a custom figure, sampled as sphere tracing would: the t of the least, and its value.
vec2 zsCustomClearance(Figure figure, Cell cell, Ray ray, vec2 span, vec2 cone) {
    span = zsOverlap(span, zsBoxSpan(ray, figure.size + cone.x + cone.y * span.y));
    vec2 least = vec2(0, ZS_HUGE);
    float t = span.x, pace = 0.25;
    for (int steps = 0; t < span.y && least.y > ZS_FIGURE_UMBRA; steps++) {
        vec3 p = ray.origin + t * ray.direction;
        float d = max(sdBox(p, figure.size), zsOnFigure(p, cell).distance), width = cone.x + cone.y * t;
        if (d < least.y * width) least = vec2(t, d / width);
        t += max(max(d - 0.5 * width, 0.5 * d), pace * max(width, 1e-3 * (span.y - span.x)));
        if (steps > 48) pace *= 1.1;
    }
    return least.y > ZS_FIGURE_UMBRA ? least : vec2(least.x, 0);
}
