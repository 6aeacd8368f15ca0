// The surfaces of test_equations.c, in its order. With POLYNOMIAL they are summed, all but one with a weight of zero,
// and so take the polynomial path. Without, a branch chooses one, and all take the general path.
uniform int which = 0;
uniform float scale = 1.0;

#ifdef POLYNOMIAL
#define SURFACE(number, value) sum += float(which == number) * (value);
#else
#define SURFACE(number, value) if (which == number) return scale * (value);
#endif

float equation(vec3 p) {
    const float golden = 1.618034, g2 = golden * golden;
    float x = p.x, y = p.y, z = p.z, sum = 0.0, r2 = dot(p, p);
    vec3 s = p * p;
    SURFACE(0, 4.0 * (g2 * s.x - s.y) * (g2 * s.y - s.z) * (g2 * s.z - s.x) - (1.0 + 2.0 * golden) * pow(r2 - 1.0, 2.0))
    SURFACE(1, 81.0 * dot(s, p) - 189.0 * dot(s, p.yzx + p.zxy) + 54.0 * x * y * z + 126.0 * dot(p, p.yzx) - 9.0 * (r2 + x + y + z) + 1.0)
    SURFACE(2, r2 - s.x * z + s.y * z - 1.0)
    SURFACE(3, pow(s.x + 2.25 * s.z + s.y - 1.0, 3.0) - (s.x + 0.1125 * s.z) * pow(y, 3.0))
    SURFACE(4, pow(r2 - 1.5, 2.0) - 7.0 / 3.0 * (pow(1.0 - z, 2.0) - 2.0 * s.x) * (pow(1.0 + z, 2.0) - 2.0 * s.y))
    SURFACE(5, s.x - s.z * y)
    SURFACE(6, pow(r2 - 1.0, 2.0))
    SURFACE(7, r2 * r2 - 2.0 * r2 + 1.0)
    SURFACE(8, pow(x + 0.5 * y - 0.2 * z, 5.0))
    SURFACE(9, (r2 - 1.0) * (r2 - 1.0002))
    SURFACE(10, (s.x + s.z) * (pow(x - 0.7, 2.0) + pow(y - 0.3, 2.0) + s.z))
    SURFACE(11, s.x + s.z + 0.01)
    SURFACE(12, pow(s.x + s.y - 1.0, 2.0) + 0.2 * s.z)
#ifndef POLYNOMIAL
    SURFACE(13, 1.0 / x - y)
    SURFACE(14, y - sqrt(2.0 - s.x - s.z))
    SURFACE(15, log(x) + 1.0 + y * z)
    SURFACE(16, dot(sin(5.0 * p), cos(5.0 * p.yzx)))
    SURFACE(17, tan(2.0 * x) - y)
    SURFACE(18, abs(r2 - 1.0))
    SURFACE(19, atan(z, x) - 2.0 * y)
    SURFACE(20, y - exp(-40.0 * (s.x + s.z)))
    SURFACE(21, 1.0 / (r2 - 1.5) + 1.0)
    SURFACE(22, 1.3 + sin(1.0 / x))
#endif
    return scale * sum;
}
