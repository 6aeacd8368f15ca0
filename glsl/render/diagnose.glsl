// The kernels of zs_diagnose(), which look along short lines for places where the field is not a distance.

#include "probe.glsl"

// For each line: two nearby points, and the field at each. field_diagnose.c calls it a `suspect`.
layout(std430) buffer ZsSuspects { float zsSuspects[]; };

uniform vec4 zsSearched;   // a ball's centre and radius
uniform vec3 zsExamined;

const int ZS_LINE_SAMPLES = 32;

// Halving a stretch this often leaves one over which a slope stands well clear of rounding; and this often again, one
// over which only a jump is left.
const int ZS_SLOPE_HALVINGS = 3, ZS_JUMP_HALVINGS = 8;

vec4 zsSampleAt(vec3 p) { return vec4(p, zsSceneDistance(p)); }

// Inside a solid, no ray is harmed.
float zsChange(vec4 a, vec4 b) { return abs(max(a.w, 0.0) - max(b.w, 0.0)); }

// Finds the stretch of a line over which the field changes most, or a point where it is NaN, and closes in on it.
void zsSearch(ivec2 at) {
    zsBeginFrame();
    int index = at.y * ZS_PROBE_COLUMNS + at.x;
    vec3 place = zsSpread(index), turn = zsSpread(7 * index + 1);
    vec3 start = zsSearched.xyz + zsSearched.w * sqrt(place.z) * zsOnSphere(place.xy);
    vec3 hop = zsOnSphere(turn.xy) * (0.25 * zsSearched.w / float(ZS_LINE_SAMPLES));

    vec4 last, a, b, slopeA, slopeB;
    for (int i = 0; i <= ZS_LINE_SAMPLES + ZS_SLOPE_HALVINGS + ZS_JUMP_HALVINGS; i++) {
        bool walks = i <= ZS_LINE_SAMPLES;
        vec4 here = zsSampleAt(walks ? start + float(i) * hop : 0.5 * (a.xyz + b.xyz));
        if (isnan(here.w)) {
            slopeA = slopeB = a = b = here;
            break;
        }
        if (!walks) {
            if (zsChange(a, here) > zsChange(here, b)) b = here;
            else a = here;
        } else if (i == 1 || (i > 1 && zsChange(last, here) > zsChange(a, b))) {
            a = last;
            b = here;
        }
        if (i == ZS_LINE_SAMPLES + ZS_SLOPE_HALVINGS) slopeA = a, slopeB = b;
        last = here;
    }

    bool jumps = zsChange(a, b) > 0.04 * zsChange(slopeA, slopeB);
    // A little wider, so that arithmetic that rounds another way finds the jump there too.
    vec4 margin = vec4(b.xyz - a.xyz, 0);
    a = jumps ? a - margin : slopeA;
    b = jumps ? b + margin : slopeB;
    for (int i = 0; i < 4; i++) {
        zsSuspects[9 * index + i] = a[i];
        zsSuspects[9 * index + 4 + i] = b[i];
    }
    zsSuspects[9 * index + 8] = float(jumps);
}

// One evaluation, for the host to watch. It is launched at (0, 0), which keeps it from being a frame constant.
void zsExamine(ivec2 at) {
    zsBeginFrame();
    zsSuspects[0] = zsSceneDistance(zsExamined + vec3(at, 0));
}
