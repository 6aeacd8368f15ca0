// The kernels that draw a field.

#include "boxes.glsl"
#include "edges.glsl"
#include "probe.glsl"
#include "report.glsl"

uniform int zsSamples; // compiled in: the same number for every pixel, or 0 for more on edges
uniform int zsPortableSamples;

const int ZS_PORTABLE_SAMPLES = 4;

void zsSurveyTiles(ivec2 tile) {
    zsBeginFrame();
    if (tile == zsTileGrid.xy) zsReportFrame();
    zsEnterTile(tile);
    if (!zsHasTile) return;
    float side = float(1 << ZS_TILE_BITS), corner = 0.7072 * side * zsRows() / iResolution.y;
    if (zsWorld.camera.projection == EQUIRECTANGULAR) corner *= max(2.0 * iResolution.y / iResolution.x, 1.0);
    ZsBeam beam = zsCameraBeam((vec2(tile) + 0.5) * side, vec2(0));
    vec2 radii = corner * vec2(beam.width, beam.spread);
    if (zsHasLens()) radii += zsWorld.camera.aperture * vec2(1, 1.1 / zsFocusReach(beam.direction));
    zsSurveyTile(beam, radii, zsSightLimit());
}

void zsDraw(ivec2 at) {
    zsBeginFrame();
    if (zsSamples == 0) {
        zsLook(at);
    } else {
        zsEnterTile(at >> ZS_TILE_BITS);
        ZsPixel value = zsPixel(at, zsSamples);
        zsStorePixel(at, value.displayed, value.linear);
    }
    zsReportSides();
}

// The frame as one function of the pixel, for export.
void zsPortable(ivec2 pixel) {
    zsBeginFrame();
    int count = zsSamples != 0 ? zsSamples : ZS_PORTABLE_SAMPLES * (zsHasLens() ? ZS_LENS_RAYS : 1);
    zsStorePortable(zsPixel(pixel, zsPortableSamples > 0 ? zsPortableSamples : count).displayed);
}
