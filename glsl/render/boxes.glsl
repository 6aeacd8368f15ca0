// The kernels that find a box around each part of the field. Cones that fill space close in on the part's centre, each
// as far as the part's own values show to be empty. field_boxes.c takes the hull of where they stop. That is loose by a
// share of its longest side, which is much for a flat part, so columns then push each face in.

#include "scene.glsl"

layout(std430) buffer ZsCones { float zsCones[]; };
layout(std430) buffer ZsColumns { float zsColumns[]; };

// Each face of a cube has 8x8 cones. A part takes eight rows of the launch.
const int ZS_CONE_COLUMNS = 48, ZS_CONE_WORDS = 9;

// From a cone's axis to its corners, for each unit of depth.
const float ZS_CONE_SLOPE = 0.177;

// Each face of a box has this many columns each way.
const int ZS_FACE_COLUMNS = 16;

// From a face's own axes, the first of which points out of it or in.
vec3 zsFromFace(int face, vec3 v) { return face < 2 ? v : face < 4 ? v.zxy : v.yzx; }

// Far from its shapes a cell's list is long, and its bound will do. A low cap on the field may be there to shorten
// steps, but a high one only stands for infinity.
float zsPartValue(vec3 p, int part, float enough) {
    int bit = 1 << (ZS_FIRST_PART + part);
    enough = (bit & zsCelledParts) != 0 ? 0.0 : enough / zsSafeFactor;
    return zsPartsBeyond(p, bit, zsFindCell(p, bit), enough, 0.0, 0.5 * zsScale);
}

// The radius of the ball that a value shows to be empty, which a NaN does not.
float zsEmptyRadius(float value) { return value < 0.5 * ZS_NO_PARTS ? min(value * zsSafeFactor, zsLongestStep) : 0.0; }

void zsSurveyBoxes(ivec2 at) {
    zsBeginFrame();
    int part = at.y >> 3, face = at.x >> 3;
    vec3 centre = zsBoxes[2 * part].xyz;
    vec3 axis = zsFromFace(face, vec3(float(1 - 2 * (face & 1)), (vec2(at & 7) - 3.5) / 4.0));

    // The cone is empty from `inner` to `outer`. A field that is capped, or endless, shows nothing further out.
    float depth = 2.0 * max(zsWorld.far, zsUsualHorizon()), outer = ZS_HUGE, inner = ZS_HUGE, value;
    bool stopped = false;
    for (int steps = 0; steps < 128; steps++) {
        float radius = ZS_CONE_SLOPE * depth;
        value = zsPartValue(centre + depth * axis, part, 2.0 * radius);
        if (stopped) break;
        float spare = zsEmptyRadius(value) - radius;
        float next = depth - clamp(spare / length(axis), 0.0, 0.5 * depth);
        bool goesOn = spare > 0.2 * radius && depth > 1e-3 * zsScale && steps < 100;
        if (!goesOn && inner == ZS_HUGE) {
            depth = outer = depth > 4.0 * zsScale ? 0.5 * depth : 0.0;
            if (outer == 0.0) break;
            continue;
        }
        // If the last step has ended inside, it was too long.
        inner = goesOn ? depth : value >= 0.0 ? next : inner;
        stopped = !goesOn;
        // One more value, from further out, shows how fast the part's distance grows.
        depth = goesOn ? next : 2.0 * inner + 0.1 * zsScale;
    }

    vec3 stop = inner * axis, last = centre + depth * axis;
    float reach = outer - distance(centre, zsWorld.camera.eye);
    float report[ZS_CONE_WORDS] =
        float[](stop.x, stop.y, stop.z, inner, last.x, last.y, last.z, value * zsTypicalFactor, reach);
    for (int i = 0; i < ZS_CONE_WORDS; i++) zsCones[ZS_CONE_WORDS * (at.y * ZS_CONE_COLUMNS + at.x) + i] = report[i];
}

// How far from the box's centre one column is empty, up to its face. A ball is flattest from afar, but the field is
// trusted best from near, so the samples close in.
void zsTrimBoxes(ivec2 at) {
    int part = at.y / ZS_FACE_COLUMNS, face = at.x / ZS_FACE_COLUMNS;
    if ((zsEndlessParts >> (ZS_FIRST_PART + part) & 1) != 0) return;
    zsBeginFrame();
    vec3 size = zsBoxes[2 * part + 1].xyz;
    size = face < 2 ? size : face < 4 ? size.yzx : size.zxy;
    ivec2 place = at % ZS_FACE_COLUMNS;
    vec2 cell = size.yz / float(ZS_FACE_COLUMNS), across = cell * vec2(2 * place + 1) - size.yz;
    float front = size.x, radius = length(cell);
    for (int back = 3; back >= 0; back--) {
        float depth = front + float(back) * radius;
        vec3 p = zsBoxes[2 * part].xyz + zsFromFace(face, vec3((face & 1) == 0 ? depth : -depth, across));
        float ball = 0.92 * zsEmptyRadius(zsPartValue(p, part, 4.0 * radius));
        if (ball > radius) front = min(front, depth - sqrt(ball * ball - radius * radius));
    }
    zsColumns[((6 * part + face) * ZS_FACE_COLUMNS + place.y) * ZS_FACE_COLUMNS + place.x] = front;
}
