// A slab of gyroid without end, pierced by a finer lattice of cosines.

float map(vec3 p) {
    vec3 q = 2.0 * p + vec3(0.0, 0.0, 0.3 * iTime);
    float coarse = (abs(dot(sin(q), cos(q.yzx))) - 0.25) / 3.5;
    float fine = (cos(7.0 * q.x) + cos(7.0 * q.y) + cos(7.0 * q.z) - 0.6) / 24.5;
    return min(max(max(coarse, fine), p.y), p.y + 3.0);
}

vec3 normalAt(vec3 p) {
    vec2 e = vec2(0.001, 0.0);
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
    const vec3 sky = vec3(0.55, 0.66, 0.82);
    vec2 uv = (2.0 * pixel - iResolution.xy) / iResolution.y;
    vec3 origin = vec3(0.5, 2.2, 4.0);
    vec3 forward = normalize(vec3(0.0, -0.3, 0.0) - origin);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 dir = normalize(2.0 * forward + uv.x * right + uv.y * cross(right, forward));

    float t = 0.0;
    for (int i = 0; i < 256 && t < 40.0; i++) {
        float d = map(origin + t * dir);
        if (d < 0.001) break;
        t += d;
    }

    vec3 lit = sky;
    if (t < 40.0) {
        vec3 p = origin + t * dir, n = normalAt(p);
        vec3 albedo = mix(vec3(0.8, 0.35, 0.1), vec3(0.8, 0.75, 0.65), smoothstep(-1.5, 0.0, p.y));
        vec3 toLight = normalize(vec3(-0.5, 0.8, 0.4)), tint = vec3(1.0, 0.9, 0.75);
        float reach = 8.0;
        float diffuse = max(dot(n, toLight), 0.0);
        lit = 0.4 * albedo * sky * occlusion(p, n);
        if (diffuse > 0.0) lit += albedo * tint * diffuse * shadow(p + 0.01 * n, toLight, reach);
        lit = mix(sky, lit, exp(-0.05 * t));
    }
    color = vec4(pow(lit, vec3(1.0 / 2.2)), 1.0);
}
