// These functions take the point and return the point at which to evaluate a shape. Their names say what happens to
// the shape: `sdBox(opRotateY(opMove(p, place), angle), size)` is a box that stands at `place`, turned where it
// stands. Angles are in radians, anticlockwise when the axis points at you.

/// Half a turn and a whole turn, in radians.
const float PI = 3.14159265359;
const float TAU = 6.28318530718;

/// Moves a shape by `offset`.
vec3 opMove(vec3 p, vec3 offset) { return p - offset; }

/// Turns a 2D shape about the origin, or a 3D shape about any axis through the origin.
vec2 opRotate(vec2 p, float angle) { return cos(angle) * p + sin(angle) * vec2(p.y, -p.x); }
vec3 opRotate(vec3 p, vec3 axis, float angle) {
    axis = normalize(axis);
    vec3 along = dot(p, axis) * axis;
    return along + cos(angle) * (p - along) + sin(angle) * cross(p, axis);
}

/// Turns a shape about the x, y or z axis.
vec3 opRotateX(vec3 p, float angle) { return vec3(p.x, opRotate(p.yz, angle)); }
vec3 opRotateY(vec3 p, float angle) { return vec3(p.y, opRotate(p.zx, angle)).zxy; }
vec3 opRotateZ(vec3 p, float angle) { return vec3(opRotate(p.xy, angle), p.z); }

/// The matrix that turns a vector about `axis`: `rotation(axis, angle) * v`.
mat3 rotation(vec3 axis, float angle) {
    vec3 unit = normalize(axis), turned = sin(angle) * unit, kept = (1.0 - cos(angle)) * unit;
    vec3 own = kept * unit + cos(angle), plus = kept.yzx * unit.zxy + turned, minus = kept.yzx * unit.zxy - turned;
    return mat3(own.x, plus.z, minus.y, minus.z, own.y, plus.x, plus.y, minus.x, own.z);
}

/// Sets a mirror through the origin. What lies on the side that `normal` points to shows on both sides.
vec3 opMirror(vec3 p, vec3 normal) {
    normal = normalize(normal);
    return p - 2.0 * min(dot(p, normal), 0.0) * normal;
}

/// Cuts a shape at the origin and pulls the halves `reach` apart each way, filling the gap.
vec3 opElongate(vec3 p, vec3 reach) { return p - clamp(p, -reach, reach); }

/// Twists a shape about the y axis, by `rate` radians for each unit of height.
/// At r from the axis, the field can overstate the distance by a factor of up to `1 + abs(rate) * r`.
vec3 opTwist(vec3 p, float rate) { return opRotateY(p, rate * p.y); }

/// Curls the x axis up into a circle of radius `1 / curvature`, keeping lengths along it. 0 leaves it straight.
/// On the inner side of the curve the field overstates the distance.
vec3 opBend(vec3 p, float curvature) {
    vec2 spoke = vec2(curvature * p.x, 1.0 - curvature * p.y);
    float along = curvature == 0.0 ? p.x : atan(spoke.x, spoke.y) / curvature;
    // (1 - length(spoke)) / curvature, rearranged so that a slight bend loses no digits.
    float across = (2.0 * p.y - curvature * dot(p.xy, p.xy)) / (1.0 + length(spoke));
    return vec3(along, across, p.z);
}

/// Repeats a shape without end, `spacing` apart. An axis whose spacing is 0 is not repeated.
/// `cell` numbers the copies, with 0 at the origin. Keep the shape inside its cell; unless it is symmetric and the
/// same in every cell, keep it well inside, since a point sees only its own cell's copy. An [army](armies.md) draws
/// a grid of unlike shapes exactly.
float opRepeat(float p, float spacing, out float cell) {
    float cells = spacing == 0.0 ? 0.5 : p / spacing + 0.5;
    cell = floor(cells);
    return spacing == 0.0 ? p : spacing * (fract(cells) - 0.5);
}
vec3 opRepeat(vec3 p, vec3 spacing, out vec3 cell) {
    return vec3(opRepeat(p.x, spacing.x, cell.x), opRepeat(p.y, spacing.y, cell.y), opRepeat(p.z, spacing.z, cell.z));
}
float opRepeat(float p, float spacing) { float cell; return opRepeat(p, spacing, cell); }
vec3 opRepeat(vec3 p, vec3 spacing) { vec3 cell; return opRepeat(p, spacing, cell); }

/// Repeats a shape `count` times along each axis, centred on the origin. `cell` runs from 0 to `count - 1`.
vec3 opRepeatLimited(vec3 p, vec3 spacing, vec3 count, out vec3 cell) {
    count = mix(count, vec3(1), equal(spacing, vec3(0)));
    cell = clamp(floor(p / mix(spacing, vec3(1), equal(spacing, vec3(0))) + 0.5 * count), vec3(0), count - 1.0);
    return p - spacing * (cell - 0.5 * (count - 1.0));
}
vec3 opRepeatLimited(vec3 p, vec3 spacing, vec3 count) { vec3 cell; return opRepeatLimited(p, spacing, count, cell); }

/// Repeats a shape without end, each copy the mirror image of its neighbours. Any shape joins up without a seam.
vec3 opRepeatMirrored(vec3 p, vec3 spacing, out vec3 cell) {
    opRepeat(p, spacing, cell);
    vec3 zigzag = abs(opRepeat(p + 0.5 * spacing, 2.0 * spacing)) - 0.5 * spacing;
    return mix(zigzag, p, equal(spacing, vec3(0)));
}
vec3 opRepeatMirrored(vec3 p, vec3 spacing) { vec3 cell; return opRepeatMirrored(p, spacing, cell); }

/// Repeats what lies along +x, `count` times about the origin in 2D or the y axis in 3D.
/// `cell` runs anticlockwise from 0 to `count - 1`.
vec2 opRepeatPolar(vec2 p, int count, out float cell) {
    float sector = TAU / float(count), turns = floor(atan(p.y, p.x) / sector + 0.5);
    cell = turns < 0.0 ? turns + float(count) : turns < float(count) ? turns : 0.0;
    return opRotate(p, turns * sector);
}
vec3 opRepeatPolar(vec3 p, int count, out float cell) {
    vec2 q = opRepeatPolar(vec2(p.x, -p.z), count, cell);
    return vec3(q.x, p.y, -q.y);
}
vec2 opRepeatPolar(vec2 p, int count) { float cell; return opRepeatPolar(p, count, cell); }
vec3 opRepeatPolar(vec3 p, int count) { float cell; return opRepeatPolar(p, count, cell); }

/// Spins a 2D shape about the y axis, with the shape's origin `radius` from it: `sdBox(opRevolve(p, 2.0), size)`.
/// An exact shape stays exact if it keeps clear of the axis, or is symmetric about it.
vec2 opRevolve(vec3 p, float radius) { return vec2(length(p.xz) - radius, p.y); }
