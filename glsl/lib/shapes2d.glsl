// Shapes in the plane, to make solids from with `opExtrude` and `opRevolve`.

#include <space.glsl>

// The distance to the quadrant where both coordinates are negative.
float zsCorner(vec2 beyond) { return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0); }

// How far p lies to the right of the line from a to b, and how far past the nearer end. Distances built from these
// two have a clean gradient on the edge itself, where the direction to the nearest point is only rounding noise.
vec2 zsEdge(vec2 p, vec2 a, vec2 b) {
    float span = length(b - a);
    vec2 along = span > 0.0 ? (b - a) / span : vec2(1, 0), q = p - 0.5 * (a + b);
    return vec2(q.x * along.y - q.y * along.x, max(abs(dot(q, along)) - 0.5 * span, 0.0));
}

// A convex polygon's nearest edge is the one whose line the point is farthest outside.
vec2 zsOuterEdge(vec2 a, vec2 b) { return vec2(max(a.x, b.x), a.x > b.x ? a.y : b.y); }
float zsConvex(vec2 edge) { return length(max(edge, 0.0)) + min(edge.x, 0.0); }

/// A disc. Exact.
float sdCircle(vec2 p, float radius) { return length(p) - radius; }

/// A rectangle that reaches `halfSize` each way. Exact.
float sdBox(vec2 p, vec2 halfSize) { return zsCorner(abs(p) - halfSize); }

/// The same rectangle with its corners rounded off. Exact.
float sdRoundBox(vec2 p, vec2 halfSize, float radius) { return sdBox(p, halfSize - radius) - radius; }

/// The line from `a` to `b`, which has no width until `opRound` gives it some. Exact.
float sdSegment(vec2 p, vec2 a, vec2 b) { return length(zsEdge(p, a, b)); }

/// The part of a circle within `halfAngle` of +y, which has no width until `opRound` gives it some. Exact.
float sdArc(vec2 p, float radius, float halfAngle) {
    vec2 fromEnd = opRotate(vec2(abs(p.x), p.y), -halfAngle);
    return fromEnd.x > 0.0 ? length(fromEnd - vec2(0, radius)) : abs(length(p) - radius);
}

/// The part of a disc within `halfAngle` of +y. Exact.
float sdPie(vec2 p, float radius, float halfAngle) {
    vec2 q = opRotate(vec2(abs(p.x), p.y), -halfAngle);  // The cut now runs up the y axis.
    float outside = length(vec2(q.x, q.y - clamp(q.y, 0.0, radius)));
    return q.x > 0.0 ? outside : max(length(p) - radius, q.y > 0.0 ? q.x : -length(p));
}

/// A triangle with its corners in either order. Exact.
float sdTriangle(vec2 p, vec2 a, vec2 b, vec2 c) {
    vec2 flip = vec2(zsEdge(c, a, b).x > 0.0 ? -1.0 : 1.0, 1.0);
    return zsConvex(zsOuterEdge(flip * zsEdge(p, a, b), zsOuterEdge(flip * zsEdge(p, b, c), flip * zsEdge(p, c, a))));
}

/// A trapezoid that stands on the x axis. `bottom` and `top` are half widths, and either may be 0. Exact.
float sdTrapezoid(vec2 p, float bottom, float top, float height) {
    p.x = abs(p.x);
    vec2 caps = zsOuterEdge(vec2(-p.y, max(p.x - bottom, 0.0)), vec2(p.y - height, max(p.x - top, 0.0)));
    return zsConvex(zsOuterEdge(caps, zsEdge(p, vec2(bottom, 0), vec2(top, height))));
}

/// A regular polygon with its corners `radius` from the origin and a flat side at the bottom. Exact.
float sdRegularPolygon(vec2 p, int sides, float radius) {
    vec2 corner = radius * vec2(cos(PI / float(sides)), sin(PI / float(sides)));
    return zsConvex(abs(opRepeatPolar(vec2(-p.y, p.x), sides)) - corner);
}

/// A star with one point straight up. Its points are `outer` from the origin and its notches `inner`. Exact.
float sdStar(vec2 p, int points, float outer, float inner) {
    vec2 notch = inner * vec2(cos(PI / float(points)), sin(PI / float(points)));
    vec2 edge = zsEdge(abs(opRepeatPolar(p.yx, points)), vec2(outer, 0), notch);
    return edge.y == 0.0 ? edge.x : edge.x < 0.0 ? -length(edge) : length(edge);
}
