// The ball or box to which an equation's surface is cut.

#include "../lib/implicit.glsl"
#include "figure.glsl"

// All of these are compiled in. The last two are the caller's wishes, and 0 leaves the scene's.
uniform bool zsHasEquation;
uniform int zsClipShape;
uniform float zsClipSize;

// The values of zs_clip.
const int ZS_CLIP_DEFAULT = 0, ZS_CLIP_BOX = 2;

Clip zsClip;

void zsChooseClip(Clip scenes) {
    zsClip = zsClipShape == ZS_CLIP_DEFAULT ? scenes : Clip(zsClipShape == ZS_CLIP_BOX, scenes.size);
    if (zsClipSize > 0.0) zsClip.size = zsClipSize;
}

float zsClipDistance(vec3 p) { return zsClip.box ? sdBox(p, vec3(zsClip.size)) : sdSphere(p, zsClip.size); }
vec2 zsClipSpan(Ray ray) { return zsClip.box ? zsBoxSpan(ray, vec3(zsClip.size)) : zsSphereSpan(ray, zsClip.size); }
