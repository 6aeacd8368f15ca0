// Each fractal follows an orbit from `p` for `iterations` steps: more steps, finer detail. The optional `trap` records
// how near the orbit came to the planes x = 0, y = 0 and z = 0, and in `w` to the origin. Colour by it.
// The Mandelbulb, Julia set and Mandelbox return the customary estimate. Outside, it is a bound in practice but not by
// proof. Inside, only its sign counts.

#include <shapes.glsl>

vec4 zsTrap(vec4 trap, vec3 orbit) { return min(trap, vec4(abs(orbit), length(orbit))); }

vec2 zsComplexProduct(vec2 a, vec2 b) { return a.x * b + a.y * vec2(-b.y, b.x); }
vec2 zsComplexPower(vec2 z, float power) {
    if (power != floor(power)) {
        float angle = power * atan(z.y, z.x);
        return pow(length(z), power) * vec2(cos(angle), sin(angle));
    }
    vec2 product = vec2(1, 0);
    for (int bits = int(power); bits > 1; bits >>= 1) {
        if ((bits & 1) != 0) product = zsComplexProduct(product, z);
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y);
    }
    return zsComplexProduct(product, z);
}

// The distance to the points whose orbits end within `limit`, from the potential log |z| and its slope (Hart, Sandin
// and Kauffman, 1989). An orbit that left early would have been raised to the power `skipped` by the remaining steps.
// The estimate holds only nearby, so the ball of radius `limit`, which contains the set, takes over farther out.
float zsEscapeDistance(vec3 p, float radius, float slope, float limit, float skipped) {
    radius = max(radius, 1e-6);
    float estimate = 0.5 * radius * (log(radius) - log(limit) / skipped) / max(slope, 1e-6);
    return max(length(p) - limit, clamp(estimate, -0.25 * limit, 0.25 * limit));
}

/// White and Nylander's Mandelbulb, with y as its pole. `power` is any number above 1, and whole numbers are faster.
/// The classic has power 8 and fits in a ball of radius 1.11. An estimated bound.
float sdMandelbulb(vec3 p, float power, int iterations, out vec4 trap) {
    float limit = exp2(1.0 / (power - 1.0)), escape = max(exp2(12.0 / power), 1.1 * limit);
    float radius = length(p), slope = 1.0, skipped = pow(power, float(iterations));
    vec3 z = p;
    trap = zsTrap(vec4(1e9), z);
    for (int i = 0; i < iterations && radius < escape; i++) {
        // Multiplying both spherical angles is taking two complex powers.
        float ring = length(z.xz);
        vec2 polar = zsComplexPower(vec2(z.y, ring), power);
        vec2 around = zsComplexPower(ring > 1e-15 ? z.xz / ring : vec2(1, 0), power);
        slope = power * length(polar) / max(radius, 1e-15) * slope + 1.0;
        z = vec3(polar.y * around.x, polar.x, polar.y * around.y) + p;
        radius = length(z);
        skipped *= 1.0 / power;
        trap = zsTrap(trap, z);
    }
    return zsEscapeDistance(p, radius, slope, limit, skipped);
}
float sdMandelbulb(vec3 p, float power, int iterations) { vec4 trap; return sdMandelbulb(p, power, iterations, trap); }

/// The Julia set of the quaternion map z * z + c, cut where the fourth coordinate is 0. The real part is `x`.
/// An estimated bound.
float sdJulia(vec3 p, vec4 c, int iterations, out vec4 trap) {
    vec4 z = vec4(p, 0);
    float radius = length(p), slope = 1.0, skipped = exp2(float(iterations));
    trap = zsTrap(vec4(1e9), p);
    for (int i = 0; i < iterations && radius < 32.0; i++) {
        slope *= 2.0 * radius;
        z = vec4(z.x * z.x - dot(z.yzw, z.yzw), 2.0 * z.x * z.yzw) + c;
        radius = length(z);
        skipped *= 0.5;
        trap = zsTrap(trap, z.xyz);
    }
    return zsEscapeDistance(p, radius, slope, 0.5 + sqrt(0.25 + length(c)), skipped);
}
float sdJulia(vec3 p, vec4 c, int iterations) { vec4 trap; return sdJulia(p, c, iterations, trap); }

/// Menger's sponge, carved from the cube that reaches 1 each way. A bound.
float sdMenger(vec3 p, int iterations, out vec4 trap) {
    float solid = sdBox(p, vec3(1)), size = 1.0;
    trap = vec4(1e9);
    for (int i = 0; i < iterations; i++) {
        // A point is in one of its cube's three tunnels when two of its coordinates are in the middle third.
        vec3 within = abs(opRepeat(p, vec3(2.0 * size)));
        trap = zsTrap(trap, within / size);
        size /= 3.0;
        solid = max(solid, size - zsSort(within).y);
    }
    return solid;
}
float sdMenger(vec3 p, int iterations) { vec4 trap; return sdMenger(p, iterations, trap); }

/// Sierpinski's tetrahedron. It fills `sdTetrahedron(p, 1.0)`, which stands on y = -1/3. Exact outside, a bound inside.
float sdSierpinski(vec3 p, int iterations, out vec4 trap) {
    const vec3 top = vec3(0, 1, 0);
    float size = 1.0;
    trap = zsTrap(vec4(1e9), p);
    for (int i = 0; i < iterations; i++) {
        // Mirror the nearest quarter to the top, and enlarge it to the whole.
        p = 2.0 * opMirror(opMirror(opMirror(p, top - zsFront), top - zsRight), top - zsLeft) - top;
        size *= 0.5;
        trap = zsTrap(trap, p);
    }
    return size * sdTetrahedron(p, 1.0);
}
float sdSierpinski(vec3 p, int iterations) { vec4 trap; return sdSierpinski(p, iterations, trap); }

/// Lowe's Mandelbox. With `scale` below -1 it reaches about 2 each way, and with `scale` above 1 about
/// `2 * (scale + 1) / (scale - 1)`. An estimated bound.
float sdMandelbox(vec3 p, float scale, int iterations, out vec4 trap) {
    float reach = scale < 0.0 ? 2.0 : 2.0 * (scale + 1.0) / (scale - 1.0), slope = 1.0;
    vec3 z = p;
    trap = vec4(1e9);
    for (int i = 0; i < iterations && dot(z, z) < 1e8; i++) {
        z = 2.0 * clamp(z, -1.0, 1.0) - z;
        trap = zsTrap(trap, z);
        float stretch = scale / clamp(dot(z, z), 0.25, 1.0);
        z = stretch * z + p;
        slope = abs(stretch) * slope + 1.0;
    }
    // The box is the better bound from afar. It leaves room for the bulges of a few iterations.
    return max(sdBox(p, vec3(1.1 * reach)), (length(z) - sqrt(3.0) * reach) / slope);
}
float sdMandelbox(vec3 p, float scale, int iterations) { vec4 trap; return sdMandelbox(p, scale, iterations, trap); }

/// One step of kaleidoscopic folding: mirror, turn, then enlarge about a point.
struct Kaleidoscope {
    mat3 planes;  // The columns are the normals of three mirrors through the origin.
    int rounds;   // How many times each step goes through the three mirrors.
    mat3 turn;    // A rotation.
    float scale;  // Above 1.
    vec3 offset;  // The point to enlarge about. The fractal reaches no farther from the origin than this does.
};

/// The kaleidoscope of a tetrahedron, an octahedron or an icosahedron, for an `order` of 3, 4 or 5, which puts a
/// half-size copy at each corner. Change its members from there.
Kaleidoscope kaleidoscope(int order) {
    // The mirrors meet at 1/2, 1/3 and 1/order of a half turn.
    float c = cos(PI / float(order)), s = sqrt(0.75 - c * c);
    mat3 planes = mat3(0, 1, 0, 1, 0, 0, -c, -0.5, s);
    return Kaleidoscope(planes, order == 5 ? 5 : order - 1, mat3(1), 2.0, normalize(vec3(0, s, 0.5)));
}

/// The fractal that a `Kaleidoscope` makes of a ball. A bound.
float sdKaleidoscope(vec3 p, Kaleidoscope fold, int iterations, out vec4 trap) {
    float size = 1.0;
    trap = vec4(1e9);
    for (int i = 0; i < iterations; i++) {
        for (int j = 0; j < fold.rounds; j++)
            p = opMirror(opMirror(opMirror(p, fold.planes[0]), fold.planes[1]), fold.planes[2]);
        p = fold.scale * (fold.turn * p - fold.offset) + fold.offset;
        size /= fold.scale;
        trap = zsTrap(trap, p);
    }
    return size * (length(p) - length(fold.offset));
}
float sdKaleidoscope(vec3 p, Kaleidoscope fold, int iterations) {
    vec4 trap;
    return sdKaleidoscope(p, fold, iterations, trap);
}
