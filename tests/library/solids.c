/* The solids, by their defining inequalities. */
#include "solids.h"

#include <complex.h>
#include <math.h>

static double norm(double x, double y, double z) { return sqrt(x * x + y * y + z * z); }
static double norm2(double x, double y) { return norm(x, y, 0); }
static double past(double x, double reach) { return fmax(fabs(x) - reach, 0); }
static bool box(double x, double y, double z, double a, double b, double c) {
    return fabs(x) < a && fabs(y) < b && fabs(z) < c;
}

/* Left of the line from (ax, ay) to (bx, by). */
static bool left_of(double x, double y, double ax, double ay, double bx, double by) {
    return (bx - ax) * (y - ay) > (by - ay) * (x - ax);
}

static bool triangle(double x, double y) {
    return left_of(x, y, -1, -0.5, 1.1, -0.2) && left_of(x, y, 1.1, -0.2, -1.3, 0.7) &&
           left_of(x, y, -1.3, 0.7, -1, -0.5);
}

/* A polygon whose corners are evenly spaced in angle from `start`, alternately at two radii. */
static bool fan(double x, double y, int corners, double start, double even, double odd) {
    double step = 2 * M_PI / corners;
    int i = (int)floor((atan2(y, x) - start) / step);
    double a = start + i * step, from = i % 2 ? odd : even, to = i % 2 ? even : odd;
    return left_of(x, y, from * cos(a), from * sin(a), to * cos(a + step), to * sin(a + step));
}

/* Within `minor` of the arc around +y that reaches `half` each way. */
static bool tube(double x, double y, double z, double major, double minor, double half) {
    double angle = fmax(-half, fmin(half, atan2(x, y)));
    return norm(x - major * sin(angle), y - major * cos(angle), z) < minor;
}

/* Along, and away from, the line from (-0.5, -0.2, 0.1) in the direction (2, 1, 2) / 3. */
static double on_axis(double x, double y, double z) { return (2 * (x + 0.5) + (y + 0.2) + 2 * (z - 0.1)) / 3; }
static double away(double x, double y, double z, double t) {
    return norm(x + 0.5 - 2 * t / 3, y + 0.2 - t / 3, z - 0.1 - 2 * t / 3);
}

static bool gyroid(double x, double y, double z) {
    return fabs(sin(x) * cos(y) + sin(y) * cos(z) + sin(z) * cos(x)) < 0.1 * M_PI * sqrt(3);
}

/* A point lies in the parabolic fillet between the faces a = 0 and b = 0, which touches each at `radius`. */
static bool fillet(double a, double b, double radius) { return a < 0 || b < 0 || sqrt(a) + sqrt(b) < sqrt(radius); }

static bool menger(double x, double y, double z) {
    if (!box(x, y, z, 1, 1, 1)) return false;
    for (int cells = 3; cells <= 27; cells *= 3) {
        int middles = ((int)((x + 1) / 2 * cells) % 3 == 1) + ((int)((y + 1) / 2 * cells) % 3 == 1) +
                      ((int)((z + 1) / 2 * cells) % 3 == 1);
        if (middles >= 2) return false;
    }
    return true;
}

/* At each level, one barycentric coordinate must be over a half. */
static bool sierpinski(double x, double y, double z, int levels) {
    double weight[4] = {(1 + 3 * y) / 4, (1 - y + sqrt(8) * z) / 4, (1 - y + sqrt(6) * x - sqrt(2) * z) / 4,
                        (1 - y - sqrt(6) * x - sqrt(2) * z) / 4};
    for (int i = 0; i < 4; i++)
        if (weight[i] < 0) return false;
    for (int level = 0; level < levels; level++) {
        int halves = 0;
        for (int i = 0; i < 4; i++) {
            halves += weight[i] > 0.5;
            weight[i] = 2 * weight[i] - (weight[i] > 0.5);
        }
        if (halves != 1) return false;
    }
    return true;
}

static bool mandelbulb(double cx, double cy, double cz, double power) {
    double x = cx, y = cy, z = cz;
    for (int i = 0; i < 3; i++) {
        double r = pow(norm(x, y, z), power), polar = power * atan2(norm2(x, z), y), around = power * atan2(z, x);
        x = r * sin(polar) * cos(around) + cx;
        y = r * cos(polar) + cy;
        z = r * sin(polar) * sin(around) + cz;
    }
    return norm(x, y, z) < pow(2, 1 / (power - 1));
}

/* A quaternion is a pair of complex numbers, a + b j. */
static bool julia(double x, double y, double z) {
    double complex a = x + y * I, b = z;
    for (int i = 0; i < 4; i++) {
        double complex next = a * a - b * conj(b) + (-0.4 + 0.2 * I);
        b = a * b + b * conj(a) + (0.2 + 0.1 * I);
        a = next;
    }
    return norm2(cabs(a), cabs(b)) < 0.5 + sqrt(0.75);
}

static bool mandelbox(double x, double y, double z) {
    double c[3] = {x, y, z}, v[3] = {x, y, z};
    for (int i = 0; i < 4; i++) {
        for (int k = 0; k < 3; k++) v[k] = v[k] > 1 ? 2 - v[k] : v[k] < -1 ? -2 - v[k] : v[k];
        double r = norm(v[0], v[1], v[2]), stretch = r < 0.5 ? 4 : r < 1 ? 1 / (r * r) : 1;
        for (int k = 0; k < 3; k++) v[k] = -2 * stretch * v[k] + c[k];
    }
    return box(x, y, z, 2.2, 2.2, 2.2) && norm(v[0], v[1], v[2]) < sqrt(12);
}

/* A ball at each corner of an icosahedron, whose corners are those of three golden rectangles. */
static bool icosahedral_balls(double x, double y, double z) {
    double golden = (1 + sqrt(5)) / 2, far = 0.5 * golden / norm2(1, golden), near = far / golden;
    x = fabs(x), y = fabs(y), z = fabs(z);
    return norm(x, y - near, z - far) < 0.5 || norm(x - far, y, z - near) < 0.5 || norm(x - near, y - far, z) < 0.5;
}

static bool ring_of_balls(double x, double y, double z) {
    for (int i = 0; i < 5; i++)
        if (norm(x - cos(0.4 * M_PI * i), y, z + sin(0.4 * M_PI * i)) < 0.4) return true;
    return false;
}

static double zigzag(double x) { return asin(sin(M_PI * x)) / M_PI; }

/* clang-format off */
#define PRIMITIVES(S) \
    S(sphere, EXACT, "sdSphere(p, 0.9)", norm(x, y, z) < 0.9) \
    S(plane, EXACT, "sdPlane(p, vec3(1, 2, 2), 0.3)", x + 2 * y + 2 * z < -0.9) \
    S(box, EXACT, "sdBox(p, vec3(1, 0.5, 0.7))", box(x, y, z, 1, 0.5, 0.7)) \
    S(round_box, EXACT, "sdRoundBox(p, vec3(1, 0.5, 0.7), 0.3)", norm(past(x, 0.7), past(y, 0.2), past(z, 0.4)) < 0.3) \
    S(frame, EXACT_OUTSIDE, "sdBoxFrame(p, vec3(1, 0.7, 0.8), 0.3)", \
      box(x, y, z, 1, 0.7, 0.8) && (fabs(x) > 0.7) + (fabs(y) > 0.4) + (fabs(z) > 0.5) >= 2) \
    S(torus, EXACT, "sdTorus(p, 0.8, 0.35)", tube(x, z, y, 0.8, 0.35, M_PI)) \
    S(fat_torus, EXACT, "sdTorus(p, 0.5, 0.7)", tube(x, z, y, 0.5, 0.7, M_PI)) \
    S(capped_torus, EXACT, "sdCappedTorus(p, 0.8, 0.35, 2.0)", tube(x, z, y, 0.8, 0.35, 2)) \
    S(fat_capped_torus, EXACT_OUTSIDE, "sdCappedTorus(p, 0.4, 0.6, 2.0)", tube(x, z, y, 0.4, 0.6, 2)) \
    S(link, EXACT, "sdLink(p, 0.4, 0.55, 0.3)", norm2(norm2(x, past(y, 0.4)) - 0.55, z) < 0.3) \
    S(capsule, EXACT, "sdCapsule(p, 0.5, 0.6)", norm(x, past(y, 0.6), z) < 0.5) \
    S(slanted_capsule, EXACT, "sdCapsule(p, vec3(-0.5, -0.2, 0.1), vec3(0.3, 0.2, 0.9), 0.5)", \
      away(x, y, z, fmax(0, fmin(1.2, on_axis(x, y, z)))) < 0.5) \
    S(capsule_of_no_length, EXACT, "sdCapsule(p, vec3(0.1), vec3(0.1), 0.7)", norm(x - 0.1, y - 0.1, z - 0.1) < 0.7) \
    S(pipe, EXACT, "sdCylinder(p, 0.6)", norm2(x, z) < 0.6) \
    S(cylinder, EXACT, "sdCylinder(p, 0.6, 0.9)", norm2(x, z) < 0.6 && fabs(y) < 0.9) \
    S(slanted_cylinder, EXACT, "sdCylinder(p, vec3(-0.5, -0.2, 0.1), vec3(0.3, 0.2, 0.9), 0.5)", \
      fabs(on_axis(x, y, z) - 0.6) < 0.6 && away(x, y, z, on_axis(x, y, z)) < 0.5) \
    S(cone, EXACT, "sdCone(p, 0.9, 1.2)", y > 0 && norm2(x, z) / 0.9 + y / 1.2 < 1) \
    S(capped_cone, EXACT, "sdCappedCone(p, 0.4, 1.0, 0.8)", y > 0 && y < 0.8 && norm2(x, z) < 0.4 + 0.75 * y) \
    S(ellipsoid, BOUND, "sdEllipsoid(p, vec3(1.3, 0.4, 0.8))", norm(x / 1.3, y / 0.4, z / 0.8) < 1) \
    S(round_ellipsoid, EXACT, "sdEllipsoid(p, vec3(0.8))", norm(x, y, z) < 0.8) \
    S(octahedron, EXACT, "sdOctahedron(p, 1.0)", fabs(x) + fabs(y) + fabs(z) < 1) \
    S(tetrahedron, EXACT, "sdTetrahedron(p, 1.4)", sierpinski(x / 1.4, y / 1.4, z / 1.4, 0)) \
    S(pyramid, EXACT, "sdPyramid(p, 0.7, 1.1)", y > 0 && fmax(fabs(x), fabs(z)) / 0.7 + y / 1.1 < 1) \
    S(flat_pyramid, EXACT, "sdPyramid(p, 1.1, 0.5)", y > 0 && fmax(fabs(x), fabs(z)) / 1.1 + y / 0.5 < 1) \
    S(prism, EXACT, "sdPrism(p, 3, 1.0, 0.6)", fan(x, z, 3, -M_PI / 2, 1, 1) && fabs(y) < 0.6) \
    S(wedge, EXACT, "sdWedge(p, 1.2, 0.5, 0.7)", norm2(x, z) < 1.2 && fabs(y) < 0.5 && fabs(atan2(x, z)) < 0.7) \
    S(wide_wedge, EXACT, "sdWedge(p, 1.0, 0.6, 2.5)", norm2(x, z) < 1 && fabs(y) < 0.6 && fabs(atan2(x, z)) < 2.5) \
    S(ramp, EXACT, "sdRamp(p, vec3(1, 0.6, 0.7))", box(x, y, z, 1, 0.6, 0.7) && y < 0.6 * x) \
    S(gyroid, BOUND, "sdGyroid(p, 2.0, 0.2)", gyroid(M_PI * x, M_PI * y, M_PI * z))

#define OTHERS(S) \
    S(circle, EXACT, "opExtrude(sdCircle(p.xy, 0.8), p.z, 0.5)", norm2(x, y) < 0.8 && fabs(z) < 0.5) \
    S(rectangle, EXACT, "sdBox(opRevolve(p, 0.8), vec2(0.3, 0.6))", box(norm2(x, z) - 0.8, y, 0, 0.3, 0.6, 1)) \
    S(round_rectangle, EXACT, "sdRoundBox(p.xy, vec2(1, 0.6), 0.3)", norm2(past(x, 0.7), past(y, 0.3)) < 0.3) \
    S(segment, EXACT, "opRound(sdSegment(p.xy, vec2(-0.5), vec2(0.5)), 0.3)", \
      norm2(x - y, past(x + y, 1)) < 0.3 * sqrt(2)) \
    S(arc, EXACT, "opRound(sdArc(p.xy, 0.9, 1.0), 0.3)", tube(x, y, 0, 0.9, 0.3, 1)) \
    S(pie, EXACT, "sdPie(p.xy, 1.0, 2.0)", norm2(x, y) < 1 && fabs(atan2(x, y)) < 2) \
    S(triangle, EXACT, "sdTriangle(p.xy, vec2(-1, -0.5), vec2(1.1, -0.2), vec2(-1.3, 0.7))", triangle(x, y)) \
    S(clockwise, EXACT, "sdTriangle(p.xy, vec2(1.1, -0.2), vec2(-1, -0.5), vec2(-1.3, 0.7))", triangle(x, y)) \
    S(trapezoid, EXACT, "sdTrapezoid(p.xy, 1.0, 0.4, 0.6)", y > 0 && y < 0.6 && fabs(x) < 1 - y) \
    S(pentagon, EXACT, "sdRegularPolygon(p.xy, 5, 1.0)", fan(x, y, 5, M_PI / 2, 1, 1)) \
    S(star, EXACT, "sdStar(p.xy, 5, 1.2, 0.5)", fan(x, y, 10, M_PI / 2, 1.2, 0.5)) \
    S(both, EXACT_OUTSIDE, "opUnion(p.x, p.y)", x < 0 || y < 0) \
    S(common, BOUND, "opIntersection(p.x, p.y)", x < 0 && y < 0) \
    S(cut, BOUND, "opDifference(p.x, p.y)", x < 0 && y > 0) \
    S(smooth_both, BOUND, "opSmoothUnion(p.x, p.y, 1.2)", fillet(x, y, 1.2)) \
    S(smooth_common, BOUND, "opSmoothIntersection(p.x, p.y, 1.2)", !fillet(-x, -y, 1.2)) \
    S(smooth_cut, BOUND, "opSmoothDifference(p.x, p.y, 1.2)", !fillet(-x, y, 1.2)) \
    S(bevel_both, BOUND, "opChamferUnion(p.x, p.y, 0.7)", x < 0 || y < 0 || x + y < 0.7) \
    S(bevel_common, BOUND, "opChamferIntersection(p.x, p.y, 0.7)", x < 0 && y < 0 && x + y < -0.7) \
    S(bevel_cut, BOUND, "opChamferDifference(p.x, p.y, 0.7)", x < 0 && y > 0 && y - x > 0.7) \
    S(morph, EXACT, "opMorph(sdSphere(p, 0.4), sdSphere(p, 1.2), 0.75)", norm(x, y, z) < 1) \
    S(onion, EXACT, "opOnion(sdSphere(p, 0.9), 0.2)", norm(x, y, z) > 0.7 && norm(x, y, z) < 1.1) \
    S(hollow, EXACT, "opHollow(sdSphere(p, 0.9), 0.3)", norm(x, y, z) > 0.6 && norm(x, y, z) < 0.9) \
    S(scaled, EXACT, "opScale(sdBox(p / 0.25, vec3(4, 2, 3)), 0.25)", box(x, y, z, 1, 0.5, 0.75)) \
    S(moved, EXACT, "sdSphere(opMove(p, vec3(0.5, 0.2, -0.3)), 0.7)", norm(x - 0.5, y - 0.2, z + 0.3) < 0.7) \
    S(turned_x, EXACT, "opRotateX(p, 0.5).y", y * cos(0.5) + z * sin(0.5) < 0) \
    S(turned_y, EXACT, "opRotateY(p, 0.5).z", z * cos(0.5) + x * sin(0.5) < 0) \
    S(turned_z, EXACT, "opRotateZ(p, 0.5).x", x * cos(0.5) + y * sin(0.5) < 0) \
    S(turned, EXACT, "sdBox(opRotate(p, vec3(2), TAU / 3.0), vec3(1, 0.4, 0.7))", box(x, y, z, 0.7, 1, 0.4)) \
    S(mirrored, EXACT, "sdSphere(opMirror(p, vec3(2, 2, 0)) - vec3(0.9, 0, 0), 0.5)", \
      norm(x - 0.9, y, z) < 0.5 || norm(x, y + 0.9, z) < 0.5) \
    S(elongated, EXACT_OUTSIDE, "sdSphere(opElongate(p, vec3(0.6, 0, 0.2)), 0.5)", \
      norm(past(x, 0.6), y, past(z, 0.2)) < 0.5) \
    S(twisted, SIGN_ONLY, "opTwist(p, 2.0).x", x * cos(2 * y) - z * sin(2 * y) < 0) \
    S(bent, SIGN_ONLY, "sdBox(opBend(p, 1.25), vec3(1.6, 0.3, 0.8))", \
      box(atan2(x, 0.8 - y), norm2(x, y - 0.8) - 0.8, z, 2, 0.3, 0.8)) \
    S(unbent, EXACT, "sdBox(opBend(p, 0.0), vec3(1, 0.5, 0.7))", box(x, y, z, 1, 0.5, 0.7)) \
    S(repeated, EXACT, "sdSphere(opRepeat(p, vec3(1, 0, 1.3)), 0.45)", \
      norm(remainder(x, 1), y, remainder(z, 1.3)) < 0.45) \
    S(limited, EXACT, "sdSphere(opRepeatLimited(p, vec3(1, 0, 0.9), vec3(2, 5, 3)), 0.4)", \
      norm(fabs(x) - 0.5, y, fmin(fabs(z), fabs(fabs(z) - 0.9))) < 0.4) \
    S(zigzag, BOUND, "sdSphere(opRepeatMirrored(p, vec3(1, 0, 0)) - vec3(0.4, 0.2, 0), 0.7)", \
      norm(zigzag(x) - 0.4, y - 0.2, z) < 0.7) \
    S(polar, EXACT, "sdSphere(opRepeatPolar(p, 5) - vec3(1, 0, 0), 0.4)", ring_of_balls(x, y, z)) \
    S(displaced, SIGN_ONLY, "opDisplace(p.y, 0.5 * sin(4.0 * p.x))", y < 0.5 * sin(4 * x)) \
    S(rippled, BOUND, "opRipple(sdSphere(p, 0.9), p, vec3(5, 7, 9), 0.3)", \
      norm(x, y, z) < 0.9 + 0.3 * sin(5 * x) * sin(7 * y) * sin(9 * z)) \
    S(menger, BOUND, "sdMenger(p, 3)", menger(x, y, z)) \
    S(sierpinski, EXACT_OUTSIDE, "sdSierpinski(p / 1.5, 2) * 1.5", sierpinski(x / 1.5, y / 1.5, z / 1.5, 2)) \
    S(mandelbulb, BOUND_OUTSIDE, "sdMandelbulb(p, 8.0, 3)", mandelbulb(x, y, z, 8)) \
    S(odd_mandelbulb, BOUND_OUTSIDE, "sdMandelbulb(p, 5.0, 3)", mandelbulb(x, y, z, 5)) \
    S(fractional_mandelbulb, SIGN_ONLY, "sdMandelbulb(p, 3.5, 3)", mandelbulb(x, y, z, 3.5)) \
    S(julia, BOUND_OUTSIDE, "sdJulia(p, vec4(-0.4, 0.2, 0.2, 0.1), 4)", julia(x, y, z)) \
    S(mandelbox, BOUND, "sdMandelbox(p * 1.5, -2.0, 4) / 1.5", mandelbox(1.5 * x, 1.5 * y, 1.5 * z)) \
    S(kaleidoscope, EXACT_OUTSIDE, "sdKaleidoscope(p, kaleidoscope(5), 1)", icosahedral_balls(x, y, z))

#define PREDICATE(name, promise, glsl, condition) \
    static bool in_##name(double x, double y, double z) { (void)x, (void)y, (void)z; return condition; }
PRIMITIVES(PREDICATE)
OTHERS(PREDICATE)

#define ROW(name, promise, glsl, condition) {glsl, promise, in_##name},
const solid solids[] = {PRIMITIVES(ROW) OTHERS(ROW)};
const size_t solid_count = COUNT_OF(solids), primitive_count = COUNT_OF(((solid[]){PRIMITIVES(ROW)}));
/* clang-format on */

void solids_print(text *source, size_t count) {
    text_printf(source, "#include <zeroset.glsl>\nfloat solid(int number, vec3 p) {\n    switch (number) {\n");
    for (size_t i = 0; i < count; i++) text_printf(source, "    case %zu: return %s;\n", i, solids[i].glsl);
    text_printf(source, "    }\n    return 0.0;\n}\n");
}

vec solid_crossing(const solid *s, vec inside, vec outside) {
    for (int i = 0; i < 20; i++) {
        vec middle = along(inside, along(outside, inside, -1), 0.5);
        *(solid_holds(s, middle) ? &inside : &outside) = middle;
    }
    return inside;
}
