// Anti-aliasing that spends its rays on edges. field_edges.c launches these steps:
//
// 1. A first look at each pixel of the region and of a border around it.
// 2. A search of those for edges. Where a lens has blurred everything widely, neighbours share their light instead.
// 3. More looks at the edges. Each has a lane of its own, so that the lanes of a vector take much the same way.
// 4. The means of those.

#include "pixel.glsl"

layout(std430) buffer ZsFirstLook { uint zsFirstLook[]; }; // displayed colours, a byte a channel
layout(std430) buffer ZsEdgeLight { float zsEdgeLight[]; }; // four for each look of a batch

// The counts of faint and of strong edges. Then their places: the faint from the start, and the strong from the end.
layout(std430) buffer ZsEdges { uint zsEdges[]; };

// Through a lens, the first look's light as four halves. The sign of the last is set unless it is widely blurred.
layout(std430) buffer ZsLensLook { uint zsLensLook[]; };

uniform ivec4 zsLooked; // the region and its border, as far as that is in the frame
uniform ivec2 zsBatch;  // the first word in zsEdges, and how many
uniform int zsLookBits; // each of those gets 2 to this power looks; 0 in the first look

// A pixel is on an edge when it differs by this, of 255, from the mean of two opposite neighbours.
const int ZS_CONTRAST = 4, ZS_STRONG_CONTRAST = 16;

// Few of a first look's rays meet a small, bright light, and sharing them would leave its disc ragged.
const float ZS_SPARKLE = 0.6;

// Launches over a batch are this wide.
const int ZS_BATCH_COLUMNS = 64;

// Blocks of 8x8 run together, so each takes a run of numbers.
int zsBatchIndex(ivec2 at) { return (at.y & ~7) * ZS_BATCH_COLUMNS + (at.x & ~7) * 8 + (at.y & 7) * 8 + (at.x & 7); }

int zsLookPlace(ivec2 pixel) {
    ivec2 at = clamp(pixel - zsLooked.xy, ivec2(0), zsLooked.zw - 1);
    return at.y * zsLooked.z + at.x;
}

ivec2 zsEdgePixel(int index) {
    int place = int(zsEdges[zsBatch.x + index]), row = place / zsLooked.z;
    return zsLooked.xy + ivec2(place - row * zsLooked.z, row);
}

void zsStoreSeen(ivec2 pixel, ZsSeen seen) {
    ZsPixel value = zsColorPixel(seen);
    zsStorePixel(pixel, value.displayed, value.linear);
}

void zsKeepFirstLook(ivec2 pixel, ZsSeen seen) {
    if (zsInRegion(pixel)) zsStoreSeen(pixel, seen);
    int place = zsLookPlace(pixel);
    zsFirstLook[place] = zsBytes(zsColorPixel(seen).displayed);
    if (!zsHasLens()) return;
    vec4 light = min(seen.light, 6e4);
    zsLensLook[2 * place] = packHalf2x16(light.rg);
    zsLensLook[2 * place + 1] = packHalf2x16(light.ba) | (seen.blurred ? 0u : 1u << 31);
}

// Steps 1 and 3 are one kernel, which halves the code to compile.
void zsLook(ivec2 at) {
    ivec2 pixel = at;
    int index = zsBatchIndex(at), looks = 1 << zsLookBits, rays = zsHasLens() ? ZS_LENS_RAYS : 1, look = 0;
    if (zsLookBits != 0) {
        if (index >> zsLookBits >= zsBatch.y) return;
        pixel = zsEdgePixel(index >> zsLookBits);
        look = index & looks - 1;
    }
    zsEnterTile(pixel >> ZS_TILE_BITS);
    ZsSeen seen = zsSee(pixel, look * rays, rays, looks * rays, zsLookBits == 0);
    if (zsLookBits == 0) zsKeepFirstLook(pixel, seen);
    else
        for (int c = 0; c < 4; c++) zsEdgeLight[4 * index + c] = seen.light[c];
}

// Around a pixel: the mean light, whether all of it is widely blurred, and the brightest pixel's excess over that mean.
struct ZsShared {
    vec4 light;
    bool blurred;
    float sparkle;
};

// The weights, which are 1, 2, 3, 2, 1 each way, count each ninth of zsLensPoint()'s spiral equally.
ZsShared zsShareLight(ivec2 pixel) {
    ZsShared sum = ZsShared(vec4(0), true, 0.0);
    for (int y = -2; y <= 2; y++)
        for (int x = -2; x <= 2; x++) {
            int place = zsLookPlace(pixel + ivec2(x, y));
            uint second = zsLensLook[2 * place + 1];
            vec4 light = vec4(unpackHalf2x16(zsLensLook[2 * place]), unpackHalf2x16(second));
            sum = ZsShared(sum.light + light * (float((3 - abs(x)) * (3 - abs(y))) / 81.0),
                           sum.blurred && second >> 31 == 0u, max(sum.sparkle, zsLargest(light.rgb)));
        }
    sum.sparkle -= zsLargest(sum.light.rgb);
    return sum;
}

ivec4 zsLookAt(ivec2 pixel) { return ivec4(uvec4(zsFirstLook[zsLookPlace(pixel)]) >> uvec4(0, 8, 16, 24) & 255u); }

// How far a pixel is from the mean of two opposite neighbours, twice over.
ivec4 zsBend(ivec2 at, ivec2 way) { return abs(zsLookAt(at - way) + zsLookAt(at + way) - 2 * zsLookAt(at)); }

void zsFindEdges(ivec2 pixel) {
    zsBeginFrame();
    ZsShared around = zsHasLens() ? zsShareLight(pixel) : ZsShared(vec4(0), false, 0.0);
    bool sparkles = around.sparkle > ZS_SPARKLE;
    if (around.blurred && !sparkles) {
        zsStoreSeen(pixel, ZsSeen(around.light, around.light, true));
        return;
    }
    ivec4 bend = max(zsBend(pixel, ivec2(1, 0)), zsBend(pixel, ivec2(0, 1)));
    if (zsHasLens()) bend = max(bend, max(zsBend(pixel, ivec2(1)), zsBend(pixel, ivec2(1, -1))));
    int most = sparkles ? 255 : max(max(bend.r, bend.g), max(bend.b, bend.a));
    // A GPU joins additions of a constant to one word, and would queue up any others.
    uint place = uint(zsLookPlace(pixel));
    if (most > 2 * ZS_STRONG_CONTRAST) zsEdges[uint(1 + zsLooked.z * zsLooked.w) - atomicAdd(zsEdges[1], 1u)] = place;
    else if (most > 2 * ZS_CONTRAST) zsEdges[2u + atomicAdd(zsEdges[0], 1u)] = place;
}

void zsFinishEdges(ivec2 at) {
    int index = zsBatchIndex(at), looks = 1 << zsLookBits;
    if (index >= zsBatch.y) return;
    zsBeginFrame();
    ZsSeen sum = ZsSeen(vec4(0), vec4(0), false);
    for (int i = 0; i < looks; i++) {
        vec4 light;
        for (int c = 0; c < 4; c++) light[c] = zsEdgeLight[4 * (looks * index + i) + c];
        sum = ZsSeen(sum.light + light, sum.toned + zsToned(light), false);
    }
    zsStoreSeen(zsEdgePixel(index), ZsSeen(sum.light / float(looks), sum.toned / float(looks), false));
}
