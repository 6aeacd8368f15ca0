// The kernels that draw a field.
//
// By default a frame takes four launches: what each tile of pixels shares; one
// sample for each pixel of the region and of a border around it; a search of those for edges; and more samples for the
// pixels on edges, gathered so that no vector lane idles.

#include "boxes.glsl"
#include "pixel.glsl"
#include "probe.glsl"

layout(std430) buffer ZsFirstLook { uint zsFirstLook[]; }; // displayed colours, border included, a byte a channel
layout(std430) buffer ZsEdges { uint zsEdges[]; };         // a count, then places in zsFirstLook

uniform ivec3 zsTileGrid; // the first in zsTiles, and how many make a row
uniform int zsSamples;    // compiled in: the same number for every pixel, or 0 for more on edges
uniform bool zsOnEdges;   // which of its two launches zsDraw() is in
uniform int zsPortableSamples;

const int ZS_EDGE_SAMPLES = 8, ZS_LENS_SAMPLES = 64, ZS_PORTABLE_SAMPLES = 4;

// A pixel is on an edge when it differs by this, of 255, from the mean of two opposite neighbours.
const int ZS_CONTRAST = 4;

// The launch over edges is this wide.
const int ZS_EDGE_COLUMNS = 64;

// A tile is 2 to this power pixels wide and high.
const int ZS_TILE_BITS = 3;

// A cone holds a tile's rays only if they are the camera's own.
void zsEnterTile(ivec2 tile) {
    zsTile = ZS_TILE_WORDS * ((tile.y - zsTileGrid.y) * zsTileGrid.z + tile.x - zsTileGrid.x);
    zsHasTile =
        zsHasField && zsShow == ZS_SHOW_COLOR && !zsHasRayHook && !zsHasBendHook && !zsHasLens() && !zsMarchesPlainly();
}

void zsSurveyTiles(ivec2 tile) {
    zsBeginFrame();
    zsEnterTile(tile);
    if (!zsHasTile) return;
    float side = float(1 << ZS_TILE_BITS), corner = 0.7072 * side * zsRows() / iResolution.y;
    if (zsWorld.camera.projection == EQUIRECTANGULAR) corner *= max(2.0 * iResolution.y / iResolution.x, 1.0);
    zsSurveyTile(zsCameraBeam((vec2(tile) + 0.5) * side, vec2(0)), corner, zsSightLimit());
}

int zsLookColumns() { return zsRegion.z + 2; }
int zsLookPlace(ivec2 pixel) { return (pixel.y - zsRegion.y + 1) * zsLookColumns() + pixel.x - zsRegion.x + 1; }

ivec4 zsLookAt(int place) { return ivec4(uvec4(zsFirstLook[place]) >> uvec4(0, 8, 16, 24) & 255u); }

void zsDraw(ivec2 at) {
    ivec2 pixel = at;
    if (zsSamples == 0 && zsOnEdges) {
        // Blocks of 8x8 run together, so each takes a run of the list.
        int entry = (at.y >> 3) * 8 * ZS_EDGE_COLUMNS + (at.x >> 3) * 64 + (at.y & 7) * 8 + (at.x & 7);
        if (entry >= int(zsEdges[0])) return;
        int place = int(zsEdges[1 + entry]), row = place / zsLookColumns();
        pixel = zsRegion.xy - 1 + ivec2(place - row * zsLookColumns(), row);
    }
    zsBeginFrame();
    zsEnterTile(pixel >> ZS_TILE_BITS);
    int count = zsSamples != 0 ? zsSamples : !zsOnEdges ? 1 : zsHasLens() ? ZS_LENS_SAMPLES : ZS_EDGE_SAMPLES;
    ZsPixel value = zsPixel(pixel, count);
    if (zsSamples != 0 || zsInRegion(pixel)) zsStorePixel(pixel, value.displayed, value.linear);

    if (zsSamples == 0 && !zsOnEdges) {
        uvec4 bytes = uvec4(zsDisplayable(value.displayed) * 255.0 + 0.5);
        zsFirstLook[zsLookPlace(pixel)] = bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
    }
}

void zsFindEdges(ivec2 pixel) {
    zsBeginFrame();
    int place = zsLookPlace(pixel), row = zsLookColumns();
    ivec4 twice = 2 * zsLookAt(place);
    ivec4 bend = max(abs(zsLookAt(place - 1) + zsLookAt(place + 1) - twice),
                     abs(zsLookAt(place - row) + zsLookAt(place + row) - twice));
    if (zsHasLens() || max(max(bend.r, bend.g), max(bend.b, bend.a)) > 2 * ZS_CONTRAST)
        zsEdges[1u + atomicAdd(zsEdges[0], 1u)] = uint(place);
}

// The frame as one function of the pixel, for export.
void zsPortable(ivec2 pixel) {
    zsBeginFrame();
    int count = zsSamples != 0 ? zsSamples : zsHasLens() ? ZS_LENS_SAMPLES / 2 : ZS_PORTABLE_SAMPLES;
    zsStorePortable(zsPixel(pixel, zsPortableSamples > 0 ? zsPortableSamples : count).displayed);
}
