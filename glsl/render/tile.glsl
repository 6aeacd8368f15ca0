// Work that a tile of pixels shares: where its rays can start, and where their shadow rays can stop. It proves space
// empty and decides nothing else, so a picture is the same without it. Planes need none of it, and it ignores them.

#include "march.glsl"
#include "sources.glsl"

layout(std430) buffer ZsTiles { float zsTiles[]; };

uniform ivec3 zsTileGrid; // the first in zsTiles, and how many make a row

// A tile is 2 to this power pixels wide and high.
const int ZS_TILE_BITS = 3;

// The words of one tile. Its rays are clear up to START. From within RADIUS of CENTRE, the way to each light is clear
// beyond that light's entry of SHADOWS.
const int ZS_TILE_START = 0, ZS_TILE_CENTRE = 1, ZS_TILE_RADIUS = 4, ZS_TILE_SHADOWS = 5, ZS_TILE_WORDS = 13;

// Whether the pixel being drawn has a tile, and its first word.
bool zsHasTile;
int zsTile;

// A surface further than this many cones from a shadow ray leaves it alone.
const float ZS_PENUMBRA = 1.25;

float zsTileStart() { return zsHasTile ? zsTiles[zsTile + ZS_TILE_START] : 0.0; }

// Beyond this, the field does nothing to the shadow ray from p to a light.
float zsTileShadowEnd(vec3 p, int light) {
    if (!zsHasTile) return ZS_HUGE;
    int at = zsTile + ZS_TILE_CENTRE;
    vec3 away = p - vec3(zsTiles[at], zsTiles[at + 1], zsTiles[at + 2]);
    float radius = zsTiles[zsTile + ZS_TILE_RADIUS];
    return dot(away, away) < radius * radius ? zsTiles[zsTile + ZS_TILE_SHADOWS + light] : ZS_HUGE;
}

// How far every ray within radius.x + radius.y * t of a straight beam goes without meeting a part. It may stop short.
// It is ZS_HUGE if they all reach `limit`.
float zsMarchCone(ZsBeam beam, vec2 radii, float limit) {
    ZsCourse course = zsPlotCourse(beam.origin, beam.direction, radii, limit);
    if (course.start >= course.end) return ZS_HUGE;
    float known = course.start, room = 0.0, stride = 0.0, hope = 0.0, opening = 1.0 + radii.y;
    for (int steps = 0;; steps++) {
        float t = known + stride, radius = radii.x + radii.y * t;
        float value = zsValueAlong(beam, course.parts, t, 2.0 * radius / zsSafeFactor, 0.0, 0.0);
        float d = min(value * zsSafeFactor, zsLongestStep) - radius;
        bool holds = stride * opening <= room + max(0.99 * d, 1e-3 * room);
        if (holds && (d < 0.25 * radius || t >= course.end) || steps == 96) {
            // Past a jump of the field the cone may be in a solid, where no ray must start.
            t = holds && d > -0.05 * radius ? t + max(d, 0.0) / opening : known;
            return t < course.end ? t : ZS_HUGE;
        }
        float next = max(d, hope * d * stride / max(stride + room - d, 0.2 * stride + 1e-30));
        stride = (holds ? next : room) / opening;
        known = holds ? t : known;
        room = holds ? d : room;
        hope = 1.85;
    }
}

// Marches back from a light toward a ball, and gives the distance beyond which nothing shades any point of it.
float zsMarchFromLight(ZsSource source, vec3 centre, float radius) {
    float slope = ZS_PENUMBRA * source.softness;
    ZsCourse course = zsPlotCourse(centre, source.toward, vec2(radius + slope * radius, slope), source.limit + radius);
    float t = course.end;
    for (int steps = 0; steps < 24 && t > course.start; steps++) {
        float cone = radius + slope * (t + radius);
        float value = zsValueAt(centre + t * source.toward, course.parts, 2.0 * cone / zsSafeFactor, 0.0);
        float spare = min(value * zsSafeFactor, zsLongestStep) - cone;
        if (!(spare > 0.05 * cone && value < 0.5 * ZS_NO_PARTS)) break;
        t -= spare;
    }
    return t > course.start ? t + radius : course.start > 0.0 ? 0.0 : radius;
}

// Fills the tile's words. Its rays lie within radii.x + radii.y * t of `beam`.
void zsSurveyTile(ZsBeam beam, vec2 radii, float limit) {
    vec2 planes = zsMeetPlanes(beam, radii);
    float start = planes.x < 0.0 ? 0.0 : zsMarchCone(beam, radii, min(planes.y, limit));

    // The ball is only a guess at where the rays will end.
    float middle = start, radius = 0.0;
    if (start < limit) {
        radius = radii.x + radii.y * start;
        middle += 1.5 * radius;
        radius *= 2.5;
    } else if (planes.y < limit) {
        middle = 0.5 * (planes.x + planes.y);
        radius = 0.55 * (planes.y - planes.x) + radii.x + radii.y * middle;
    }
    vec3 centre = zsPointAt(beam, middle);
    zsTiles[zsTile + ZS_TILE_START] = start;
    for (int i = 0; i < 3; i++) zsTiles[zsTile + ZS_TILE_CENTRE + i] = centre[i];
    zsTiles[zsTile + ZS_TILE_RADIUS] = radius;

    // A shadow ray starts a little above its hit.
    for (int i = 0; i < zsLightCount() && radius > 0.0; i++) {
        ZsSource source = zsSource(zsLight(i), centre, middle + radius);
        zsTiles[zsTile + ZS_TILE_SHADOWS + i] =
            zsLight(i).shadow > 0.0 ? zsMarchFromLight(source, centre, 1.1 * radius) : ZS_HUGE;
    }
}
