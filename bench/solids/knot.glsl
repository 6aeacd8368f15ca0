// Sixty balls along a trefoil knot: a long function.
float scene(vec3 p) {
    float d = 10.0;
    for (int i = 0; i < 60; i++) {
        float t = 6.2831853 * float(i) / 60.0;
        vec3 centre = 0.27 * vec3(sin(t) + 2.0 * sin(2.0 * t), cos(t) - 2.0 * cos(2.0 * t), -sin(3.0 * t));
        d = min(d, length(p - centre) - 0.12);
    }
    return d;
}
