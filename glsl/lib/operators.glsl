// These functions combine and alter shapes. They take plain distances, or `Surface`s, whose materials they carry along.
// A union of exact shapes is exact outside. Every other combination gives a bound.

#include <material.glsl>
#include <shapes.glsl>

// What a blend takes off the smaller of two distances: a parabola that meets each of them with no crease.
float zsBulge(float a, float b, float radius) {
    float overlap = max(radius - abs(a - b), 0.0);
    return overlap * overlap * (0.25 / max(radius, 1e-30));
}

// The share of the second material, which grows as its shape gets the `lead`.
float zsShare(float lead, float radius) { return radius > 0.0 ? smoothstep(-radius, radius, lead) : float(lead > 0.0); }

// The surface left by a cut. Its glow comes from what is left, and not from the tool.
Surface zsCut(Surface a, Surface b, float d, float share) {
    a.material = mixMaterial(a.material, b.material, share);
    return reshape(a, d);
}

/// Both shapes.
float opUnion(float a, float b) { return min(a, b); }
Surface opUnion(Surface a, Surface b) {
    return joinSurfaces(a, b, min(a.distance, b.distance), float(b.distance < a.distance));
}

/// What the shapes have in common. Each face keeps its shape's material; if `b` has none, all of them take `a`'s.
float opIntersection(float a, float b) { return max(a, b); }
Surface opIntersection(Surface a, float b) { return reshape(a, max(a.distance, b)); }
Surface opIntersection(Surface a, Surface b) {
    return zsCut(a, b, max(a.distance, b.distance), float(b.distance > a.distance));
}

/// `a` with `b` cut out of it. The cut takes the material of `b`, if it has one.
float opDifference(float a, float b) { return max(a, -b); }
Surface opDifference(Surface a, float b) { return opIntersection(a, -b); }
Surface opDifference(Surface a, Surface b) {
    b.distance = -b.distance;
    return opIntersection(a, b);
}

/// Both shapes, melted together where their distances differ by less than `radius`. The materials blend there too.
/// It fills a crease by a quarter of `radius`. A `radius` of 0 gives a plain union.
float opSmoothUnion(float a, float b, float radius) { return min(a, b) - zsBulge(a, b, radius); }
Surface opSmoothUnion(Surface a, Surface b, float radius) {
    return joinSurfaces(a, b, opSmoothUnion(a.distance, b.distance, radius), zsShare(a.distance - b.distance, radius));
}

/// An intersection with its edges softened likewise.
float opSmoothIntersection(float a, float b, float radius) { return -opSmoothUnion(-a, -b, radius); }
Surface opSmoothIntersection(Surface a, float b, float radius) {
    return reshape(a, opSmoothIntersection(a.distance, b, radius));
}
Surface opSmoothIntersection(Surface a, Surface b, float radius) {
    return zsCut(a, b, opSmoothIntersection(a.distance, b.distance, radius), zsShare(b.distance - a.distance, radius));
}

/// A difference with its edges softened likewise.
float opSmoothDifference(float a, float b, float radius) { return opSmoothIntersection(a, -b, radius); }
Surface opSmoothDifference(Surface a, float b, float radius) { return opSmoothIntersection(a, -b, radius); }
Surface opSmoothDifference(Surface a, Surface b, float radius) {
    b.distance = -b.distance;
    return opSmoothIntersection(a, b, radius);
}

/// Both shapes, with a flat bevel in the crease that reaches `size` along each. The materials blend across it.
float opChamferUnion(float a, float b, float size) { return min(min(a, b), 0.5 * (a + b - size)); }
Surface opChamferUnion(Surface a, Surface b, float size) {
    return joinSurfaces(a, b, opChamferUnion(a.distance, b.distance, size), zsShare(a.distance - b.distance, size));
}

/// An intersection with its edges bevelled likewise.
float opChamferIntersection(float a, float b, float size) { return max(max(a, b), 0.5 * (a + b + size)); }
Surface opChamferIntersection(Surface a, float b, float size) {
    return reshape(a, opChamferIntersection(a.distance, b, size));
}
Surface opChamferIntersection(Surface a, Surface b, float size) {
    return zsCut(a, b, opChamferIntersection(a.distance, b.distance, size), zsShare(b.distance - a.distance, size));
}

/// A difference with its edges bevelled likewise.
float opChamferDifference(float a, float b, float size) { return opChamferIntersection(a, -b, size); }
Surface opChamferDifference(Surface a, float b, float size) { return opChamferIntersection(a, -b, size); }
Surface opChamferDifference(Surface a, Surface b, float size) {
    b.distance = -b.distance;
    return opChamferIntersection(a, b, size);
}

/// Turns `a` into `b`, material and all, as `t` goes from 0 to 1.
float opMorph(float a, float b, float t) { return mix(a, b, t); }
Surface opMorph(Surface a, Surface b, float t) { return zsCut(a, b, mix(a.distance, b.distance, t), t); }

/// Grows a shape by `radius` all round, which rounds its edges.
float opRound(float shape, float radius) { return shape - radius; }
Surface opRound(Surface shape, float radius) { return reshape(shape, shape.distance - radius); }

/// Makes a shell that reaches `reach` to both sides of a shape's surface. Apply it again for more layers.
float opOnion(float shape, float reach) { return abs(shape) - reach; }
Surface opOnion(Surface shape, float reach) { return reshape(shape, opOnion(shape.distance, reach)); }

/// Empties a shape, leaving its outside as it was and a wall `thickness` thick.
float opHollow(float shape, float thickness) { return opDifference(shape, shape + thickness); }
Surface opHollow(Surface shape, float thickness) { return reshape(shape, opHollow(shape.distance, thickness)); }

/// Enlarges a shape by `factor`. Divide the point by the same: `opScale(sdMenger(p / 3.0, 4), 3.0)`.
float opScale(float shape, float factor) { return shape * factor; }
Surface opScale(Surface shape, float factor) { return reshape(shape, shape.distance * factor); }

/// Draws a 2D shape out to `halfDepth` each way along a third coordinate: `opExtrude(sdCircle(p.xy, 1.0), p.z, 0.2)`.
/// An exact shape stays exact.
float opExtrude(float shape, float along, float halfDepth) { return zsCorner(vec2(shape, abs(along) - halfDepth)); }
Surface opExtrude(Surface shape, float along, float halfDepth) {
    return reshape(shape, opExtrude(shape.distance, along, halfDepth));
}

/// Raises a surface by `height`, which may vary from place to place: `opDisplace(shape, 0.1 * fbm(p, 4))`.
/// Where the height changes quickly, the field overstates the distance.
float opDisplace(float shape, float height) { return shape - height; }
Surface opDisplace(Surface shape, float height) { return reshape(shape, shape.distance - height); }

/// Raises a surface by `height * sin(a x) sin(b y) sin(c z)`, where a, b and c are the `frequency`. A bound.
float opRipple(float shape, vec3 p, vec3 frequency, float height) {
    vec3 wave = sin(frequency * p);
    float steepest = 1.0 + abs(height) * zsSort(abs(frequency)).z;
    // Dividing by the slope makes a bound. Farther off, the distance to the highest possible crest is a better one.
    return clamp((shape - height * wave.x * wave.y * wave.z) / steepest, shape - abs(height), shape + abs(height));
}
Surface opRipple(Surface shape, vec3 p, vec3 frequency, float height) {
    return reshape(shape, opRipple(shape.distance, p, frequency, height));
}
