// A ray marcher written by hand, showing what it finds: hit or miss, depth, steps and normals.
//
// This is a plain Shadertoy shader. Every later scene leaves all but `map` to the renderer.

float map(vec3 p) {
    float ball = length(p - vec3(0, 0.25 * sin(iTime) + 0.3, 0)) - 0.7;
    float ring = length(vec2(length(p.xz) - 1.2, p.y)) - 0.25;
    return min(ball, ring);
}

// The normal is the direction in which the distance grows fastest.
vec3 normalAt(vec3 p) {
    vec2 e = vec2(0.001, 0);
    return normalize(vec3(map(p + e.xyy), map(p + e.yxy), map(p + e.yyx)) - map(p));
}

void mainImage(out vec4 color, in vec2 pixel) {
    // Four panels, each with y from -1 to 1.
    vec2 size = iResolution.xy / 2.0;
    vec2 uv = (2.0 * mod(pixel, size) - size) / size.y;
    bool left = pixel.x < size.x, top = pixel.y >= size.y;

    vec3 eye = vec3(0, 2.4, 3.2), forward = vec3(0, -0.6, -0.8), up = vec3(0, 0.8, -0.6);
    vec3 direction = normalize(2.7 * forward + uv.x * vec3(1, 0, 0) + uv.y * up);

    // Nothing is nearer than `map` says, so the ray can safely hop that far.
    float t = 0.0;
    int steps = 0;
    for (; steps < 100 && t < 10.0; steps++) {
        float d = map(eye + t * direction);
        if (d < 0.001) break;
        t += d;
    }
    bool hit = t < 10.0;

    vec3 shown = vec3(0.07, 0.08, 0.12);
    if (top && left && hit) shown = vec3(0.95, 0.9, 0.8);
    if (top && !left && hit) shown = mix(vec3(0.95, 0.9, 0.8), vec3(0.1, 0.25, 0.45), (t - 2.9) / 1.9);
    if (!top && left) shown += vec3(1.5, 0.7, 0.3) * float(steps) / 40.0;
    if (!top && !left && hit) shown = 0.5 + 0.5 * normalAt(eye + t * direction);
    color = vec4(shown, 1);
}
