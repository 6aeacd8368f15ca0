// Wrapping, filtering and the choice of mipmap levels, after section 3.8.10 of OpenGL ES 3.0.
#include "cube.glsl"
#include "texels.glsl"

// ivec3() of whole numbers below 2^22, at a fraction of its cost: the sum has them in its lowest bits.
ivec3 zsSmallInt(vec3 whole) { return floatBitsToInt(whole + 12582912.0) - 0x4B400000; }

// From 0 to the level's size.
vec3 zsWrapped(ZsLevel level, vec3 at, ivec3 offset) {
    vec3 size = vec3(level.size);
    if (offset != ivec3(0)) at += vec3(offset) / size;
    return size * (zsChannelRepeats[level.channel] ? fract(at) : clamp(at, 0.0, 1.0));
}

// `position` is in texels. The taps may be one texel outside the level.
ZsTaps zsTapsAround(int channel, vec3 position) {
    position -= 0.5;
    // Graphics hardware keeps eight bits of the fraction. Feedback buffers rely on that to read a texel exactly,
    // through a coordinate that was divided by the resolution.
    if (zsChannelFormat[channel] == ZS_TEXELS_FLOATS) position = roundEven(position * 256.0) * (1.0 / 256.0);
    vec3 low = floor(position);
    ivec3 first = zsSmallInt(low);
    return ZsTaps(first, first + 1, position - low);
}

ZsTaps zsKeptInside(ZsLevel level, ZsTaps taps) {
    ivec3 last = level.size - 1;
    if (!zsChannelRepeats[level.channel]) return ZsTaps(max(taps.low, 0), min(taps.high, last), taps.share);
    return ZsTaps(mix(taps.low, last, lessThan(taps.low, ivec3(0))),
                  mix(taps.high, ivec3(0), greaterThan(taps.high, last)), taps.share);
}

vec4 zsFilterGrid(ZsLevel level, vec3 at, ivec3 offset) {
    int channel = level.channel;
    bool isFlat = zsChannelShape[channel] == ZS_SHAPE_FLAT;
    vec3 position = zsWrapped(level, at, offset);
    if (zsChannelFilter[channel] == ZS_FILTER_NEAREST) {
        ivec3 nearest = min(zsSmallInt(floor(position)), level.size - 1);
        return zsStoredTexel(level, ivec3(nearest.xy, isFlat ? 0 : nearest.z));
    }
    ZsTaps taps = zsKeptInside(level, zsTapsAround(channel, position));
    if (!isFlat) return zsBlendCube(level, taps);
    if (zsChannelFormat[channel] == ZS_TEXELS_FLOATS && taps.share.xy == vec2(0))
        return zsStoredTexel(level, ivec3(taps.low.xy, 0));
    return zsBlendSquare(level, taps, 0);
}

// `point` is one that zsCubePoint() gave.
ivec3 zsNearestOnFace(ZsLevel level, vec3 point) {
    return ivec3(clamp(ivec2(point.xy * float(level.size.x)), 0, level.size.x - 1), point.z);
}

// A tap past the edge of its face reads the neighbouring face, so that no seam shows.
vec4 zsBlendAcrossEdge(ZsLevel level, ZsTaps taps, int face) {
    vec4 sum = vec4(0);
    for (int corner = 0; corner < 4; corner++) {
        ivec2 beyond = ivec2(corner & 1, corner >> 1);
        vec2 weights = mix(1.0 - taps.share.xy, taps.share.xy, bvec2(beyond));
        vec3 direction = zsFromFace((vec2(taps.low.xy + beyond) + 0.5) / float(level.size.x), face);
        sum += weights.x * weights.y * zsStoredTexel(level, zsNearestOnFace(level, zsCubePoint(direction)));
    }
    return sum;
}

vec4 zsFilterCube(ZsLevel level, vec3 point) {
    if (zsChannelFilter[level.channel] == ZS_FILTER_NEAREST) return zsStoredTexel(level, zsNearestOnFace(level, point));
    ZsTaps taps = zsTapsAround(level.channel, point * float(level.size.x));
    if (min(taps.low.x, taps.low.y) < 0 || max(taps.high.x, taps.high.y) >= level.size.x)
        return zsBlendAcrossEdge(level, taps, int(point.z));
    return zsBlendSquare(level, taps, int(point.z));
}

vec4 zsFilterLevel(int channel, int number, vec3 at, ivec3 offset) {
    ZsLevel level = zsLevel(channel, number);
    if (zsChannelShape[channel] == ZS_SHAPE_CUBE) return zsFilterCube(level, zsCubePoint(at));
    return zsFilterGrid(level, at, offset);
}

vec4 zsSampleAt(int channel, vec3 at, float lod, ivec3 offset) {
    if (zsChannelFormat[channel] == ZS_TEXELS_NONE) return zsTexelValue(channel, vec4(0));
    if (zsChannelFilter[channel] != ZS_FILTER_MIPMAP)
        return zsTexelValue(channel, zsFilterLevel(channel, 0, at, offset));
    // Graphics hardware keeps eight bits of this fraction too. So rounding noise never costs a second level.
    lod = lod > 0.0 ? min(roundEven(lod * 256.0) * (1.0 / 256.0), float(zsLastLevel(channel))) : 0.0;
    int finer = int(lod);
    float share = lod - float(finer);
    vec4 stored = zsFilterLevel(channel, finer, at, offset);
    if (share > 0.0) stored = mix(stored, zsFilterLevel(channel, finer + 1, at, offset), share);
    return zsTexelValue(channel, stored);
}

// How far a small step from `at` moves over level 0, in texels.
vec3 zsTexelStep(int channel, vec3 at, vec3 change) {
    vec3 size = vec3(zsChannelSize[channel].xyz);
    if (zsChannelShape[channel] != ZS_SHAPE_CUBE) return change * size;
    int face = zsCubeFace(at);
    vec3 local = zsToFace(at, face), moved = zsToFace(change, face);
    return vec3((moved.xy * local.z - local.xy * moved.z) * (0.5 * size.x / (local.z * local.z)), 0);
}

float zsLodOfSteps(vec3 dx, vec3 dy) { return 0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1e-30)); }

float zsLodOf(int channel, vec3 at, vec3 dx, vec3 dy) {
    return zsLodOfSteps(zsTexelStep(channel, at, dx), zsTexelStep(channel, at, dy));
}

// Outside the texture, WebGL gives zeros.
vec4 zsFetch(int channel, ivec3 at, int number) {
    if (zsChannelFormat[channel] == ZS_TEXELS_NONE) return zsTexelValue(channel, vec4(0));
    ZsLevel level = zsLevel(channel, clamp(number, 0, ZS_MAX_LEVELS - 1));
    bool inside =
        all(lessThan(uvec3(at), uvec3(level.size))) && (number == 0 || uint(number) <= uint(zsLastLevel(channel)));
    return zsTexelValue(channel, mix(vec4(0), zsStoredTexel(level, at), bvec4(inside)));
}
