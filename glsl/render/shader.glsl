// The kernels that run a `mainImage` shader: into the picture, into a buffer, and over a cube map's faces.
#include "output.glsl"

uniform int zsSamples;
uniform bool zsTransparent;
uniform bool zsRawColor; // `fragColor` is data, or linear light already

// Replaced by linking.
void zsUserImage(out vec4 color, vec2 at) { color = vec4(0); }
void zsUserCubemap(out vec4 color, vec2 at, vec3 origin, vec3 direction) { color = vec4(0); }
void zsClearGlobals() {}
void zsInitialiseUser() {}

// The initial values of globals may depend on gl_FragCoord.
void zsStartFragment(vec2 at) {
    gl_FragCoord = vec4(at, 0.5, 1);
    zsInitialiseUser();
}

// A discarded fragment shows what is behind the site's canvas: black.
vec4 zsShade(vec2 at) {
    vec4 color;
    zsStartFragment(at);
    zsUserImage(color, at);
    if (zsDiscarded) color = vec4(0);
    return vec4(color.rgb, zsTransparent ? color.a : 1.0);
}

vec4 zsLinearOf(vec4 color) { return zsRawColor ? color : vec4(zsToLinear(color.rgb), color.a); }

// Samples are averaged as the light that a display would give for each, weighted by alpha.
vec4 zsAverage(vec2 center) {
    vec4 sum = vec4(0);
    for (int i = 0; i < zsSamples; i++) {
        zsClearGlobals();
        vec4 color = zsShade(center + zsSampleOffset(i, zsSamples));
        color = zsLinearOf(zsFormat == ZS_FORMAT_LINEAR ? color : zsDisplayable(color));
        sum += vec4(color.rgb * color.a, color.a);
    }
    vec3 mean = sum.a != 0.0 ? sum.rgb / sum.a : vec3(0);
    return vec4(mean, zsTransparent ? sum.a / float(zsSamples) : 1.0);
}

void zsShadePixel(ivec2 pixel, out vec4 displayed, out vec4 linear) {
    if (zsSamples == 1) {
        displayed = zsShade(vec2(pixel) + 0.5);
        linear = zsLinearOf(displayed);
    } else {
        linear = zsAverage(vec2(pixel) + 0.5);
        displayed = zsRawColor ? linear : vec4(zsToSrgb(linear.rgb), linear.a);
    }
}

// Launches cover whole 2x2 blocks, for derivatives, so they may reach past the region.
void zsDrawImage(ivec2 pixel) {
    vec4 displayed, linear;
    zsShadePixel(pixel, displayed, linear);
    if (zsInRegion(pixel)) zsStorePixel(pixel, displayed, linear);
}

void zsPortable(ivec2 pixel) {
    vec4 displayed, linear;
    zsShadePixel(pixel, displayed, linear);
    zsStorePortable(displayed);
}

layout(std430) buffer ZsTarget { float zsTarget[]; };
layout(std430) buffer ZsTargetBefore { float zsTargetBefore[]; }; // what the pass made in the previous frame
uniform ivec2 zsTargetSize;

void zsStoreTarget(ivec2 at, vec4 color) {
    int index = 4 * (at.y * zsTargetSize.x + at.x);
    if (zsDiscarded)
        color = vec4(zsTargetBefore[index], zsTargetBefore[index + 1], zsTargetBefore[index + 2],
                     zsTargetBefore[index + 3]);
    zsTarget[index] = color.r;
    zsTarget[index + 1] = color.g;
    zsTarget[index + 2] = color.b;
    zsTarget[index + 3] = color.a;
}

void zsDrawBuffer(ivec2 pixel) {
    vec4 color;
    zsStartFragment(vec2(pixel) + 0.5);
    zsUserImage(color, vec2(pixel) + 0.5);
    if (all(lessThan(pixel, zsTargetSize))) zsStoreTarget(pixel, color);
}

// The six faces follow one another along y.
void zsDrawCube(ivec2 index) {
    int side = zsTargetSize.x, face = index.y / side;
    vec2 at = vec2(index.x, index.y - face * side) + 0.5;
    vec4 color;
    zsStartFragment(at);
    zsUserCubemap(color, at, vec3(0), normalize(zsFromFace(at / float(side), face)));
    zsStoreTarget(index, color);
}
