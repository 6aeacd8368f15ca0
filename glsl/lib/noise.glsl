// Random numbers and noise, for shapes and for materials. All of it comes from integer arithmetic, so every device
// draws the same pattern. Features are about one unit wide: multiply the point to make them smaller.

// Odd strides number the cells, and the finaliser of Appleby's MurmurHash3 scrambles the number.
uint zsHash(ivec3 cell) {
    uvec3 spread = uvec3(cell) * uvec3(0x9E3779B1u, 0x6C8E9CF5u, 0x3D4D51CBu);
    uint bits = spread.x + spread.y + spread.z + 0x2545F491u;
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return bits ^ bits >> 16;
}

/// A random number, at least 0 and below 1, for each unit cell. Give it the `cell` of a repetition or a loop's counter.
float hash(ivec3 cell) { return float(int(zsHash(cell) >> 8)) / 16777216.0; }
float hash(vec3 p) { return hash(ivec3(floor(p))); }
float hash(vec2 p) { return hash(vec3(p, 0)); }
float hash(float p) { return hash(vec3(p, 0, 0)); }

/// Three such numbers, in steps of 1/1024.
vec3 hash3(ivec3 cell) { return vec3(ivec3(uvec3(zsHash(cell)) >> uvec3(0, 10, 20) & 1023u)) / 1024.0; }
vec3 hash3(vec3 p) { return hash3(ivec3(floor(p))); }
vec3 hash3(float p) { return hash3(vec3(p, 0, 0)); }

float zsValueLayer(ivec3 cell, vec2 weight) {
    return mix(mix(hash(cell), hash(cell + ivec3(1, 0, 0)), weight.x),
               mix(hash(cell + ivec3(0, 1, 0)), hash(cell + ivec3(1, 1, 0)), weight.x), weight.y);
}

/// Smooth noise from 0 to 1, which equals `hash` at whole coordinates. The cheapest kind.
float valueNoise(vec2 p) { return zsValueLayer(ivec3(floor(p), 0), smoothstep(0.0, 1.0, fract(p))); }
float valueNoise(vec3 p) {
    ivec3 cell = ivec3(floor(p));
    vec3 weight = smoothstep(0.0, 1.0, fract(p));
    return mix(zsValueLayer(cell, weight.xy), zsValueLayer(cell + ivec3(0, 0, 1), weight.xy), weight.z);
}

float zsRamp(ivec3 cell, vec3 within, ivec3 corner) {
    return dot(2.0 * hash3(cell + corner) - 1.0, within - vec3(corner));
}
float zsGradientLayer(ivec3 cell, vec3 within, vec2 weight, int z) {
    return mix(mix(zsRamp(cell, within, ivec3(0, 0, z)), zsRamp(cell, within, ivec3(1, 0, z)), weight.x),
               mix(zsRamp(cell, within, ivec3(0, 1, z)), zsRamp(cell, within, ivec3(1, 1, z)), weight.x), weight.y);
}

/// Perlin's kind of noise, from -1 to 1, which is 0 at whole coordinates. It hides its grid better than `valueNoise`.
float gradientNoise(vec3 p) {
    ivec3 cell = ivec3(floor(p));
    vec3 t = fract(p), weight = t * t * t * (10.0 + t * (6.0 * t - 15.0));
    float sum = mix(zsGradientLayer(cell, t, weight.xy, 0), zsGradientLayer(cell, t, weight.xy, 1), weight.z);
    return clamp(sum, -1.0, 1.0);
}
float gradientNoise(vec2 p) { return gradientNoise(vec3(p, 0)); }

/// Worley's cells, around one seed in each unit cube, at `cube + hash3(cube)`. Returns the distances to the nearest
/// and the second nearest seed, each at most 1, and a random number for the nearest. `y - x` is 0 on the cells' walls.
vec3 voronoi(vec3 p) {
    // Seeds beyond these 27 cubes are more than 1 away.
    vec3 found = vec3(9, 9, 0);
    for (int z = -1; z <= 1; z++)
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++) {
                ivec3 cube = ivec3(floor(p)) + ivec3(x, y, z);
                vec3 toSeed = vec3(x, y, z) + hash3(cube) - fract(p);
                float squared = dot(toSeed, toSeed);
                found = vec3(min(found.x, squared), min(found.y, max(found.x, squared)),
                             squared < found.x ? hash(cube) : found.z);
            }
    return vec3(sqrt(clamp(found.xy, 1e-20, 1.0)), found.z);
}

/// The distance to the nearest of `voronoi`'s seeds, from 0 to 1: pebbles, scales, hammered metal.
float cellularNoise(vec3 p) { return voronoi(p).x; }

/// Fractional Brownian motion, from 0 to 1: the weighted mean of `octaves` layers of `valueNoise`, each twice as fine
/// as the last and half as strong. Clouds, rust, mountains.
float fbm(vec3 p, int octaves) {
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        weight *= 0.5;
        sum += weight * valueNoise(p);
        p = mat3(2, 4, -4, -4, 4, 2, 4, 2, 4) / 3.0 * p + 0.37;  // Turned and shifted, so that the grids never line up.
    }
    return sum / max(1.0 - weight, 0.5);
}
float fbm(vec2 p, int octaves) {
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        weight *= 0.5;
        sum += weight * valueNoise(p);
        p = mat2(1.2, 1.6, -1.6, 1.2) * p + 0.37;
    }
    return sum / max(1.0 - weight, 0.5);
}
