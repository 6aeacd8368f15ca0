// A walking dragon of a hundred parts, most of them blended.

float ball(vec3 p, float r) { return length(p) - r; }
float limb(vec3 p, vec3 a, vec3 b, float r) {
    float t = clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
    return length(p - mix(a, b, t)) - r;
}
float melt(float a, float b, float k) {
    float h = max(k - abs(a - b), 0.0) / k;
    return min(a, b) - 0.25 * k * h * h;
}
vec2 nearer(vec2 a, vec2 b) { return a.x < b.x ? a : b; }

// x: distance, y: material number
vec2 map(vec3 p) {
    float body = limb(p, vec3(0.0, 1.25, 0.0), vec3(0.0, 1.75, 0.05), 0.36);
    body = melt(body, ball(p - vec3(0.0, 1.15, 0.1), 0.42), 0.15);
    body = melt(body, ball(p - vec3(0.0, 2.4, 0.15), 0.33), 0.15);
    body = melt(body, limb(p, vec3(0.0, 2.3, 0.3), vec3(0.0, 2.27, 0.6), 0.17), 0.1);
    float horn = 1e9, eyes = 1e9;

    // Each side has 30 parts.
    for (int i = 0; i < 2; i++) {
        float side = 2.0 * float(i) - 1.0, swing = 0.25 * side * sin(2.0 * iTime);
        vec3 q = vec3(side * p.x, p.yz);
        vec3 knee = vec3(0.36, 0.55, 0.2 + swing), ankle = vec3(0.34, 0.12, swing);
        vec3 elbow = vec3(0.72, 1.5, -swing), wrist = vec3(0.85, 1.55, 0.42 - swing);
        body = melt(body, limb(q, vec3(0.25, 1.0, 0.0), knee, 0.18), 0.1);
        body = melt(body, limb(q, knee, ankle, 0.12), 0.06);
        body = melt(body, limb(q, vec3(0.36, 1.85, 0.0), elbow, 0.12), 0.1);
        body = melt(body, limb(q, elbow, wrist, 0.09), 0.05);
        for (int j = 0; j < 4; j++) {
            float spread = float(j) - 1.5;
            vec3 knuckle = wrist + vec3(0.08 * spread, 0.06, 0.17), tip = knuckle + vec3(0.03 * spread, -0.05, 0.1);
            vec3 toe = ankle + vec3(0.1 * spread, -0.06, 0.28);
            body = melt(body, limb(q, wrist, knuckle, 0.035), 0.04);
            body = melt(body, limb(q, knuckle, tip, 0.03), 0.02);
            body = melt(body, limb(q, ankle, toe, 0.055), 0.04);
            horn = min(horn, ball(q - tip - vec3(0.0, -0.01, 0.03), 0.025));
            horn = min(horn, ball(q - toe - vec3(0.0, 0.0, 0.05), 0.04));
            vec3 segment = vec3(0.2, 2.68, 0.05) + vec3(0.05, 0.08, 0.0) * float(j);
            horn = min(horn, ball(q - segment, 0.08 - 0.015 * float(j)));
        }
        body = melt(body, ball(q - vec3(0.33, 2.48, 0.05), 0.08), 0.06);
        eyes = min(eyes, ball(q - vec3(0.15, 2.52, 0.4), 0.06));
    }

    // The tail has 36.
    for (int i = 0; i < 18; i++) {
        float t = float(i) / 17.0;
        vec3 centre = vec3(-1.3 * t * t + 0.2 * t * sin(5.0 * t - iTime), 1.0 - 2.2 * t + 2.4 * t * t, -0.3 - 1.1 * t);
        float radius = 0.24 - 0.18 * t;
        body = melt(body, ball(p - centre, radius), 0.08);
        horn = min(horn, ball(p - centre - vec3(0.0, radius + 0.02, 0.0), 0.3 * radius));
    }

    return nearer(nearer(vec2(p.y, 0.0), vec2(body, 1.0)), nearer(vec2(horn, 2.0), vec2(eyes, 3.0)));
}

vec3 paintOf(float number) {
    if (number < 0.5) return vec3(0.5);
    return number < 1.5 ? vec3(0.12, 0.45, 0.2) : number < 2.5 ? vec3(0.9, 0.7, 0.3) : vec3(0.02);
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
    const vec3 sky = vec3(0.55, 0.66, 0.82);
    vec2 uv = (2.0 * pixel - iResolution.xy) / iResolution.y;
    vec3 origin = vec3(-3.0, 2.4, 4.0);
    vec3 forward = normalize(vec3(-0.2, 1.45, 0.0) - origin);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 dir = normalize(2.8 * forward + uv.x * right + uv.y * cross(right, forward));

    float t = 0.0;
    for (int i = 0; i < 256 && t < 60.0; i++) {
        float d = map(origin + t * dir).x;
        if (d < 0.001) break;
        t += d;
    }

    vec3 lit = sky;
    if (t < 60.0) {
        vec3 p = origin + t * dir, n = normalAt(p);
        vec3 albedo = paintOf(map(p).y);
        vec3 toLight = normalize(vec3(-0.2, 0.8, 0.7)), tint = vec3(1.0, 0.9, 0.75);
        float reach = 12.0;
        float diffuse = max(dot(n, toLight), 0.0);
        lit = 0.4 * albedo * sky * occlusion(p, n);
        if (diffuse > 0.0) lit += albedo * tint * diffuse * shadow(p + 0.01 * n, toLight, reach);
        lit = mix(sky, lit, exp(-0.04 * t));
    }
    color = vec4(pow(lit, vec3(1.0 / 2.2)), 1.0);
}
