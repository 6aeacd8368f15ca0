// What the kernels that sampler.c runs have in common: a list of items in, a list of answers out, and the shape.

#include "../render/geometry.glsl"
#include "../render/probe.glsl"

layout(std430) buffer ZsItems { float zsItems[]; };
layout(std430) buffer ZsAnswers { uint zsAnswers[]; };
layout(std430) buffer ZsExtras { float zsExtras[]; };

uniform bool zsWantsExtras;

vec3 zsItemVector(int at) { return vec3(zsItems[at], zsItems[at + 1], zsItems[at + 2]); }

void zsAnswer(int at, float value) { zsAnswers[at] = floatBitsToUint(value); }

void zsAnswerVector(int at, vec3 value) {
    zsAnswer(at, value.x);
    zsAnswer(at + 1, value.y);
    zsAnswer(at + 2, value.z);
}

// The `scene` and the army together. ZS_HUGE if there is neither.
float zsField(vec3 p) { return zsHasArmy ? min(zsSceneDistance(p), zsArmyDistance(p)) : zsSceneDistance(p); }
