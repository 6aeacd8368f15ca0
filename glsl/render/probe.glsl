// The kernel through which the host learns about a field. Each probe walks downhill to the surface, and then tries
// points around where it arrived. field_survey.h describes what it reports.

#include "beam.glsl"
#include "scene.glsl"

layout(std430) buffer ZsProbeStarts { float zsProbeStarts[]; };
layout(std430) buffer ZsProbes { float zsProbes[]; };

uniform int zsProbeCount, zsProbeDescents, zsProbeLeaps;
uniform bool zsProbesView; // start from points in view, and not from zsProbeStarts

const int ZS_PROBE_COLUMNS = 64, ZS_PROBE_WORDS = 15;

// Each descent goes this share of the way that Newton's method would, and so looks at every scale in turn.
const float ZS_DAMPING = 0.9;

// Roberts's evenly spread sequence (2018) in the unit cube, in fixed point so that every device agrees.
vec3 zsSpread(int index) {
    uvec3 bits = uint(index) * uvec3(3518319155u, 2882110345u, 2360945575u) + 0x80000000u;
    return vec3(bits >> 8) / 16777216.0;
}

vec3 zsOnSphere(vec2 square) {
    float height = 2.0 * square.x - 1.0, angle = 6.2831853 * square.y;
    return vec3(sqrt(1.0 - height * height) * vec2(cos(angle), sin(angle)), height);
}

// Half of them lie around the target, and the rest from near the eye to far behind it.
vec3 zsPointInView(int index) {
    vec3 place = zsSpread(index);
    float depth = (index & 1) == 0 ? 0.5 + place.z : exp2(8.0 * place.z - 4.0);
    return zsPointAt(zsCameraBeam(place.xy * iResolution.xy, vec2(0)), depth * zsScale);
}

// In place of a probe's report, when the descents are negative.
void zsReportCamera(Camera c) {
    for (int i = 0; i < 3; i++) {
        zsProbes[i] = c.eye[i];
        zsProbes[3 + i] = c.target[i];
        zsProbes[6 + i] = c.up[i];
    }
    zsProbes[9] = c.fov;
    zsProbes[10] = float(c.eye == zsAutoEye && c.target == zsAutoTarget);
}

// Far from its shapes, a cell lists most of them. So a probe keeps within this share of its distance from the eye.
const float ZS_NEAR_CELLS = 0.03;

// Moves p along its line of sight until it is so near, and says whether it ever is.
bool zsApproachCells(inout vec3 p, int parts) {
    vec3 eye = zsWorld.camera.eye, way = normalize(p - eye);
    float t = 0.0;
    for (int i = 0; i < 32 && t < 100.0 * zsScale; i++) {
        float gap = zsValueAt(eye + t * way, parts, 0.0, 0.0);
        if (gap < ZS_NEAR_CELLS * t) {
            p = eye + t * way;
            return true;
        }
        t += gap;
    }
    return false;
}

void zsProbe(ivec2 at) {
    int index = at.y * ZS_PROBE_COLUMNS + at.x;
    if (index >= zsProbeCount) return;
    zsBeginFrame();
    if (zsProbeDescents < 0) {
        zsReportCamera(zsWorld.camera);
        return;
    }
    vec3 p = vec3(zsProbeStarts[3 * index], zsProbeStarts[3 * index + 1], zsProbeStarts[3 * index + 2]);
    if (zsProbesView) p = zsPointInView(index);

    // Parts are marched apart, so the second half of the probes in view take them in turn, a block of 8x8 each.
    int parts = ZS_EVERYTHING, block = 8 * (at.y >> 3) + (at.x >> 3) - ZS_MOST_PARTS;
    if (zsProbesView && block >= 0)
        parts = zsPartCount > 0 ? 1 << (ZS_FIRST_PART + block % max(zsPartCount, 1)) : ZS_SHAPES;

    if (zsProbesView && (parts & zsCelledParts) != 0 && !zsApproachCells(p, parts & zsCelledParts))
        parts &= ~zsCelledParts;
    if (parts == 0) p = vec3(uintBitsToFloat(0x7FC00000u));
    float leapOctaves = (parts & zsCelledParts) != 0 ? 3.0 : 7.0;

    vec3 end = p;
    vec4 there = vec4(0);
    float first = 0.0, steepest = 0.0, typical = 0.0, leapSlope = 0.0, leapLength = 0.0;
    float guard = 0.0, sheet = 0.0, rough = 0.0;
    bool straight = false; // the last descent went as a plane would have it
    for (int i = 0; i <= zsProbeDescents + zsProbeLeaps; i++) {
        vec4 here = zsSlopeAt(p, parts);
        if (!zsProbesView) here = zsWithOutlines(here, p);
        float moved = distance(p, end), range = distance(end, zsWorld.camera.eye), fall = here.w / there.w;
        if (i == 0) first = here.w;
        if (i > 0 && i <= zsProbeDescents && there.w > 0.0) {
            // A fall over less than a pixel or so cannot make a visible hole.
            // And far behind a shape, rays are leaving it.
            vec3 surface = p - here.xyz * (here.w / dot(here.xyz, here.xyz));
            if (fall < 0.3 && moved > 2e-3 * range && range < 1.5 * distance(surface, zsWorld.camera.eye)) {
                float slope = there.w / (moved + max(here.w, 0.0) / length(here.xyz));
                steepest = max(steepest, slope);
                if (fall > 0.0) typical = slope;
            }
            // A step that a shallow gradient has thrown far also ends high, but by no more than the slope there.
            bool jumps = fall > 4.0 && here.w - there.w > moved * length(here.xyz);
            if (straight && jumps && moved > 1e-5 * range) guard = 1.0;
            // A term that only limits steps falls to a constant: more than a pixel, and low enough to shade.
            if (here.xyz == vec3(0) && here.w > 1e-3 * range && here.w < 0.03 * range && fall < 0.9) guard = 2.0;
            float pixels = moved * zsRows() / range;
            if (pixels < 1.5 && pixels > 0.05 && rough <= 0.0)
                rough = dot(here.xyz, there.xyz) < 0.9 * length(here.xyz) * length(there.xyz) ? 1.0 : -1.0;
            straight = abs(fall - (1.0 - ZS_DAMPING)) < 0.005;
        }
        if (i <= zsProbeDescents) {
            end = p;
            there = here;
            float size = dot(here.xyz, here.xyz);
            if (size > 0.0 && size < ZS_HUGE) p -= here.xyz * (ZS_DAMPING * here.w / size);
            // Floats can bring it no nearer.
            if (!zsProbesView && all(lessThan(abs(p - end), 3e-7 * abs(end) + 1e-13))) break;
        } else if (i == zsProbeDescents + 1) {
            // Behind a sheet, the field is the mirror image of that in front.
            vec3 mirrored = here.xyz + there.xyz;
            float steepness = length(there.xyz);
            sheet = float(abs(here.w - moved * steepness) < 0.3 * moved * steepness &&
                          length(mirrored) < 0.06 * steepness);
        } else if (abs(there.w) < 0.01 * moved * length(there.xyz) && here.w - max(there.w, 0.0) > leapSlope * moved) {
            leapSlope = (here.w - max(there.w, 0.0)) / moved;
            leapLength = moved;
        }
        if (i == zsProbeDescents) {
            p = end - there.xyz * (2e-3 * distance(end, zsWorld.camera.eye) / max(length(there.xyz), 1e-30));
        } else if (i > zsProbeDescents) {
            vec3 dice = zsSpread(index * 7 + i);
            float reach = distance(end, zsWorld.camera.eye) * exp2(leapOctaves * dice.z - 7.0);
            p = end + reach * normalize(zsOnSphere(dice.xy) + there.xyz / max(length(there.xyz), 1e-30));
        }
    }

    float report[ZS_PROBE_WORDS] = float[](end.x, end.y, end.z, there.x, there.y, there.z, there.w, first, steepest,
                                           typical, leapSlope, leapLength, guard, sheet, rough);
    for (int i = 0; i < ZS_PROBE_WORDS; i++) zsProbes[ZS_PROBE_WORDS * index + i] = report[i];
}
