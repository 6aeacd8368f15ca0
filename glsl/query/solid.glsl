// The solid that is meshed: the field's inside and the equation's, or a shell around their surfaces, cut to a box.
//
// Each part is given as its gradient, and in w about its distance. A field's is never more than that.

#include "batch.glsl"

uniform bool zsIsShell, zsIsClipped; // compiled in
uniform float zsHalfThickness;
uniform float zsEquationSide; // -1 makes its positive side the solid one
uniform vec3 zsCutLow, zsCutHigh;

const vec4 ZS_NO_SOLID = vec4(0, 0, 0, ZS_HUGE);

// Within length(max(q, 0.0)) and its like, which never go below zero.
const vec4 ZS_FLAT_INSIDE = vec4(0, 0, 0, -1e-30);

vec4 zsShelled(vec4 part) {
    if (zsIsShell) part = (part.w < 0.0 ? -part : part) - vec4(0, 0, 0, zsHalfThickness);
    return isnan(part.w) ? ZS_NO_SOLID : part;
}

// An exact zero is taken for ZS_FLAT_INSIDE unless `careful`, which spares a caller that wants only w the gradient.
vec4 zsFieldSolid(vec3 p, bool careful) {
    if (!zsHasField && !zsHasArmy) return ZS_NO_SOLID;
    vec3 seeded = zsSeed(p);
    float value = zsField(seeded);
    vec4 part = vec4(zsGradient(value, seeded), value);
    if (!zsIsShell && (careful ? part == vec4(0) : value == 0.0)) return ZS_FLAT_INSIDE;
    return zsShelled(part * zsTypicalFactor) * (zsSafeFactor / zsTypicalFactor);
}

// An equation's distance over Newton's step, from a parabola along that step: 2 beside a double root. The step is
// short beside a pole too, but there the value falls slowly ahead and soars behind.
float zsStepsToRoot(vec3 p, vec3 newton, float value) {
    float ahead = zsEquation(p - newton) / value, behind = zsEquation(p + 0.9 * newton) / value;
    if (ahead > 0.38 && ahead < 0.75 && abs(behind) > 3.0) return ZS_HUGE;
    return abs(ahead) < 1e6 ? 2.0 / (1.0 + sqrt(1.0 - 4.0 * clamp(ahead, -1.0, 0.25))) : 1.0;
}

vec4 zsEquationSolid(vec3 p) {
    vec3 seeded = zsSeed(p);
    float value = zsEquationSide * zsEquation(seeded), clip = zsClipDistance(seeded);
    vec3 gradient = zsGradient(value, seeded);
    float steepness = length(gradient);
    bool sloped = steepness > 0.0 && !isinf(steepness);
    vec4 part = sloped || isnan(value) ? vec4(gradient, value) / steepness : sign(value) * ZS_NO_SOLID;
    if (zsIsShell && sloped) part.w *= zsStepsToRoot(p, part.w * part.xyz, zsEquationSide * value);
    part = zsShelled(part);
    return zsIsClipped && clip > part.w ? vec4(zsGradient(clip, seeded), clip) : part;
}

float zsCut(vec3 p) { return zsLargest(max(zsCutLow - p, p - zsCutHigh)); }

vec4 zsSolid(vec3 p, bool careful) {
    vec4 solid = zsFieldSolid(p, careful);
    if (zsHasEquation) {
        vec4 part = zsEquationSolid(p);
        if (part.w < solid.w) solid = part;
    }
    vec3 seeded = zsSeed(p);
    float cut = zsCut(seeded);
    return cut > solid.w ? vec4(zsGradient(cut, seeded), cut) : solid;
}

vec4 zsSolid(vec3 p) { return zsSolid(p, true); }

// The rest give the sign of a part all over a cube, or 0 if it may change there. reach: half the cube's side.

vec3 zsCube(vec3 centre, float reach) {
    vec3 low = centre - reach, high = centre + reach;
    return vec3(zsSpan(low.x, high.x), zsSpan(low.y, high.y), zsSpan(low.z, high.z));
}

float zsSignOfRange(vec2 range) { return range.y < 0.0 ? -1.0 : range.x <= 0.0 ? 0.0 : 1.0; }
vec2 zsRangeOfDistance(float d, float reach) { return d + vec2(-reach, reach) * sqrt(3.0); }

// margin: how many times steeper than the survey found the field may be.
float zsFieldSign(vec3 centre, float reach, float margin) {
    vec2 range = zsBounds(zsSceneDistance(zsCube(centre, reach)));
    if (zsHasArmy) range = min(range, zsRangeOfDistance(zsArmyDistance(centre), reach));
    if (zsIsShell) range = vec2(max(range.x, -range.y), max(-range.x, range.y)) * zsTypicalFactor - zsHalfThickness;
    else range += ZS_FLAT_INSIDE.w;
    vec4 part = zsFieldSolid(centre, true);
    float clear = min(abs(part.w), zsLongestStep) / max(length(part.xyz), 1.0);
    return part.xyz != vec3(0) && clear > margin * sqrt(3.0) * reach ? sign(part.w) : zsSignOfRange(range);
}

float zsEquationSign(vec3 centre, float reach) {
    float side = zsSignOfRange(zsBounds(zsEquationSide * zsEquation(zsCube(centre, reach + 2.0 * zsHalfThickness))));
    if (zsIsShell) side = abs(side);
    return zsIsClipped ? max(side, zsSignOfRange(zsRangeOfDistance(zsClipDistance(centre), reach))) : side;
}

float zsSolidSign(vec3 centre, float reach, float margin) {
    float side = zsFieldSign(centre, reach, margin);
    if (zsHasEquation) side = min(side, zsEquationSign(centre, reach));
    return max(side, zsSignOfRange(zsCut(centre) + vec2(-reach, reach)));
}
