// What every source file starts with. A declaration that nothing names is never compiled.
// Where a name here starts with `zs_`, the rest of it is what code writes.

uniform vec3 iResolution;
uniform float iTime;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform int iFrame;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iSampleRate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];

// The site's names before 2017.
float zs_iGlobalTime = iTime;
int zs_iGlobalFrame = iFrame;

// On the site, a failed assertion only shows in the editor.
void zs_st_assert(bool holds) {}
void zs_st_assert(bool holds, int colour) {}

// A global whose name starts with `zs` is one variable in all the units of a program.
vec4 zs_gl_FragCoord;
vec4 zs_gl_FragColor;
float zs_gl_FragDepth;
const bool zs_gl_FrontFacing = true;
bool zsDiscarded;

// The rest of GLSL ES 3.00, sections 7.2 to 7.4, where desktop GLSL lacks it or nothing would supply it.
const vec2 zs_gl_PointCoord = vec2(0);
const int zs_gl_MaxVertexOutputVectors = 16, zs_gl_MaxFragmentInputVectors = 15;
struct zs_gl_DepthRangeParameters {
    float near, far, diff;
};
const gl_DepthRangeParameters zs_gl_DepthRange = gl_DepthRangeParameters(0.0, 1.0, 1.0);

// Calls of these become the opcodes of the same names.
vec3 zsSeed(vec3 p) { return p; }
vec3 zsGradient(float v, vec3 seeded) { return vec3(0); }
mat4 zsSeries(float v, vec3 seeded) { return mat4(0); }
float zsSpan(float low, float high) { return low; }
vec2 zsBounds(float v) { return vec2(v); }
