// The sRGB transfer function of IEC 61966-2-1, continued past 0 and 1.
#ifndef ZS_SRGB_GLSL
#define ZS_SRGB_GLSL

vec3 zsToLinear(vec3 encoded) {
    vec3 curve = pow((max(encoded, 0.0) + 0.055) * (1.0 / 1.055), vec3(2.4));
    return mix(curve, encoded * (1.0 / 12.92), lessThanEqual(encoded, vec3(0.04045)));
}

vec3 zsToSrgb(vec3 linear) {
    vec3 curve = 1.055 * pow(max(linear, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}

// The same from 0 to 1 alone, to 2e-5 and at a quarter of the cost: a minimax rational function of the square root.
vec3 zsToDisplay(vec3 linear) {
    vec3 s = sqrt(linear);
    vec3 curve =
        (((4.1330837 * s + 10.335126) * s + 1.3497855) * s - 0.047038261) / ((5.7765123 * s + 8.9944446) * s + 1.0);
    return mix(curve, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}

#endif
