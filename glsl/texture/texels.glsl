// Textures in buffers: where a texel is, and what it holds. src/render/texture.h describes the layout.
//
// Each channel's mode is compiled in, so a lookup keeps only the one path that the channel takes.

const int ZS_SHAPE_FLAT = 0, ZS_SHAPE_CUBE = 1, ZS_SHAPE_VOLUME = 2;
const int ZS_TEXELS_NONE = 0, ZS_TEXELS_BYTES = 1, ZS_TEXELS_RED = 2, ZS_TEXELS_FLOATS = 3;
const int ZS_FILTER_NEAREST = 0, ZS_FILTER_LINEAR = 1, ZS_FILTER_MIPMAP = 2;
const int ZS_MAX_LEVELS = 17;
const vec4 ZS_BYTE_UNITS = vec4(1, 256, 65536, 1); // unpacking leaves two of the bytes where they are

uniform int zsChannelShape[4];
uniform int zsChannelFormat[4];
uniform int zsChannelFilter[4];
uniform bool zsChannelRepeats[4];
uniform ivec4 zsChannelSize[4]; // of level 0; then the number of the last level
uniform int zsLevelStart[4 * ZS_MAX_LEVELS];

layout(std430) buffer ZsTexels0 { uint zsTexels0[]; };
layout(std430) buffer ZsTexels1 { uint zsTexels1[]; };
layout(std430) buffer ZsTexels2 { uint zsTexels2[]; };
layout(std430) buffer ZsTexels3 { uint zsTexels3[]; };

// One level of a channel's mipmap. A cube map's six faces lie along z.
struct ZsLevel {
    int channel;
    int start;
    ivec3 size;
};

ZsLevel zsLevel(int channel, int level) {
    if (zsChannelFilter[channel] != ZS_FILTER_MIPMAP || level == 0)
        return ZsLevel(channel, 0, zsChannelSize[channel].xyz);
    ivec3 size = max(zsChannelSize[channel].xyz >> level, 1);
    if (zsChannelShape[channel] != ZS_SHAPE_VOLUME) size.z = zsChannelSize[channel].z;
    return ZsLevel(channel, zsLevelStart[channel * ZS_MAX_LEVELS + level], size);
}

int zsLastLevel(int channel) { return zsChannelFilter[channel] == ZS_FILTER_MIPMAP ? zsChannelSize[channel].w : 0; }

int zsTexelIndex(ZsLevel level, ivec3 at) { return level.start + (at.z * level.size.y + at.y) * level.size.x + at.x; }

uint zsTexelWord(int channel, int index) {
    return channel == 0   ? zsTexels0[index]
           : channel == 1 ? zsTexels1[index]
           : channel == 2 ? zsTexels2[index]
                          : zsTexels3[index];
}

// In the format's own units, which zsTexelValue() converts: filtering comes between them, to scale once.
vec4 zsUnpacked(int channel, uint word) {
    if (zsChannelFormat[channel] == ZS_TEXELS_RED) return vec4(uintBitsToFloat(word));
    return vec4(ivec4(word & 0xFFu, word & 0xFF00u, word & 0xFF0000u, word >> 24));
}

vec4 zsStoredTexel(ZsLevel level, ivec3 at) {
    int channel = level.channel, index = zsTexelIndex(level, at);
    if (zsChannelFormat[channel] != ZS_TEXELS_FLOATS) return zsUnpacked(channel, zsTexelWord(channel, index));
    return uintBitsToFloat(uvec4(zsTexelWord(channel, 4 * index), zsTexelWord(channel, 4 * index + 1),
                                 zsTexelWord(channel, 4 * index + 2), zsTexelWord(channel, 4 * index + 3)));
}

// What is missing reads as in WebGL: 0 for a colour and 1 for alpha.
vec4 zsTexelValue(int channel, vec4 stored) {
    int format = zsChannelFormat[channel];
    if (format == ZS_TEXELS_NONE) return vec4(0, 0, 0, 1);
    if (format == ZS_TEXELS_RED) return vec4(stored.r, 0, 0, 1);
    return format == ZS_TEXELS_BYTES ? stored * (1.0 / (255.0 * ZS_BYTE_UNITS)) : stored;
}

// The corners of a cell of texels, and a point's place between them.
struct ZsTaps {
    ivec3 low, high;
    vec3 share;
};

// Of texels that are one word each. A processor loads two neighbouring words as quickly as one.
vec4 zsBlendWords(ZsLevel level, ZsTaps taps, int z) {
    int channel = level.channel, across = taps.high.x - taps.low.x;
    int below = zsTexelIndex(level, ivec3(taps.low.xy, z)), above = below + (taps.high.y - taps.low.y) * level.size.x;
    uvec4 words = uvec4(zsTexelWord(channel, below), zsTexelWord(channel, below + 1), zsTexelWord(channel, above),
                        zsTexelWord(channel, above + 1));
    if (across != 1) words.yw = uvec2(zsTexelWord(channel, below + across), zsTexelWord(channel, above + across));
    return mix(mix(zsUnpacked(channel, words.x), zsUnpacked(channel, words.y), taps.share.x),
               mix(zsUnpacked(channel, words.z), zsUnpacked(channel, words.w), taps.share.x), taps.share.y);
}

vec4 zsBlendSquare(ZsLevel level, ZsTaps taps, int z) {
    if (zsChannelFormat[level.channel] != ZS_TEXELS_FLOATS) return zsBlendWords(level, taps, z);
    vec4 below = mix(zsStoredTexel(level, ivec3(taps.low.x, taps.low.y, z)),
                     zsStoredTexel(level, ivec3(taps.high.x, taps.low.y, z)), taps.share.x);
    vec4 above = mix(zsStoredTexel(level, ivec3(taps.low.x, taps.high.y, z)),
                     zsStoredTexel(level, ivec3(taps.high.x, taps.high.y, z)), taps.share.x);
    return mix(below, above, taps.share.y);
}

vec4 zsBlendCube(ZsLevel level, ZsTaps taps) {
    return mix(zsBlendSquare(level, taps, taps.low.z), zsBlendSquare(level, taps, taps.high.z), taps.share.z);
}
