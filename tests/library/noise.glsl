// Samples of noise for test_noise.c: each row of the picture is one kind of measurement.
#include <zeroset.glsl>

vec4 noises(vec3 p) { return vec4(valueNoise(p), gradientNoise(p), fbm(p, 3), cellularNoise(p)); }
vec4 flatNoises(vec2 p) { return vec4(valueNoise(p), gradientNoise(p), fbm(p, 3), hash(p)); }

// The two nearest seeds, from a wider search than the library's.
vec2 nearestSeeds(vec3 p) {
    vec2 least = vec2(1);
    for (int i = 0; i < 125; i++) {
        vec3 cube = floor(p) + vec3(i % 5, i / 5 % 5, i / 25) - 2.0;
        float d = distance(p, cube + hash3(cube));
        least = d < least.x ? vec2(d, least.x) : vec2(least.x, min(d, least.y));
    }
    return least;
}

void mainImage(out vec4 color, in vec2 pixel) {
    int row = int(iResolution.y - pixel.y), i = int(pixel.x);
    vec3 whole = vec3(i % 16, i / 16 % 16, i / 256) - 8.0;
    vec3 p = whole + hash3(whole + 100.0);
    // Rows 3 and 4 lie on either side of a cell's wall.
    if (row == 3 || row == 4) p = mix(p, whole + (row == 3 ? -1e-4 : 1e-4), equal(ivec3(i % 3), ivec3(0, 1, 2)));
    if (row == 5) p = whole;

    if (row == 0) color = vec4(hash(whole), hash3(whole));
    else if (row == 1) color = flatNoises(p.xy + 16.0 * whole.z);
    else if (row == 6) color = vec4(voronoi(p).xy, nearestSeeds(p));
    else color = noises(p);
}
