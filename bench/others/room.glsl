// A furnished room under one lamp: every ray ends on a wall, and most pass close to a chair.

float block(vec3 p, vec3 reach) {
    vec3 q = abs(p) - reach;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}
vec2 nearer(vec2 a, vec2 b) { return a.x < b.x ? a : b; }

// x: distance, y: material number
vec2 map(vec3 p) {
    vec3 pane = vec3(p.x + 4.0, p.y - 1.7, abs(p.z) - 1.2);
    float walls = max(-block(p - vec3(0.0, 1.5, 0.0), vec3(4.0, 1.5, 4.0)), -block(pane, vec3(0.2, 0.7, 0.6)));
    float beams = block(vec3(p.x, p.y - 2.95, mod(p.z, 1.0) - 0.5), vec3(4.0, 0.12, 0.07));

    float table = min(block(p - vec3(0.0, 0.76, 0.0), vec3(1.2, 0.03, 0.55)),
                      block(vec3(abs(p.x) - 1.05, p.y - 0.37, abs(p.z) - 0.42), vec3(0.04, 0.37, 0.04)));
    float chairs = 1e9;
    for (int i = 0; i < 6; i++) {
        vec3 q = vec3(p.x - 0.75 * float(i / 2 - 1), p.y, (i % 2 == 0 ? p.z : -p.z) - 0.8 - 0.04 * float(i));
        chairs = min(chairs, block(q - vec3(0.0, 0.45, 0.0), vec3(0.21, 0.02, 0.21)));
        chairs = min(chairs, block(vec3(abs(q.x) - 0.18, q.y - 0.22, abs(q.z) - 0.18), vec3(0.02, 0.22, 0.02)));
        chairs = min(chairs, block(q - vec3(0.0, 0.72, 0.2), vec3(0.21, 0.26, 0.015)));
    }

    vec3 s = p - vec3(0.0, 1.1, -3.8);
    float level = mod(s.y + 0.25, 0.5) - 0.25;
    float shelves = max(block(s, vec3(2.0, 1.28, 0.2)),
                        -block(vec3(s.x, level - 0.03, s.z - 0.1), vec3(1.95, 0.2, 0.25)));
    float books = max(block(vec3(mod(s.x, 0.09) - 0.045, level, s.z), vec3(0.035, 0.17, 0.13)),
                      block(s, vec3(1.6, 1.2, 1.0)));

    float bowl = max(abs(length(p - vec3(0.3, 1.0, 0.0)) - 0.2) - 0.01, p.y - 0.93);
    float rug = block(p, vec3(2.0, 0.01, 1.6));

    vec2 hit = vec2(min(walls, bowl), 0.0);
    hit = nearer(hit, vec2(min(min(beams, shelves), min(table, chairs)), 1.0));
    return nearer(hit, vec2(min(books, rug), 2.0));
}

vec3 paintOf(float number) {
    return number < 0.5 ? vec3(0.75, 0.72, 0.65) : number < 1.5 ? vec3(0.35, 0.17, 0.07) : vec3(0.45, 0.06, 0.05);
}

vec3 normalAt(vec3 p) {
    vec2 e = vec2(0.001, 0.0);
    return normalize(vec3(map(p + e.xyy).x - map(p - e.xyy).x, map(p + e.yxy).x - map(p - e.yxy).x,
                          map(p + e.yyx).x - map(p - e.yyx).x));
}

float shadow(vec3 origin, vec3 dir, float far) {
    float lit = 1.0, t = 0.02;
    for (int i = 0; i < 64 && t < far; i++) {
        float d = map(origin + t * dir).x;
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
        sum += weight * (h - map(p + h * n).x);
        weight *= 0.7;
    }
    return clamp(1.0 - 2.5 * sum, 0.0, 1.0);
}

void mainImage(out vec4 color, in vec2 pixel) {
    const vec3 sky = vec3(0.7, 0.7, 0.75);
    vec2 uv = (2.0 * pixel - iResolution.xy) / iResolution.y;
    vec3 origin = vec3(2.8 + 0.2 * sin(iTime), 1.6, 3.2);
    vec3 forward = normalize(vec3(-0.4, 1.0, -0.6) - origin);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 dir = normalize(2.0 * forward + uv.x * right + uv.y * cross(right, forward));

    float t = 0.0;
    for (int i = 0; i < 256 && t < 20.0; i++) {
        float d = map(origin + t * dir).x;
        if (d < 0.001) break;
        t += d;
    }

    vec3 lit = sky;
    if (t < 20.0) {
        vec3 p = origin + t * dir, n = normalAt(p);
        vec3 albedo = paintOf(map(p).y);
        float reach = distance(vec3(0.0, 2.2, 0.3), p);
        vec3 toLight = (vec3(0.0, 2.2, 0.3) - p) / reach, tint = vec3(3.5, 3.0, 2.2) / (reach * reach);
        float diffuse = max(dot(n, toLight), 0.0);
        lit = 0.4 * albedo * sky * occlusion(p, n);
        if (diffuse > 0.0) lit += albedo * tint * diffuse * shadow(p + 0.01 * n, toLight, reach);
    }
    color = vec4(pow(lit, vec3(1.0 / 2.2)), 1.0);
}
