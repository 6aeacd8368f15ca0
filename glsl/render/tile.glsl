// Work that a tile of pixels shares: where its rays can start, and where their shadow rays can stop. It proves space
// empty and decides nothing else, so a picture is the same without it.

#include "march.glsl"
#include "sources.glsl"

layout(std430) buffer ZsTiles { float zsTiles[]; };

// The words of one tile. Its rays are clear up to START, and from there to END as long as they stay above GROUND.
// From within RADIUS of CENTRE, the way to each light is clear beyond that light's entry of SHADOWS.
const int ZS_TILE_START = 0, ZS_TILE_END = 1, ZS_TILE_GROUND = 2, ZS_TILE_CENTRE = 3, ZS_TILE_RADIUS = 6,
          ZS_TILE_SHADOWS = 7, ZS_TILE_WORDS = 15;

// Whether the pixel being drawn has a tile, and its first word.
bool zsHasTile;
int zsTile;

// A surface further than this many cones from a shadow ray leaves it alone.
const float ZS_PENUMBRA = 1.25;

// How far along a beam it sinks to a height, or ZS_HUGE if it never does.
float zsSinksTo(ZsBeam beam, float height) {
    float rise = dot(beam.direction, zsUp());
    return rise < 0.0 ? (height - dot(beam.origin, zsUp())) / rise : ZS_HUGE;
}

float zsTileStart(ZsBeam beam) {
    if (!zsHasTile) return 0.0;
    float over = min(zsSinksTo(beam, zsTiles[zsTile + ZS_TILE_GROUND]), zsTiles[zsTile + ZS_TILE_END]);
    return max(zsTiles[zsTile + ZS_TILE_START], over);
}

// Beyond this, the field does nothing to the shadow ray from p to a light.
float zsTileShadowEnd(vec3 p, int light) {
    if (!zsHasTile) return ZS_HUGE;
    int at = zsTile + ZS_TILE_CENTRE;
    vec3 away = p - vec3(zsTiles[at], zsTiles[at + 1], zsTiles[at + 2]);
    float radius = zsTiles[zsTile + ZS_TILE_RADIUS];
    return dot(away, away) < radius * radius ? zsTiles[zsTile + ZS_TILE_SHADOWS + light] : ZS_HUGE;
}

// Where a cone stopped, and the field there.
struct ZsStop {
    float t, value;
    vec3 at;
};

// How far every ray within `widths` widths of a straight beam goes without meeting the field. It may stop short.
ZsStop zsMarchCone(ZsBeam beam, float widths, float limit) {
    float known = 0.0, room = 0.0, stride = 0.0, hope = 0.0, opening = 1.0 + widths * beam.spread;
    for (int steps = 0;; steps++) {
        float t = known + stride, radius = widths * zsWidthAt(beam, t), value = zsValueAlong(beam, t);
        float d = min(abs(value) * zsSafeFactor, zsLongestStep) - radius;
        bool holds = stride * opening <= room + max(0.99 * d, 1e-3 * room);
        if (holds && (d < 0.25 * radius || t >= limit) || steps == 96)
            return ZsStop(holds ? t + max(d, 0.0) / opening : known, value, zsPointAt(beam, t));
        float next = max(d, hope * d * stride / max(stride + room - d, 0.2 * stride + 1e-30));
        stride = (holds ? next : room) / opening;
        known = holds ? t : known;
        room = holds ? d : room;
        hope = 1.85;
    }
}

// Whether interval arithmetic shows the field to be empty around a stretch of a cone, above a height. Rays that skim a
// floor take the most steps of all, and this lets them take none.
bool zsIsClearAbove(ZsBeam beam, float widths, vec2 stretch, float height) {
    vec3 near = zsToUpright(zsPointAt(beam, stretch.x)), far = zsToUpright(zsPointAt(beam, stretch.y));
    vec2 radius = widths * vec2(zsWidthAt(beam, stretch.x), zsWidthAt(beam, stretch.y));
    vec3 low = min(near - radius.x, far - radius.y), high = max(near + radius.x, far + radius.y);
    low.y = max(low.y, height);
    vec3 box = vec3(zsSpan(low.x, high.x), zsSpan(low.y, high.y), zsSpan(low.z, high.z));
    return low.y <= high.y && (!zsHasFloor || low.y > zsFloorHeight) && zsBounds(zsSceneDistance(zsFromUpright(box))).x > 0.0;
}

// Marches back from a light toward a ball, and gives the distance beyond which nothing shades any point of it.
float zsMarchFromLight(ZsSource source, vec3 centre, float radius) {
    float t = source.limit + radius, slope = ZS_PENUMBRA * source.softness;
    for (int steps = 0; steps < 24 && t > 0.0; steps++) {
        float cone = radius + slope * (t + radius);
        float spare = min(zsDistance(centre + t * source.toward) * zsSafeFactor, zsLongestStep) - cone;
        if (!(spare > 0.05 * cone)) return steps == 0 ? ZS_HUGE : t + radius;
        t -= spare;
    }
    return max(t, 0.0) + radius;
}

// Fills the tile's words. Its rays lie within `widths` widths of `beam`.
void zsSurveyTile(ZsBeam beam, float widths, float limit) {
    ZsStop stop = zsMarchCone(beam, widths, limit);
    float end = stop.t, middle = stop.t, ground = 0.0, radius = 0.0;
    if (stop.t < limit) {
        // If what stopped the cone is a level floor, it lies just under this height.
        ground = dot(stop.at, zsUp()) - stop.value * zsTypicalFactor + 0.04 * zsWidthAt(beam, stop.t);
        ZsBeam top = beam;
        top.origin += zsUp() * (widths * beam.width);
        top.direction += zsUp() * (widths * beam.spread);
        end = min(zsSinksTo(top, ground), limit);

        radius = widths * zsWidthAt(beam, stop.t);
        if (end > stop.t && zsIsClearAbove(beam, widths, vec2(stop.t, end), ground)) {
            middle = min(zsSinksTo(beam, ground), end);
            radius = 1.1 * (end - middle) + 1.5 * radius;
        } else {
            end = stop.t;
            middle += 1.5 * radius;
            radius *= 2.5;
        }
    }
    vec3 centre = zsPointAt(beam, middle);
    zsTiles[zsTile + ZS_TILE_START] = stop.t;
    zsTiles[zsTile + ZS_TILE_END] = end;
    zsTiles[zsTile + ZS_TILE_GROUND] = ground;
    for (int i = 0; i < 3; i++) zsTiles[zsTile + ZS_TILE_CENTRE + i] = centre[i];
    zsTiles[zsTile + ZS_TILE_RADIUS] = radius;

    // A shadow ray starts a little above its hit.
    for (int i = 0; i < zsLightCount() && radius > 0.0; i++) {
        ZsSource source = zsSource(zsLight(i), centre, middle + radius);
        zsTiles[zsTile + ZS_TILE_SHADOWS + i] =
            zsLight(i).shadow > 0.0 ? zsMarchFromLight(source, centre, 1.1 * radius) : ZS_HUGE;
    }
}
