// Where a frame's pixels go, in each zs_format. Pixels are counted from the bottom left of the whole frame.
#ifndef ZS_OUTPUT_GLSL
#define ZS_OUTPUT_GLSL

#include "srgb.glsl"

const int ZS_FORMAT_RGBA8 = 0, ZS_FORMAT_DISPLAY = 1, ZS_FORMAT_LINEAR = 2, ZS_FORMAT_DITHERED = 3;

layout(std430) buffer ZsPixels { uint zsPixels[]; };
layout(std430) buffer ZsPortableColor { float zsPortableColor[]; };

uniform int zsFormat;
uniform ivec4 zsRegion; // left, bottom, width, height

bool zsInRegion(ivec2 pixel) {
    uvec2 at = uvec2(pixel - zsRegion.xy);
    return at.x < uint(zsRegion.z) && at.y < uint(zsRegion.w);
}

// From 0 to 1, and 0 for NaN.
vec4 zsDisplayable(vec4 color) { return mix(vec4(0), min(color, 1.0), greaterThan(color, vec4(0))); }

// Adding 2^23 rounds to a whole number and leaves it in the lowest bits.
uint zsBytes(vec4 displayed) {
    uvec4 bytes = floatBitsToUint(zsDisplayable(displayed) * 255.0 + 8388608.0);
    return (bytes.r & 255u) | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

// From -0.48 to 0.48, so that exact levels stay flat: the R2 sequence (Roberts, 2018), which has little low frequency.
float zsDither(ivec2 pixel) {
    uint phase = uint(pixel.x) * 3242174889u + uint(pixel.y) * 2447445414u;
    return 0.96 / 16777216.0 * float(int(phase >> 8)) - 0.48;
}

// The pixel must be in the region. The format is compiled in, so the colour that it does not use is never computed.
void zsStorePixel(ivec2 pixel, vec4 displayed, vec4 linear) {
    int index = (zsRegion.y + zsRegion.w - 1 - pixel.y) * zsRegion.z + pixel.x - zsRegion.x;
    if (zsFormat == ZS_FORMAT_RGBA8 || zsFormat == ZS_FORMAT_DITHERED) {
        if (zsFormat == ZS_FORMAT_DITHERED) displayed.rgb += zsDither(pixel) / 255.0;
        zsPixels[index] = zsBytes(displayed);
        return;
    }
    uvec4 words = floatBitsToUint(zsFormat == ZS_FORMAT_LINEAR ? linear : zsDisplayable(displayed));
    zsPixels[4 * index] = words.r;
    zsPixels[4 * index + 1] = words.g;
    zsPixels[4 * index + 2] = words.b;
    zsPixels[4 * index + 3] = words.a;
}

// The result of an exported kernel, which becomes a fragment's colour.
void zsStorePortable(vec4 displayed) {
    displayed = zsDisplayable(displayed);
    zsPortableColor[0] = displayed.r;
    zsPortableColor[1] = displayed.g;
    zsPortableColor[2] = displayed.b;
    zsPortableColor[3] = displayed.a;
}

// Where one of `count` samples lies, from the pixel's centre: a golden-ratio lattice whose mean is the centre, with
// each sample in the middle of one of `count` rows and columns.
vec2 zsSampleOffset(int index, int count) {
    float fromMiddle = float(index) - 0.5 * float(count - 1);
    float row = floor(float(count) * fract(0.5 + 0.618034 * fromMiddle));
    return vec2(fromMiddle, row - 0.5 * float(count - 1)) / float(count);
}

#endif
