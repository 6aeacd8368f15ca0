// GLSL's samplers and `texture` family. In all code, the word X stands for the zs_X declared here.
#include "filter.glsl"

struct zs_sampler2D {
    int channel;
};
struct zs_samplerCube {
    int channel;
};
struct zs_sampler3D {
    int channel;
};

#ifndef ZS_CHANNEL0
#define ZS_CHANNEL0 zs_sampler2D
#endif
#ifndef ZS_CHANNEL1
#define ZS_CHANNEL1 zs_sampler2D
#endif
#ifndef ZS_CHANNEL2
#define ZS_CHANNEL2 zs_sampler2D
#endif
#ifndef ZS_CHANNEL3
#define ZS_CHANNEL3 zs_sampler2D
#endif
const ZS_CHANNEL0 iChannel0 = ZS_CHANNEL0(0);
const ZS_CHANNEL1 iChannel1 = ZS_CHANNEL1(1);
const ZS_CHANNEL2 iChannel2 = ZS_CHANNEL2(2);
const ZS_CHANNEL3 iChannel3 = ZS_CHANNEL3(3);

// False where neighbouring invocations are not neighbouring pixels. A lookup then reads the level of its bias.
uniform bool zsHasDerivatives;

bool zsTakesDerivatives(int channel) { return zsHasDerivatives && zsChannelFilter[channel] == ZS_FILTER_MIPMAP; }

vec4 zsSample(int channel, vec3 at, float bias, ivec3 offset) {
    if (zsTakesDerivatives(channel)) bias += zsLodOf(channel, at, dFdx(at), dFdy(at));
    return zsSampleAt(channel, at, bias, offset);
}

vec4 zsSampleGrad(int channel, vec3 at, vec3 dx, vec3 dy, ivec3 offset) {
    return zsSampleAt(channel, at, zsLodOf(channel, at, dx, dy), offset);
}

vec3 zsWiden(vec2 v) { return vec3(v, 0); }
vec3 zsWiden(vec3 v) { return v; }
ivec3 zsWiden(ivec2 v) { return ivec3(v, 0); }
ivec3 zsWiden(ivec3 v) { return v; }

// The lookups of a flat or volume texture, whose coordinates have the types V and I.
#define ZS_GRID_LOOKUPS(S, V, I)                                                                                       \
    vec4 zs_texture(S s, V p) { return zsSample(s.channel, zsWiden(p), 0.0, ivec3(0)); }                               \
    vec4 zs_texture(S s, V p, float bias) { return zsSample(s.channel, zsWiden(p), bias, ivec3(0)); }                  \
    vec4 zs_textureOffset(S s, V p, I by) { return zsSample(s.channel, zsWiden(p), 0.0, zsWiden(by)); }                \
    vec4 zs_textureOffset(S s, V p, I by, float bias) { return zsSample(s.channel, zsWiden(p), bias, zsWiden(by)); }   \
    vec4 zs_textureLod(S s, V p, float lod) { return zsSampleAt(s.channel, zsWiden(p), lod, ivec3(0)); }               \
    vec4 zs_textureLodOffset(S s, V p, float lod, I by) {                                                              \
        return zsSampleAt(s.channel, zsWiden(p), lod, zsWiden(by));                                                    \
    }                                                                                                                  \
    vec4 zs_textureGrad(S s, V p, V dx, V dy) {                                                                        \
        return zsSampleGrad(s.channel, zsWiden(p), zsWiden(dx), zsWiden(dy), ivec3(0));                                \
    }                                                                                                                  \
    vec4 zs_textureGradOffset(S s, V p, V dx, V dy, I by) {                                                            \
        return zsSampleGrad(s.channel, zsWiden(p), zsWiden(dx), zsWiden(dy), zsWiden(by));                             \
    }                                                                                                                  \
    vec4 zs_texelFetch(S s, I p, int lod) { return zsFetch(s.channel, zsWiden(p), lod); }                              \
    vec4 zs_texelFetchOffset(S s, I p, int lod, I by) { return zsFetch(s.channel, zsWiden(p + by), lod); }             \
    I zs_textureSize(S s, int lod) { return I(zsLevelSize(s.channel, lod)); }

// The same lookups at the first components of a point of type P, divided by its last, W.
#define ZS_PROJECTED_LOOKUPS(S, P, W, V, I)                                                                            \
    vec4 zs_textureProj(S s, P p) { return zs_texture(s, V(p) / p.W); }                                                \
    vec4 zs_textureProj(S s, P p, float bias) { return zs_texture(s, V(p) / p.W, bias); }                              \
    vec4 zs_textureProjOffset(S s, P p, I by) { return zs_textureOffset(s, V(p) / p.W, by); }                          \
    vec4 zs_textureProjOffset(S s, P p, I by, float bias) { return zs_textureOffset(s, V(p) / p.W, by, bias); }        \
    vec4 zs_textureProjLod(S s, P p, float lod) { return zs_textureLod(s, V(p) / p.W, lod); }                          \
    vec4 zs_textureProjLodOffset(S s, P p, float lod, I by) { return zs_textureLodOffset(s, V(p) / p.W, lod, by); }    \
    vec4 zs_textureProjGrad(S s, P p, V dx, V dy) { return zs_textureGrad(s, V(p) / p.W, dx, dy); }                    \
    vec4 zs_textureProjGradOffset(S s, P p, V dx, V dy, I by) {                                                        \
        return zs_textureGradOffset(s, V(p) / p.W, dx, dy, by);                                                        \
    }

ivec3 zsLevelSize(int channel, int level) {
    ivec3 size = zsChannelSize[channel].xyz;
    return level == 0 ? size : max(size >> level, min(size, 1));
}

ZS_GRID_LOOKUPS(zs_sampler2D, vec2, ivec2)
ZS_GRID_LOOKUPS(zs_sampler3D, vec3, ivec3)
ZS_PROJECTED_LOOKUPS(zs_sampler2D, vec3, z, vec2, ivec2)
ZS_PROJECTED_LOOKUPS(zs_sampler2D, vec4, w, vec2, ivec2)
ZS_PROJECTED_LOOKUPS(zs_sampler3D, vec4, w, vec3, ivec3)

vec4 zs_texture(zs_samplerCube s, vec3 p) { return zsSample(s.channel, p, 0.0, ivec3(0)); }
vec4 zs_texture(zs_samplerCube s, vec3 p, float bias) { return zsSample(s.channel, p, bias, ivec3(0)); }
vec4 zs_textureLod(zs_samplerCube s, vec3 p, float lod) { return zsSampleAt(s.channel, p, lod, ivec3(0)); }
vec4 zs_textureGrad(zs_samplerCube s, vec3 p, vec3 dx, vec3 dy) { return zsSampleGrad(s.channel, p, dx, dy, ivec3(0)); }
ivec2 zs_textureSize(zs_samplerCube s, int lod) { return zsLevelSize(s.channel, lod).xy; }

// Beyond GLSL: a direction reads a flat picture as a panorama, longitude across and latitude up, with -z in the
// middle. So a shader that expects a cube map also runs with one picture, or with none.
const float ZS_TURNS_PER_RADIAN = 0.15915494;

vec4 zs_textureLod(zs_sampler2D s, vec3 p, float lod) {
    vec2 turns = vec2(atan(p.x, -p.z), 2.0 * atan(p.y, length(p.xz))) * ZS_TURNS_PER_RADIAN;
    float margin = 0.5 * exp2(ceil(max(lod, 0.0))) / float(zsChannelSize[s.channel].y); // the poles must not wrap
    float reach = max(0.5 - margin, 0.0);
    return zs_textureLod(s, 0.5 + vec2(turns.x, clamp(turns.y, -reach, reach)), lod);
}

float zsPanoramaLod(int channel, vec3 p, vec3 dx, vec3 dy) {
    float texels = float(zsChannelSize[channel].x) * ZS_TURNS_PER_RADIAN / dot(p, p);
    return zsLodOfSteps(texels * cross(p, dx), texels * cross(p, dy));
}

vec4 zs_textureGrad(zs_sampler2D s, vec3 p, vec3 dx, vec3 dy) {
    return zs_textureLod(s, p, zsPanoramaLod(s.channel, p, dx, dy));
}

vec4 zs_texture(zs_sampler2D s, vec3 p, float bias) {
    if (zsTakesDerivatives(s.channel)) bias += zsPanoramaLod(s.channel, p, dFdx(p), dFdy(p));
    return zs_textureLod(s, p, bias);
}
vec4 zs_texture(zs_sampler2D s, vec3 p) { return zs_texture(s, p, 0.0); }

// The names of WebGL 1. A cube lookup may meet a channel that is flat.
#define ZS_OLD_LOOKUPS(S, V, PLAIN, LOD, LOD_EXT, GRAD_EXT)                                                            \
    vec4 PLAIN(S s, V p) { return zs_texture(s, p); }                                                                  \
    vec4 PLAIN(S s, V p, float bias) { return zs_texture(s, p, bias); }                                                \
    vec4 LOD(S s, V p, float lod) { return zs_textureLod(s, p, lod); }                                                 \
    vec4 LOD_EXT(S s, V p, float lod) { return zs_textureLod(s, p, lod); }                                             \
    vec4 GRAD_EXT(S s, V p, V dx, V dy) { return zs_textureGrad(s, p, dx, dy); }

ZS_OLD_LOOKUPS(zs_sampler2D, vec2, zs_texture2D, zs_texture2DLod, zs_texture2DLodEXT, zs_texture2DGradEXT)
ZS_OLD_LOOKUPS(zs_samplerCube, vec3, zs_textureCube, zs_textureCubeLod, zs_textureCubeLodEXT, zs_textureCubeGradEXT)
ZS_OLD_LOOKUPS(zs_sampler2D, vec3, zs_textureCube, zs_textureCubeLod, zs_textureCubeLodEXT, zs_textureCubeGradEXT)
vec4 zs_texture2DProj(zs_sampler2D s, vec3 p) { return zs_textureProj(s, p); }
vec4 zs_texture2DProj(zs_sampler2D s, vec4 p) { return zs_textureProj(s, p); }
