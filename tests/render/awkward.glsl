// Fields that are not distances. test_awkward.c has the same ones in double precision.

uniform int shape = 0;

float box(vec3 p, vec3 reach) {
    vec3 q = abs(p) - reach;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float torus(vec3 p) {
    float s = dot(p, p) + 0.6;
    return s * s - 2.56 * dot(p.xz, p.xz);
}

float guardedTorus(vec3 p) {
    float bound = length(p) - 1.4;
    if (bound > 0.01) return bound;
    vec2 e = vec2(0.001, 0);
    vec3 slope = vec3(torus(p + e.xyy) - torus(p - e.xyy), torus(p + e.yxy) - torus(p - e.yxy),
                      torus(p + e.yyx) - torus(p - e.yyx)) / (2.0 * e.x);
    return 0.5 * abs(torus(p)) / length(slope);
}

float unevenCells(vec3 p) {
    vec2 cell = floor(p.xz / 0.5);
    float height = 0.1 + 0.45 * mod(cell.x + 2.0 * cell.y, 3.0);
    return max(box(vec3(p.xz - 0.5 * cell - 0.25, p.y), vec3(0.15, 0.15, height)), box(p, vec3(1, 2, 1)));
}

float scene(vec3 p) {
    float c = cos(4.0 * p.y), s = sin(4.0 * p.y);
    if (shape == 1) return 4.0 * (length(p) - 1.0);
    if (shape == 2) return box(vec3(c * p.x - s * p.z, p.y, s * p.x + c * p.z), vec3(1, 1, 0.02));
    if (shape == 3) return length(p) - 1.0 + 0.3 * sin(9.0 * p.x) * sin(9.0 * p.y) * sin(9.0 * p.z);
    if (shape == 4) return length(p * vec3(1, 30, 1)) - 1.0;
    if (shape == 5) return unevenCells(p);
    if (shape == 6) return guardedTorus(p);
    if (shape == 7) return 0.01 * (length(p) - 1.0);
    if (shape == 8) return max(abs(p.z), length(p) - 1.0);
    if (shape == 9) return sqrt(length(p) - 0.5) - 0.5;
    if (shape == 10) return p.y;
    if (shape == 11) return min(box(p - vec3(0, -1, 0), vec3(1, 1, 9)), box(p - vec3(0, 0, -2), vec3(1, 1, 0.025)));
    return box(p, vec3(0.8));
}
