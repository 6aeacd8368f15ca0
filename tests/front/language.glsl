// `scene` gives the line of the first check that fails, or 0. It is called at (0, 1, 2): glslang cannot fold what
// depends on `zero` and `one`. Expected values follow the GLSL ES 3.00 specification and docs/glsl.md.
int failed;
float zero;
int one;
#define CHECK(c) if (!(c) && failed == 0) failed = __LINE__
#define NEAR(a, b) CHECK(distance(a, b) < 1e-5)

struct Pair { int count; vec2 at[2]; bool on; };
struct Crowd { Pair pairs[3]; float weight; };
const Pair KNOWN[2] = Pair[](Pair(1, vec2[](vec2(2, 3), vec2(4, 5)), true), Pair(6, vec2[](vec2(7, 8), vec2(9, 10)), false));
float steps[3] = float[](1., 10., 100.);
const mat2 UNDONE = inverse(mat2(2, 0, 0, 4));
const float QUARTER = UNDONE[1][1]; const int SIZE = 3; float sized[SIZE];
invariant gl_FragCoord;

void leavesAlone(out float x, out Pair p) {}
void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
float changesCopy(float x[2]) { x[0] = 9.; return x[0] + x[1]; }
float[2] pair(const float x) { return float[](x, -x); }
int calls;
bool counted(bool result) { calls++; return result; }

void variables() {
    for (int i = 0; i < 3; i++) {
        float a, b[20], c = 1., d;
        Crowd crowd;
        struct { int n; } local;
        CHECK(a + b[19 * one] + d + crowd.pairs[2 * one].at[one].y == 0. && c == 1. && local.n == 0);
        a = d = b[19 * one] = crowd.pairs[2 * one].at[one].y = 5.;
        local.n++;
        for (int k; k < 2; k++) c++;
        CHECK(c == 3.);
    }
    float x = 3.;
    Pair p = KNOWN[one];
    leavesAlone(x, p);
    CHECK(x == 0. && p.count == 0);
    int list[2] = int[](one, 7);
    swap(list[0], list[one]);
    CHECK(list == int[](7, 1));
    float values[2] = pair(2. + zero);
    CHECK(changesCopy(values) == 7. && values[0] == 2. && pair(3. + zero)[one] == -3. && values.length() == 2);
    CHECK(KNOWN[one].at[one - 1].y == 8. && KNOWN[one - 1].on && KNOWN[one] != KNOWN[0] && steps[2 * one] == 100.);
    CHECK(QUARTER == .25);
}

float digits(float tens, highp float[1] units, mat2x2);
float digits(in float tens, float units[1], mat2 more) { tens *= 10.; return tens + units[0] + more[0][0]; }
int laterCall(int before, bool result) { return before; }
int hidesType(Pair first, Pair Pair) { return first.count - Pair.count; }

void expressions() {
    precision highp sampler2D;
    float x = 1. + zero, units[1];
    CHECK(digits(x, units, mat2(units[0] = ++x)) == 12.);
    calls = 0;
    CHECK(laterCall(calls, counted(true)) == 0 && calls-- == 1 && hidesType(KNOWN[one], KNOWN[0]) == 5);
    float chosen = x > 0. ? x = 5., zero > 0. ? x = 6., x : x : 0., unset;
    CHECK(chosen == 5. && unset == 0.);
    float zsu_zero = 1., zs_zero1 = 2., zs_in_x = 3., dmat2x2 = 4., image2DMS;
    CHECK(zero == 0. && zsu_zero + zs_zero1 + zs_in_x + dmat2x2 + image2DMS == 10. && sized.length() == 3);
    CHECK(gl_DepthRange.diff == 1. && gl_MaxFragmentInputVectors >= 15 && gl_PointCoord.x == 0.);
}

void indices() {
    vec4 v = vec4(1, 2, 3, 4) + zero;
    CHECK(v[2 * one] == 3. && v.wzyx[one] == 3. && (v + 1.)[3 * one] == 5.);
    v.zx = v.xy;
    v[one] = 8.;
    CHECK(v == vec4(2, 8, 1, 4));
    float grid[12];
    grid[99 * one] = 1.;
    grid[-5 * one] = 2.;
    CHECK(grid[11] == 1. && grid[0] == 2. && steps[-one] == 1. && v[7 * one] == 4. && (v + 1.)[-one] == 3.);
    CHECK(grid[uint(-one)] == 1. && (v + 1.)[uint(-one)] == 5.);
    mat3 m = mat3(zero);
    m[one][5 * one] = 6.;
    CHECK(m[1][2] == 6. && m[2][0] == 0.);
}

int firstSquareAbove(int limit) {
    for (int i = 0; i < 10; i++)
        for (int j = 0;; j++) {
            if (j > i) break;
            if (j != i) continue;
            if (i * j > limit) return i * j;
        }
    return -1;
}

int classify(int n) {
    int sum = 0;
    switch (n) {
    case 0: sum += 1;
    default: sum += 10;
    case 1: case 2: sum += 100; if (n == 2) break; sum += 1000; break;
    case 3: return -3;
    case 4: for (;;) break; sum = 4;
    }
    return sum;
}

void discardAt(int n) { if (n == 3) discard; }

void control() {
    int trips;
    for (; trips < 99; trips++) discardAt(trips);
    CHECK(trips < 99);
    CHECK(firstSquareAbove(20 * one) == 25 && firstSquareAbove(99 * one) == -1);
    CHECK(classify(0) == 1111 && classify(1) == 1100 && classify(2) == 100 && classify(3) == -3);
    CHECK(classify(4) == 4 && classify(9) == 1110);
    int n = 0, sum = 0;
    do {
        switch (n) { case 1: continue; case 2: break; default: sum += 100; }
        sum += n;
    } while (++n < 4);
    CHECK(sum == 205);
    bool both = counted(false) && counted(true), either = counted(true) || counted(true);
    CHECK(!both && either && (counted(true) ? true : counted(true)) && calls == 3 && (both ^^ either));
}

void integers() {
    uint big = 0xFFFFFFF0u + uint(one);
    CHECK(-7 * one / 2 == -3 && -7 * one % 3 == -1 && 7 / (one - 1) == 0 && 7 % (one - 1) == 0);
    CHECK(big > 5u && big / 2u == 0x7FFFFFF8u && big >> 28 == 15u && int(big) >> 28 == -1 && ~big == 14u);
    CHECK(min(big, 3u) == 3u && max(big, 3u) == big && clamp(big, 1u, 9u) == 9u && clamp(-4 * one, -2, 2) == -2);
    CHECK(abs(-3 * one) == 3 && sign(-3 * one) == -1 && sign(one - 1) == 0 && ivec2(one, 2) << 2 == ivec2(4, 8));
    CHECK(int(-2.7 + zero) == -2 && float(big) > 4e9 && bool(one) && float(one > 0) == 1.);
    CHECK(floatBitsToUint(1. + zero) == 0x3F800000u && intBitsToFloat(one << 30) == 2.);
    CHECK(any(lessThan(ivec2(one, 5), ivec2(2))) && !all(greaterThanEqual(uvec2(big, 0), uvec2(1))));
}

void matrices() {
    mat2x3 wide = mat2x3(1, 2, 3, 4, 5, 6) + zero;
    CHECK(wide * vec2(1, 10) == vec3(41, 52, 63) && vec3(1, 10, 100) * wide == vec2(321, 654));
    CHECK(transpose(wide) == mat3x2(1, 4, 2, 5, 3, 6) && transpose(wide) * wide == mat2(14, 32, 32, 77));
    CHECK(outerProduct(wide[0], vec2(1, 10)) == mat2x3(1, 2, 3, 10, 20, 30) && matrixCompMult(wide, wide)[1].z == 36.);
    mat4 m = mat4(2, 1, 0, 3, 0, 1, 4, 1, 5, 2, 1, 0, 1, 0, 2, 2) + zero;
    CHECK(determinant(mat2(m)) == 2. && determinant(mat3(m)) == 6.);
    NEAR(determinant(m * m), determinant(m) * determinant(m));
    vec4 v = vec4(1, -2, 3, .5);
    NEAR(inverse(m) * (m * v), v);
    NEAR(inverse(mat3(m)) * (mat3(m) * v.xyz), v.xyz);
    NEAR(inverse(mat2(m)) * (mat2(m) * v.xy), v.xy);
}

void geometry() {
    vec3 up = vec3(zero, 1, 0), ray = normalize(vec3(3, -4, zero));
    NEAR(ray, vec3(.6, -.8, 0));
    NEAR(reflect(ray, up), vec3(.6, .8, 0));
    NEAR(refract(ray, up, 4. / 3.), vec3(.8, -.6, 0)); // Snell's law
    CHECK(refract(ray, up, 2.) == vec3(0) && cross(up, vec3(0, 0, 1)) == vec3(1, 0, 0));
    CHECK(faceforward(up, ray, up) == up && faceforward(up, -ray, up) == -up && length(zero - 2.) == 2.);
    vec2 whole, part = modf(vec2(-2.25, 3.5) + zero, whole);
    CHECK(whole == vec2(-2, 3) && part == vec2(-.25, .5) && mod(zero - 1., 3.) == 2.);
    CHECK(mod(zero + 7., 0.) == 7. && isnan(mod(7., zero)));
    CHECK(mix(vec2(1), vec2(2), bvec2(one, 0)) == vec2(2, 1) && step(1., vec2(zero, 1)) == vec2(0, 1));
    CHECK(isnan(zero / zero) && isinf(-1. / zero) && !isnan(1. / zero) && !isinf(zero));
}

void packing() {
    CHECK(packUnorm2x16(vec2(zero, 2)) == 0xFFFF0000u && packSnorm2x16(vec2(-1, .5) + zero) == 0x40008001u);
    CHECK(unpackUnorm2x16(0xFFFFu * uint(one)) == vec2(1, 0) && unpackSnorm2x16(0x7FFF8000u * uint(one)) == vec2(-1, 1));
    CHECK(packHalf2x16(vec2(1, -2.5) + zero) == 0xC1003C00u && packHalf2x16(vec2(65504, 1e6) + zero) == 0x7C007BFFu);
    CHECK(packHalf2x16(vec2(exp2(-24.), 1. + 3. / 2048.) + zero) == 0x3C020001u); // the least, and a tie to even
    CHECK(unpackHalf2x16(0xC1000001u * uint(one)) == vec2(exp2(-24.), -2.5) && isinf(unpackHalf2x16(0x7C00u * uint(one)).x));
}

float scene(vec3 p) {
    zero = p.x;
    one = int(p.y);
    variables();
    expressions();
    indices();
    control();
    integers();
    matrices();
    geometry();
    packing();
    return float(failed);
}
