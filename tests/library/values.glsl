// What the library returns besides distances: materials, cells, traps and rotations.
// Every pixel is green, or else red holds the line of the last check that failed.
#include <zeroset.glsl>

int failed = 0;
#define SAME(found, expected) if (!(distance(found, expected) < 1e-4)) failed = __LINE__

// The red of a surface is the share of its second material.
vec2 result(Surface s) { return vec2(s.distance, s.material.color.r); }

// `zero` is unknown to the compiler, so the device does the arithmetic.
Surface first(float d, float zero) { return paint(d + zero, matte(vec3(0))); }
Surface second(float d) { return paint(d, matte(vec3(1))); }

void materialsFollowTheFaceThatShows(float zero) {
    Surface a = first(0.2, zero), b = second(0.5), deep = second(-0.5);
    SAME(result(opUnion(a, b)), vec2(0.2, 0));
    SAME(result(opUnion(a, deep)), vec2(-0.5, 1));
    SAME(result(opIntersection(a, b)), vec2(0.5, 1));
    SAME(result(opIntersection(a, deep)), vec2(0.2, 0));
    SAME(result(opDifference(a, b)), vec2(0.2, 0));
    SAME(result(opDifference(a, deep)), vec2(0.5, 1));
    SAME(result(opIntersection(a, 0.5)), vec2(0.5, 0));
    SAME(result(opDifference(a, -0.5)), vec2(0.5, 0));
}

void blendsShareMaterialsEvenlyInTheCrease(float zero) {
    Surface a = first(0.1, zero), b = second(0.1), opposite = second(-0.1);
    SAME(result(opSmoothUnion(a, b, 0.8)), vec2(-0.1, 0.5));
    SAME(result(opSmoothIntersection(a, b, 0.8)), vec2(0.3, 0.5));
    SAME(result(opSmoothDifference(a, opposite, 0.8)), vec2(0.3, 0.5));
    SAME(result(opSmoothDifference(a, -0.1, 0.8)), vec2(0.3, 0));
    SAME(result(opChamferUnion(a, b, 0.2)), vec2(0, 0.5));
    SAME(result(opChamferIntersection(a, b, 0.2)), vec2(0.2, 0.5));
    SAME(result(opChamferDifference(a, opposite, 0.2)), vec2(0.2, 0.5));
    SAME(result(opChamferDifference(a, -0.1, 0.2)), vec2(0.2, 0));
    SAME(result(opMorph(a, second(0.5), 0.25)), vec2(0.2, 0.25));
}

void blendsEndAtTheirRadius(float zero) {
    Surface a = first(0.1, zero), b = second(0.6);
    SAME(result(opSmoothUnion(a, b, 0.5)), vec2(0.1, 0));
    SAME(result(opSmoothIntersection(a, b, 0.5)), vec2(0.6, 1));
    SAME(result(opChamferUnion(b, a, 0.5)), vec2(0.1, 0));
    SAME(result(opChamferIntersection(b, a, 0.5)), vec2(0.6, 1));
    SAME(opSmoothUnion(1e9, 0.1 + zero, 0.5), 0.1);
}

void aBlendOfNoRadiusIsAPlainUnion(float zero) {
    Surface a = first(0.1, zero);
    SAME(result(opSmoothUnion(a, second(0.1), zero)), vec2(0.1, 0));
    SAME(result(opSmoothUnion(a, second(0.09), zero)), vec2(0.09, 1));
    SAME(result(opChamferUnion(a, second(0.09), zero)), vec2(0.09, 1));
}

void alteringAShapeKeepsItsMaterial(float zero) {
    Surface s = second(zero - 0.3);
    SAME(result(opRound(s, 0.1)), vec2(-0.4, 1));
    SAME(result(opOnion(s, 0.1)), vec2(0.2, 1));
    SAME(result(opHollow(s, 0.2)), vec2(0.1, 1));
    SAME(result(opScale(s, 2.0)), vec2(-0.6, 1));
    SAME(result(opExtrude(s, 0.7, 0.5)), vec2(0.2, 1));
    SAME(result(opDisplace(s, 0.1)), vec2(-0.4, 1));
    SAME(result(opRipple(s, vec3(0.5 * PI), vec3(1), -0.3)), vec2(0, 1));
}

void repetitionsNumberTheirCells(float zero) {
    vec3 cell, p = vec3(4.9, 7, -2.2) + zero;
    SAME(opRepeat(p, vec3(2, zero, 1), cell), vec3(0.9, 7, -0.2));
    SAME(cell, vec3(2, 0, -2));
    SAME(opRepeatMirrored(p, vec3(2, zero, 2), cell), vec3(0.9, 7, 0.2));
    SAME(cell, vec3(2, 0, -1));
    SAME(opRepeatLimited(p, vec3(2, zero, 2), vec3(3, 4, 6), cell), vec3(2.9, 7, 0.8));
    SAME(cell, vec3(2, 0, 1));
    SAME(opRepeatPolar(vec3(0.1, 5, -2) + zero, 4, cell.x), vec3(2, 5, 0.1));
    SAME(opRepeatPolar(vec2(0.1, -2) + zero, 4, cell.y), vec2(2, 0.1));
    SAME(opRepeatPolar(vec2(-2, 0) + zero, 1, cell.z), vec2(-2, 0));
    SAME(cell, vec3(1, 3, 0));
}

void rotationsAreAnticlockwise(float zero) {
    SAME(rotation(vec3(0, 0, 2), 0.5 * PI + zero) * vec3(1, 2, 3), vec3(-2, 1, 3));
    SAME(opRotate(vec2(0, 1), 0.5 * PI + zero), vec2(1, 0));
}

void trapsHoldTheOrbitsNearestApproach(float zero) {
    vec4 trap;
    // Squaring 0.6 + 0.3i gives 0.27 + 0.36i.
    sdJulia(vec3(0.6, 0.3, zero), vec4(0), 1, trap);
    SAME(trap, vec4(0.27, 0.3, 0, 0.45));
    // Along its pole, the bulb iterates y * y + c: -0.5, -0.25, -0.4375.
    sdMandelbulb(vec3(0, zero - 0.5, 0), 2.0, 2, trap);
    SAME(trap, vec4(0, 0.25, 0, 0.25));
    // The middle of a corner cube is the middle of the next level.
    sdMenger(vec3(2.0 / 3.0 + zero), 2, trap);
    SAME(trap, vec4(0));
    // Likewise the middle of the top quarter.
    sdSierpinski(vec3(0, 0.5 + zero, 0), 1, trap);
    SAME(trap, vec4(0));
    // The box fold takes 1.7 to 0.3.
    sdMandelbox(vec3(1.7, 0.4, zero), -2.0, 1, trap);
    SAME(trap, vec4(0.3, 0.4, 0, 0.5));
}

void aKaleidoscopeTakesItsPlanesTurnScaleAndOffset(float zero) {
    vec4 trap;
    // (-1, -2, -3) mirrors to (1, 2, 3), turns to (-2, 1, 3), and moves three times as far from the offset.
    Kaleidoscope fold = Kaleidoscope(mat3(1), 1, rotation(vec3(0, 0, 1), 0.5 * PI), 3.0, vec3(0, 0, 0.5));
    SAME(sdKaleidoscope(vec3(-1, -2, -3) + zero, fold, 1, trap), (sqrt(109.0) - 0.5) / 3.0);
    SAME(trap, vec4(6, 3, 8, sqrt(109.0)));
    // An octahedron has a corner opposite each corner. A tetrahedron has the middle of a face there.
    SAME(sdKaleidoscope(zero - 2.0 * kaleidoscope(4).offset, kaleidoscope(4), 3), 1.0);
    SAME(sdKaleidoscope(zero - 2.0 * kaleidoscope(3).offset, kaleidoscope(3), 1), sqrt(4.25 - 2.0 / 3.0) - 0.5);
}

float ball(vec3 p) { return 1e-9 * (dot(p, p) - 1.0); }
float cubedBall(vec3 p) { return pow(ball(p) * 1e9, 3.0); }
float quarticBall(vec3 p) { return pow(dot(p, p), 2.0) - 1.0; }
#define BETWEEN(found, low, high) SAME(clamp(found, low, high), found)

// Around a triple root, one of Newton's steps gives only a third of it.
void anImplicitSolidIsNearlyADistance(float zero) {
    vec3 way = vec3(0.48, 0.6, 0.64) + zero;
    BETWEEN(sdImplicit(ball, 1.3 * way) / 0.3, 0.9, 1.0);
    BETWEEN(sdImplicit(cubedBall, 1.05 * way) / 0.05, 0.6, 1.0);
    BETWEEN(sdImplicit(quarticBall, 2.0 * way), 0.55, 1.0);
    BETWEEN(sdImplicit(ball, 0.0 * way), -1.0, -0.1);
    SAME(sdImplicit(cubedBall, vec3(1, zero, 0)), 0.0);
}

void mainImage(out vec4 color, in vec2 pixel) {
    float zero = min(pixel.x, 0.0);
    materialsFollowTheFaceThatShows(zero);
    blendsShareMaterialsEvenlyInTheCrease(zero);
    blendsEndAtTheirRadius(zero);
    aBlendOfNoRadiusIsAPlainUnion(zero);
    alteringAShapeKeepsItsMaterial(zero);
    repetitionsNumberTheirCells(zero);
    rotationsAreAnticlockwise(zero);
    trapsHoldTheOrbitsNearestApproach(zero);
    aKaleidoscopeTakesItsPlanesTurnScaleAndOffset(zero);
    anImplicitSolidIsNearlyADistance(zero);
    color = vec4(failed, failed == 0, 0, 1);
}
