// Mountains and lakes to the horizon: a height field of seven octaves of noise, in haze.

float hash(ivec2 cell) {
    uint h = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x6C8E9CF5u + 0x2545F491u;
    h = (h ^ (h >> 16)) * 0x85EBCA6Bu;
    h = (h ^ (h >> 13)) * 0xC2B2AE35u;
    return float((h ^ (h >> 16)) >> 8) / 16777216.0;
}

float noise(vec2 p) {
    ivec2 c = ivec2(floor(p));
    vec2 w = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(c), hash(c + ivec2(1, 0)), w.x), mix(hash(c + ivec2(0, 1)), hash(c + ivec2(1, 1)), w.x), w.y);
}

float fbm(vec2 p) {
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < 7; i++) {
        weight *= 0.5;
        sum += weight * noise(p);
        p = mat2(1.2, 1.6, -1.6, 1.2) * p + 0.37;
    }
    return sum / (1.0 - weight);
}

float map(vec3 p) { return min(0.6 * (p.y - 6.0 * fbm(0.12 * p.xz)), p.y - 1.84); }

vec3 groundColor(vec3 p) {
    vec3 land = mix(vec3(0.12, 0.2, 0.06), vec3(0.35, 0.28, 0.22), smoothstep(2.0, 3.5, p.y));
    return p.y < 1.85 ? vec3(0.03, 0.1, 0.16) : mix(land, vec3(0.9), smoothstep(4.4, 4.8, p.y));
}

vec3 normalAt(vec3 p) {
    vec2 e = vec2(0.01, 0.0);
    return normalize(vec3(map(p + e.xyy) - map(p - e.xyy), map(p + e.yxy) - map(p - e.yxy),
                          map(p + e.yyx) - map(p - e.yyx)));
}

float shadow(vec3 origin, vec3 dir, float far) {
    float lit = 1.0, t = 0.02;
    for (int i = 0; i < 64 && t < far; i++) {
        float d = map(origin + t * dir);
        if (d < 0.001) return 0.0;
        lit = min(lit, 12.0 * d / t);
        t += d;
    }
    return lit;
}

float occlusion(vec3 p, vec3 n) {
    float sum = 0.0, weight = 1.0;
    for (int i = 1; i <= 5; i++) {
        float h = 0.06 * float(i);
        sum += weight * (h - map(p + h * n));
        weight *= 0.7;
    }
    return clamp(1.0 - 2.5 * sum, 0.0, 1.0);
}

void mainImage(out vec4 color, in vec2 pixel) {
    const vec3 sky = vec3(0.6, 0.7, 0.85);
    vec2 uv = (2.0 * pixel - iResolution.xy) / iResolution.y;
    vec3 origin = vec3(0.0, 6.0, -iTime);
    vec3 forward = normalize(vec3(2.0, 4.0, -10.0 - iTime) - origin);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 dir = normalize(2.0 * forward + uv.x * right + uv.y * cross(right, forward));

    float t = 0.0;
    for (int i = 0; i < 256 && t < 150.0; i++) {
        float d = map(origin + t * dir);
        if (d < 0.001 * t) break;
        t += d;
    }

    vec3 lit = sky;
    if (t < 150.0) {
        vec3 p = origin + t * dir, n = normalAt(p);
        vec3 albedo = groundColor(p);
        vec3 toLight = normalize(vec3(-0.8, 0.45, -0.2)), tint = vec3(1.0, 0.9, 0.75);
        float reach = 30.0;
        float diffuse = max(dot(n, toLight), 0.0);
        lit = 0.4 * albedo * sky * occlusion(p, n);
        if (diffuse > 0.0) lit += albedo * tint * diffuse * shadow(p + 0.01 * n, toLight, reach);
        lit = mix(sky, lit, exp(-0.015 * t));
    }
    color = vec4(pow(lit, vec3(1.0 / 2.2)), 1.0);
}
