// Makes one level of channel 0's mipmap from the level before: each texel is the finer level, filtered at its centre.

layout(std430) buffer ZsCoarser { uint zsCoarser[]; }; // the same buffer as channel 0
uniform int zsCoarserLevel;

void zsStoreCoarser(int index, vec4 stored) {
    if (zsChannelFormat[0] == ZS_TEXELS_BYTES) {
        uvec4 bytes = uvec4(ivec4(stored / ZS_BYTE_UNITS + 0.5));
        zsCoarser[index] = bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
    } else if (zsChannelFormat[0] == ZS_TEXELS_RED) {
        zsCoarser[index] = floatBitsToUint(stored.r);
    } else {
        for (int i = 0; i < 4; i++) zsCoarser[4 * index + i] = floatBitsToUint(stored[i]);
    }
}

// The rows of all slices or faces follow one another along y.
void zsShrink(ivec2 index) {
    ZsLevel finer = zsLevel(0, zsCoarserLevel - 1), coarser = zsLevel(0, zsCoarserLevel);
    int slice = coarser.size.z > 1 ? index.y / coarser.size.y : 0;
    ivec3 at = ivec3(index.x, index.y - slice * coarser.size.y, slice);
    vec3 position = (vec3(at) + 0.5) * (vec3(finer.size) / vec3(coarser.size));
    ZsTaps taps = zsKeptInside(finer, zsTapsAround(0, position));
    vec4 stored = zsChannelShape[0] == ZS_SHAPE_VOLUME ? zsBlendCube(finer, taps) : zsBlendSquare(finer, taps, at.z);
    zsStoreCoarser(zsTexelIndex(coarser, at), stored);
}
