// The kernel that finds a box around each part of the field. Cones that fill space close in on the part's centre, each
// as far as the part's own values show to be empty. field_boxes.c takes the hull of where they stop.

#include "scene.glsl"

layout(std430) buffer ZsCones { float zsCones[]; };

// Each face of a cube has 8x8 cones. A part takes eight rows of the launch.
const int ZS_CONE_COLUMNS = 48, ZS_CONE_WORDS = 9;

// From a cone's axis to its corners, for each unit of depth.
const float ZS_CONE_SLOPE = 0.177;

void zsSurveyBoxes(ivec2 at) {
    zsBeginFrame();
    int part = at.y >> 3, face = at.x >> 3, bit = 1 << (ZS_FIRST_PART + part);
    vec3 centre = zsBoxes[2 * part].xyz, axis = vec3(float(1 - 2 * (face & 1)), (vec2(at & 7) - 3.5) / 4.0);
    axis = face < 2 ? axis : face < 4 ? axis.zxy : axis.yzx;

    // The cone is empty from `inner` to `outer`. A field that is capped, or endless, shows nothing further out.
    float depth = 2.0 * max(zsWorld.far, zsUsualHorizon()), outer = ZS_HUGE, inner = ZS_HUGE, value;
    bool stopped = false;
    for (int steps = 0; steps < 128; steps++) {
        float radius = ZS_CONE_SLOPE * depth;
        // Far from its shapes a cell's list is long, and its bound will do.
        float enough = (bit & zsCelledParts) != 0 ? 0.0 : 2.0 * radius / zsSafeFactor;
        // A low cap on the field may be there to shorten steps, but a high one only stands for infinity.
        vec3 p = centre + depth * axis;
        value = zsPartsBeyond(p, bit, zsFindCell(p, bit), enough, 0.0, 0.5 * zsScale);
        if (stopped) break;
        // A NaN shows nothing to be empty.
        float spare = value < 0.5 * ZS_NO_PARTS ? min(value * zsSafeFactor, zsLongestStep) - radius : 0.0;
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

    vec3 stop = inner * axis, last = depth * axis;
    float reach = outer - distance(centre, zsWorld.camera.eye);
    float report[ZS_CONE_WORDS] =
        float[](stop.x, stop.y, stop.z, inner, last.x, last.y, last.z, value * zsTypicalFactor, reach);
    for (int i = 0; i < ZS_CONE_WORDS; i++) zsCones[ZS_CONE_WORDS * (at.y * ZS_CONE_COLUMNS + at.x) + i] = report[i];
}
