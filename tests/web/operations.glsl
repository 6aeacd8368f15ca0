// One operation a row, on operands that change along it. Whole numbers must agree exactly, since they are hashed.
const int INTEGERS[9] = int[9](0, 1, -1, 7, -7, 33, 1000003, 2147483647, -2147483647 - 1);
const float FLOATS[9] = float[9](0.0, 1.0, -1.0, 0.3, -0.7, 2.5, -2.0, 3.5, 1e-3);
float history[40];
uniform float far = 1e39;  // slider[0, 1e39]

int onIntegers(int row, int a, int b, float x, float y) {
    switch (row) {
    case 0: return a / b;
    case 1: return a % b;
    case 2: return int(uint(a) / uint(b));
    case 3: return int(uint(a) % uint(b));
    case 4: return (a << b) + 3 * (a >> b) + 5 * int(uint(a) >> uint(b));
    case 5: return a * b - (a ^ b) + (a & ~b) * (a | 5);
    case 6: return min(a, b) + 3 * max(a, -5) + int(uint(a) < uint(b)) + 2 * int(a <= b);
    case 7: return int(x * 40.0) + 1000 * int(uint(y * 40.0));
    case 8: return int(float(a >> 8)) + int(float(uint(b) >> 9) * 0.5);
    case 9: return int(x < y ^^ a == b) + 2 * int(x >= y && b > 0) + 4 * int(x != y || a > 0);
    case 10: return floatBitsToInt(x) + int(intBitsToFloat(0x40000000 | b & 0xffffff) * 100.0);
    case 11: return int(x < 1.0 / 0.0 && y < far) + 2 * int(y > -3.402823466e38) + a / 0 + (b << 40);
    }
    return int(x * 3e9) + 3 * int(uint(y * 3e9));
}

float onFloats(int row, float x, float y) {
    switch (row) {
    case 13: return floor(x) + trunc(y);
    case 14: return roundEven(x) + fract(y);
    case 15: return mod(x, abs(y) + 1.3);
    case 16: return clamp(x, 2.0, -1.0) + clamp(x, y, 1.0);
    case 17: return mix(x, y, 0.3) + smoothstep(2.0, -1.0, x);
    case 18: return sqrt(abs(x)) - inversesqrt(y + 3.0);
    case 19: return length(vec2(x, y)) - length(vec3(x, y, 1)) + length(vec4(x, y, x, 2)) - 3.0;
    case 20: return exp2(x - 2.0) - log2(y + 3.0);
    case 21: return pow(x * 0.4, floor(abs(y)));
    case 22: return sin(x) + cos(y) + tan(0.3 * x);
    case 23: return asin(x / 4.0) + acos(y / 4.0);
    case 24: return atan(y, x);
    }
    for (int i = 0; i < row - 14; i++) history[i] = history[(i + 39) % 40] * 0.5 + x;
    return 0.5 * history[int(y * y) + row - 25];
}

void mainImage(out vec4 color, vec2 at) {
    int row = int(at.y), first = int(at.x) % 9, second = int(at.x) / 9 % 9;
    float x = FLOATS[first], y = FLOATS[second];
    uint hash = uint(onIntegers(row, INTEGERS[first], INTEGERS[second], x, y)) * 2654435761u;
    color.rgb = vec3(uvec3(hash >> 24, hash >> 16, hash >> 8) & 255u) / 255.0;
    if (row > 12) color.rgb = vec3(0.5 + 0.12 * onFloats(row, x, y));
}
