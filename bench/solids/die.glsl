// A die with its corners rounded off by a ball, and its 21 pips drilled with flat bottoms.
float pip(vec3 p, float u, float v) { return max(length(p.xy - vec2(u, v)) - 0.16, 0.8 - p.z); }
float pair(vec3 p, float u, float v) { return min(pip(p, u, v), pip(p, -u, -v)); }
float four(vec3 p) { return min(pair(p, 0.45, 0.45), pair(p, 0.45, -0.45)); }

float scene(vec3 p) {
    vec3 q = abs(p) - 1.0;
    float body = max(max(q.x, max(q.y, q.z)), length(p) - 1.4);
    float oneAndSix = min(pip(p, 0.0, 0.0), min(four(-p), pair(-p, 0.45, 0.0)));
    float twoAndFive = min(pair(p.yzx, 0.45, 0.45), min(four(-p.yzx), pip(-p.yzx, 0.0, 0.0)));
    float threeAndFour = min(min(pair(p.zxy, 0.45, 0.45), pip(p.zxy, 0.0, 0.0)), four(-p.zxy));
    return max(body, -min(oneAndSix, min(twoAndFive, threeAndFour)));
}
