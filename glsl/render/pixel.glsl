// A pixel's value from its samples, in colour or as one of the views that explain a scene.

#include "lens.glsl"
#include "output.glsl"
#include "path.glsl"
#include "slice.glsl"
#include "tone.glsl"

// The values of zs_show.
const int ZS_SHOW_COLOR = 0, ZS_SHOW_DEPTH = 1, ZS_SHOW_NORMAL = 2, ZS_SHOW_POSITION = 3, ZS_SHOW_STEPS = 4,
          ZS_SHOW_SLICE = 5;

// All of these are compiled in.
uniform int zsShow;
uniform bool zsTransparent;
uniform vec3 zsBackground; // sRGB

// As zsStorePixel() takes them.
struct ZsPixel {
    vec4 displayed, linear;
};

// A cone holds a tile's rays only if they are the camera's own.
void zsEnterTile(ivec2 tile) {
    zsTile = ZS_TILE_WORDS * ((tile.y - zsTileGrid.y) * zsTileGrid.z + tile.x - zsTileGrid.x);
    zsHasTile = zsHasField && zsShow == ZS_SHOW_COLOR && !zsHasRayHook && !zsHasBendHook && !zsMarchesPlainly();
}

// From a mean whose colour is weighted by its cover.
vec4 zsOverBackground(vec4 mean) {
    if (!zsHidesSky) return vec4(mean.rgb, 1);
    if (zsTransparent) return vec4(mean.rgb / max(mean.a, 1e-6), mean.a);
    return vec4(mean.rgb + (1.0 - mean.a) * zsToLinear(zsBackground), 1);
}

vec4 zsToned(vec4 light) {
    return zsHidesSky ? vec4(zsTone(light.rgb / max(light.a, 1e-6)), 1) * light.a : vec4(zsTone(light.rgb), 1);
}

// Means of samples.
struct ZsSeen {
    vec4 light, toned;
    bool blurred; // widely, all of them
};

// From `taken` of a pixel's `count` samples. dealt: as for zsLensPoint().
ZsSeen zsSee(ivec2 pixel, int first, int taken, int count, bool dealt) {
    ZsSeen sum = ZsSeen(vec4(0), vec4(0), zsHasLens());
    for (int i = 0; i < taken; i++) {
        vec2 at = vec2(pixel) + 0.5 + zsSampleOffset(first + i, count);
        ZsBeam beam = zsCameraBeam(at, zsLensPoint(pixel, first + i, count, dealt));
        beam.start = zsTileStart();
        float depth;
        vec4 light = zsTracePath(beam, depth);
        light.rgb = zsOnPixel(at, light.rgb * zsWorld.exposure);
        light.rgb = mix(vec3(0), min(light.rgb, 1e18), greaterThan(light.rgb, vec3(0)));
        sum = ZsSeen(sum.light + light, sum.toned + zsToned(light), sum.blurred && zsIsBlurred(beam, depth));
    }
    return ZsSeen(sum.light / float(taken), sum.toned / float(taken), sum.blurred);
}

// Each sample is tone mapped before the mean, or a bright edge would stay jagged. Through a lens the mean comes first,
// which keeps blurred lights bright.
ZsPixel zsColorPixel(ZsSeen seen) {
    vec4 toned = zsOverBackground(zsHasLens() ? zsToned(seen.light) : seen.toned);
    return ZsPixel(vec4(zsToDisplay(toned.rgb), toned.a), zsOverBackground(seen.light));
}

// Dark blue through red to pale yellow, brighter all the way.
vec3 zsHeat(float x) {
    return vec3(smoothstep(0.0, 0.65, x), 0.95 * smoothstep(0.3, 1.0, x),
                0.2 + 0.3 * sin(9.0 * x) * (1.0 - x) + 0.5 * x * x * x);
}

ZsPixel zsDataSample(vec2 at) {
    if (zsShow == ZS_SHOW_SLICE) {
        vec4 slice = zsSlice(at);
        return ZsPixel(vec4(slice.rgb, 1), vec4(slice.www, 1));
    }
    ZsBeam beam = zsCameraBeam(at, vec2(0));
    ZsPlainMarch plain = zsMarchPlainly(beam);
    float steps = float(plain.steps);
    if (zsShow == ZS_SHOW_STEPS) return ZsPixel(vec4(zsHeat(1.0 - exp(-steps / 40.0)), 1), vec4(vec3(steps), 1));

    ZsContact contact = zsFirstHit(beam, zsHorizon(), plain);
    if (contact.t == ZS_HUGE) {
        float alpha = zsTransparent ? 0.0 : 1.0;
        return ZsPixel(vec4(zsBackground, alpha),
                       vec4(vec3(zsShow == ZS_SHOW_DEPTH ? uintBitsToFloat(0x7F800000u) : 0.0), alpha));
    }
    vec3 p = zsPointAt(beam, contact.t);
    if (zsShow == ZS_SHOW_NORMAL) return ZsPixel(vec4(0.5 + 0.5 * contact.normal, 1), vec4(contact.normal, 1));
    if (zsShow == ZS_SHOW_POSITION) return ZsPixel(vec4(0.5 + (p - zsWorld.camera.target) / zsScale, 1), vec4(p, 1));
    float away = contact.t / zsScale;
    return ZsPixel(vec4(vec3(1.0 / (1.0 + away * away * away)), 1), vec4(vec3(contact.t), 1));
}

ZsPixel zsPixel(ivec2 pixel, int count) {
    if (zsShow == ZS_SHOW_COLOR) return zsColorPixel(zsSee(pixel, 0, count, count, false));
    // A mean of two depths or positions lies on neither surface.
    if (zsShow == ZS_SHOW_DEPTH || zsShow == ZS_SHOW_POSITION) return zsDataSample(vec2(pixel) + 0.5);
    ZsPixel sum = ZsPixel(vec4(0), vec4(0));
    for (int i = 0; i < count; i++) {
        ZsPixel one = zsDataSample(vec2(pixel) + 0.5 + zsSampleOffset(i, count));
        sum = ZsPixel(sum.displayed + one.displayed, sum.linear + one.linear);
    }
    return ZsPixel(sum.displayed / float(count), sum.linear / float(count));
}
