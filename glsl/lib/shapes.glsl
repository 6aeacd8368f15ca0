// Each shape returns the distance from `p` to its surface, negative inside. An exact shape returns the true distance.
// A bound never returns more, so it renders just as well, but `opRound` and blends come out less even on it.
// Shapes are centred on the origin with y as their axis, unless they say otherwise.

#include <shapes2d.glsl>

// The distance to the octant where all coordinates are negative.
float zsCorner(vec3 beyond) { return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0); }

// The components, least first.
vec3 zsSort(vec3 v) {
    float low = min(v.x, v.y), high = max(v.x, v.y);
    return vec3(min(low, v.z), max(low, min(high, v.z)), max(high, v.z));
}

/// A ball. Exact.
float sdSphere(vec3 p, float radius) { return length(p) - radius; }

/// Everything behind a plane that faces along `normal` and lies `depth` behind the origin. Exact.
float sdPlane(vec3 p, vec3 normal, float depth) { return dot(p, normalize(normal)) + depth; }

/// A box that reaches `halfSize` each way. Exact.
float sdBox(vec3 p, vec3 halfSize) { return zsCorner(abs(p) - halfSize); }

/// The same box with its edges rounded off. Exact.
float sdRoundBox(vec3 p, vec3 halfSize, float radius) { return sdBox(p, halfSize - radius) - radius; }

/// The twelve edges of a box, as square bars that lie inside it. Exact outside, a bound inside.
float sdBoxFrame(vec3 p, vec3 halfSize, float thickness) {
    // The nearest bar runs along the axis on which the point is deepest in the box.
    vec3 beyond = zsSort(abs(p) - halfSize);
    return zsCorner(vec3(beyond.x, abs(beyond.yz + 0.5 * thickness) - 0.5 * thickness));
}

/// A ring around the y axis. Exact.
/// `major`: from the axis to the middle of the tube. `minor`: the tube's radius, which may be the greater.
float sdTorus(vec3 p, float major, float minor) {
    vec2 q = opRevolve(p, major);
    if (minor > major) {
        // The hole has closed to a dimple, which is the nearest point for all that lies under it.
        vec2 dimple = vec2(-major, sqrt(minor * minor - major * major));
        if (q.x * dimple.y < abs(q.y) * dimple.x) return -length(vec2(q.x, abs(q.y)) - dimple);
    }
    return length(q) - minor;
}

/// The part of a torus within `halfAngle` of +z, with round ends. Exact outside, a bound where it overlaps itself.
float sdCappedTorus(vec3 p, float major, float minor, float halfAngle) {
    return length(vec2(sdArc(p.xz, major, halfAngle), p.y)) - minor;
}

/// A link of a chain, facing z: a torus with straight sides that reach `halfLength` up and down.
/// Exact outside, a bound where it overlaps itself.
float sdLink(vec3 p, float halfLength, float major, float minor) {
    return length(opRevolve(opElongate(p, vec3(0, halfLength, 0)).xzy, major)) - minor;
}

/// Everything within `radius` of a line: from `a` to `b`, or along y from `-halfHeight` to `halfHeight`. Exact.
float sdCapsule(vec3 p, vec3 a, vec3 b, float radius) {
    vec3 line = b - a;
    return distance(p, a + line * clamp(dot(p - a, line / max(dot(line, line), 1e-30)), 0.0, 1.0)) - radius;
}
float sdCapsule(vec3 p, float radius, float halfHeight) {
    return length(vec3(p.xz, max(abs(p.y) - halfHeight, 0.0))) - radius;
}

/// A cylinder: endless, or with flat ends at `-halfHeight` and `halfHeight`, or from `a` to `b`. Exact.
float sdCylinder(vec3 p, float radius) { return length(p.xz) - radius; }
float sdCylinder(vec3 p, float radius, float halfHeight) { return sdBox(opRevolve(p, 0.0), vec2(radius, halfHeight)); }
float sdCylinder(vec3 p, vec3 a, vec3 b, float radius) {
    float span = distance(a, b);
    vec3 axis = span > 0.0 ? (b - a) / span : vec3(0, 1, 0), q = p - 0.5 * (a + b);
    return sdBox(vec2(length(cross(q, axis)), dot(q, axis)), vec2(radius, 0.5 * span));
}

/// A cone that stands on y = 0. Exact.
float sdCone(vec3 p, float radius, float height) { return sdTrapezoid(opRevolve(p, 0.0), radius, 0.0, height); }

/// A cone with its tip cut off, standing on y = 0. `bottom` and `top` are radii. Exact.
float sdCappedCone(vec3 p, float bottom, float top, float height) {
    return sdTrapezoid(opRevolve(p, 0.0), bottom, top, height);
}

/// A ball with its own radius on each axis. A bound, which becomes exact toward the surface.
float sdEllipsoid(vec3 p, vec3 radii) {
    vec3 sorted = zsSort(radii);
    float level = length(p / radii), slope = length(p / (radii * radii)), room = 1.0 - level * level;
    // Outside: the distance to the tangent plane where the line to the centre meets the surface.
    if (level > 1.0) return (level - 1.0) * clamp(level / slope, sorted.x, sorted.z);
    // Inside: a step t raises level^2 by at most 2 slope t + (t / least radius)^2. Solve for the t that uses the room.
    return -room / (slope + sqrt(slope * slope + room / (sorted.x * sorted.x)));
}

/// A regular octahedron with its corners on the axes, `radius` from the origin. Exact.
float sdOctahedron(vec3 p, float radius) {
    // By symmetry one face, one of its edges and one end of that edge will do. Measure past each, at right angles.
    vec3 q = zsSort(abs(p));
    float excess = q.x + q.y + q.z - radius;
    vec3 beyond = vec3(excess, q.y + q.z - 2.0 * q.x - radius, q.z - q.y - radius) * inversesqrt(vec3(3, 6, 2));
    return length(max(beyond, 0.0)) + min(beyond.x, 0.0);
}

// The corners of the tetrahedron of radius 1, apart from the one straight up.
const vec3 zsFront = vec3(0, -1, sqrt(8.0)) / 3.0;
const vec3 zsRight = vec3(sqrt(6.0), -1, -sqrt(2.0)) / 3.0;
const vec3 zsLeft = vec3(-sqrt(6.0), -1, -sqrt(2.0)) / 3.0;

/// A regular tetrahedron with its corners `radius` from the origin: one straight up, and one toward +z. Exact.
float sdTetrahedron(vec3 p, float radius) {
    // As for the octahedron. Sorting the heights over the four faces finds the face, edge and end.
    vec3 sides = zsSort(-vec3(dot(p, zsFront), dot(p, zsRight), dot(p, zsLeft)));
    vec4 h = vec4(min(sides.x, -p.y), clamp(vec2(-p.y), sides.xy, sides.yz), max(sides.z, -p.y));
    vec3 beyond = vec3(h.w, (3.0 * h.z + h.w) / sqrt(8.0), (h.y - h.x) * sqrt(0.375));
    beyond -= radius * vec3(1, sqrt(2.0), sqrt(6.0)) / 3.0;
    return length(max(beyond, 0.0)) + min(beyond.x, 0.0);
}

/// A pyramid that stands on y = 0, on a square that reaches `halfBase` each way. Exact.
float sdPyramid(vec3 p, float halfBase, float height) {
    vec2 ground = vec2(max(abs(p.x), abs(p.z)), min(abs(p.x), abs(p.z)));
    float slant = length(vec2(halfBase, height));
    vec2 up = vec2(-halfBase, height) / slant, q = vec2(ground.x - halfBase, p.y);
    float above = q.x * up.y - q.y * up.x;
    float beside = max(sdTrapezoid(vec2(ground.y, dot(q, up)), halfBase, 0.0, slant), 0.0);
    float outside = min(length(vec2(above, beside)), length(vec3(max(ground - halfBase, 0.0), p.y)));
    float planes = max(above, -p.y);
    return planes > 0.0 ? max(planes, outside) : planes;
}

/// An upright prism on a regular polygon, with its edges `radius` from the axis and a flat side toward +z. Exact.
float sdPrism(vec3 p, int sides, float radius, float halfHeight) {
    return zsCorner(vec2(sdRegularPolygon(vec2(p.x, -p.z), sides, radius), abs(p.y) - halfHeight));
}

/// A slice of cake: the part of a cylinder within `halfAngle` of +z. Exact.
float sdWedge(vec3 p, float radius, float halfHeight, float halfAngle) {
    return zsCorner(vec2(sdPie(p.xz, radius, halfAngle), abs(p.y) - halfHeight));
}

/// A doorstop: the half of a box under the diagonal that rises toward +x. Exact.
float sdRamp(vec3 p, vec3 halfSize) {
    float side = sdTriangle(p.xy, -halfSize.xy, vec2(halfSize.x, -halfSize.y), halfSize.xy);
    return zsCorner(vec2(side, abs(p.z) - halfSize.z));
}

/// Schoen's gyroid, in its usual approximation by sines: an endless wall between two interlocking mazes, which
/// repeats every `period` and is at least `thickness` thick. A bound.
float sdGyroid(vec3 p, float period, float thickness) {
    vec3 phase = p * (TAU / period);
    // The sum is steepest at the origin, where its gradient is (1, 1, 1).
    return abs(dot(sin(phase), cos(phase.yzx))) * (period / (TAU * sqrt(3.0))) - 0.5 * thickness;
}
