// The field as the compiler has split it (src/shortcut/shortcut.h): planes, which rays meet by formula, and other
// parts, which a mask leaves out wherever their boxes show that they cannot matter. field_shortcuts.c links the
// compiler's functions in place of these bodies. Without them, the field is one part with no box.

#include "frame.glsl"

uniform int zsScenePlanes, zsPartCount, zsCelledParts; // compiled in
uniform int zsGlowingParts;                            // compiled in: those on which a halo depends
uniform bool zsHasFloor;                               // compiled in: the plane after the scene's own

const int ZS_MOST_PARTS = 16, ZS_FIRST_PART = 8;
const int ZS_PLANES = (1 << ZS_FIRST_PART) - 1, ZS_SHAPES = ((1 << ZS_MOST_PARTS) - 1) << ZS_FIRST_PART;
const int ZS_EVERYTHING = ZS_PLANES | ZS_SHAPES;

// The distance under a mask that leaves nothing.
const float ZS_NO_PARTS = 3e38;

float zsPartsDistance(vec3 p, int parts, int cell) {
    return (parts & ZS_SHAPES) != 0 ? zsSceneDistance(p) : ZS_NO_PARTS;
}
float zsPartsBeyond(vec3 p, int parts, int cell, float enough, float tolerance, float ceiling) {
    return zsPartsDistance(p, parts, cell);
}
Surface zsPartsSurface(vec3 p, int parts, int cell) { return zsSceneSurface(p); }
float zsScenePlane(vec3 p, int index) { return 0.0; }

// From field_boxes.c. Two for each part: its box's centre and the part's slack; half its size and half its diagonal.
// At a distance d from its box along any one axis, a part is at least d / slack away by its own measure.
uniform vec4 zsBoxes[2 * ZS_MOST_PARTS];

// The parts that have no box, and those whose boxes hold only within zsBoxReach of the eye.
uniform int zsEndlessParts, zsDoubtedParts;
uniform float zsBoxReach;

// The parts that a beam may meet, and between which distances.
struct ZsCourse {
    int parts;
    float start, end;
};

// Those with boxes, for a straight beam whose radius is radius.x + radius.y * t, as far as `limit`.
ZsCourse zsPlotBoxes(vec3 origin, vec3 direction, vec2 radius, float limit) {
    if (zsPartCount == 0) return ZsCourse(ZS_SHAPES, 0.0, limit);
    ZsCourse course = ZsCourse(0, ZS_HUGE, 0.0);
    vec3 inverse = 1.0 / (direction + 1e-20);
    for (int i = 0; i < zsPartCount; i++) {
        int bit = 1 << (ZS_FIRST_PART + i);
        if ((zsEndlessParts & bit) != 0) continue;
        vec3 away = zsBoxes[2 * i].xyz - origin, size = zsBoxes[2 * i + 1].xyz;
        float furthest = max(dot(away, direction) + zsBoxes[2 * i + 1].w, 0.0);
        vec3 middle = away * inverse;
        vec3 reach = (size + zsBoxes[2 * i].w * (radius.x + radius.y * furthest)) * abs(inverse);
        float start = max(zsLargest(middle - reach), 0.0), end = min(zsLeast(middle + reach), limit);
        if (start < end) course = ZsCourse(course.parts | bit, min(course.start, start), max(course.end, end));
    }
    if (zsDoubtedParts != 0) {
        float sure = zsBoxReach - distance(origin, zsWorld.camera.eye);
        if (sure < limit) course = ZsCourse(course.parts | zsDoubtedParts, clamp(sure, 0.0, course.start), limit);
    }
    return course;
}

// The same with the endless parts. A pixel's ray takes the two kinds in turn instead, so that its long way past the one
// does not pay for the other.
ZsCourse zsPlotCourse(vec3 origin, vec3 direction, vec2 radius, float limit) {
    ZsCourse course = zsPlotBoxes(origin, direction, radius, limit);
    return zsEndlessParts != 0 ? ZsCourse(course.parts | zsEndlessParts, 0.0, limit) : course;
}

// Beyond this along a line, some parts only draw away.
float zsPastBoxes(vec3 origin, vec3 direction, int parts) {
    if (zsPartCount == 0 || (parts & (ZS_PLANES | zsEndlessParts | zsDoubtedParts)) != 0) return ZS_HUGE;
    float furthest = 0.0;
    for (int i = 0; i < zsPartCount; i++)
        if ((parts >> (ZS_FIRST_PART + i) & 1) != 0)
            furthest = max(furthest, dot(zsBoxes[2 * i].xyz - origin, direction) + 1.5 * zsBoxes[2 * i + 1].w);
    return furthest;
}

// The parts that may be nearer than `radius` to a point that is itself within `radius` of p.
int zsPartsAround(vec3 p, float radius) {
    if (zsPartCount == 0) return ZS_SHAPES;
    int parts = zsEndlessParts;
    for (int i = 0; i < zsPartCount; i++) {
        float away = zsLargest(abs(p - zsBoxes[2 * i].xyz) - zsBoxes[2 * i + 1].xyz);
        if (away < radius * (1.0 + zsBoxes[2 * i].w)) parts |= 1 << (ZS_FIRST_PART + i);
    }
    if (zsDoubtedParts != 0 && distance(p, zsWorld.camera.eye) + 2.0 * radius > zsBoxReach) parts |= zsDoubtedParts;
    return parts;
}
