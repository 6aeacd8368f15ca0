// What scenes and the renderer pass to each other. Colours are linear light: see srgb().
//
// A scene may define any of these hooks. A colour that one receives is what the renderer would have used.
//
//     void onFrame(inout World world)          the camera, lights and fog, once a frame
//     Ray onRay(vec2 pixel, Ray ray)           the ray through a point of the picture, in pixels from the bottom left
//     vec3 onBend(vec3 p, float t)             where a camera ray really is, when a straight one is at p after t
//     vec3 onSky(vec3 direction)               the light from infinitely far away
//     Material onMaterial(Hit hit)             the material to light, for textures that need the normal
//     vec3 onHit(Hit hit, vec3 color)          the colour of a hit, before fog
//     vec3 onMiss(Hit hit, vec3 color)         the colour of a ray that hit nothing, before fog
//     vec3 onPixel(vec2 pixel, vec3 color)     the colour of a camera ray, before tone mapping
#ifndef ZS_TYPES_GLSL
#define ZS_TYPES_GLSL

/// How a surface answers light. Start from matte(), plastic(), metal(), mirror(), glass() or emissive().
struct Material {
    vec3 color;         /// the share of light that it scatters; for metal and glass, the tint
    vec3 emission;      /// light of its own
    float specular;     /// the strength of highlights
    float shininess;    /// Phong's exponent: higher is tighter
    float reflectivity; /// the share that it mirrors when seen head-on, from 0 to 1
    float metallic;     /// 1 tints highlights and reflections with `color`
    float transparency; /// the share of the unreflected light that is refracted, from 0 to 1
    float ior;          /// the index of refraction
    float translucency; /// the share of a lamp's light that passes through, from 0 to 1
    vec3 glow;          /// the light around it, at the surface
    float glowRadius;   /// how far that reaches, or 0 for no glow
    float glowLinear;   /// 0 for exponential decay, 1 for linear
    int id;             /// yours, to tell objects apart in hooks
};

/// What `scene` returns: the nearest surface to a point. Make one with paint().
struct Surface {
    float distance; /// negative inside
    Material material;
    vec3 halo; /// the glow at the point, from every object and not the nearest alone
};

/// A half line.
struct Ray {
    vec3 origin;
    vec3 direction; /// of length 1
};

/// Where a ray ended.
struct Hit {
    vec3 position;
    vec3 normal;       /// of length 1, on the ray's side of the surface. Zero for a miss.
    vec3 direction;    /// of the ray
    float distance;    /// along the ray. For a miss, how far plain sphere tracing went.
    float footprint;   /// the width of a pixel there, for filtering patterns
    int steps;         /// of plain sphere tracing, the same at any resolution
    int bounce;        /// 0 for a ray from the camera
    Material material;
};

/// The values of Camera.projection.
const int PERSPECTIVE = 0, ORTHOGRAPHIC = 1, EQUIRECTANGULAR = 2;

/// Make one with lookAt(), orbit(), orthographic() or equirectangular().
struct Camera {
    vec3 eye;
    vec3 target;
    vec3 up;        /// zero for the world's
    float fov;      /// the full vertical angle, in degrees. An orthographic view is as tall as this at the target.
    int projection;
    float aperture; /// the lens's radius, or 0 for a sharp picture
    float focus;    /// the depth that is sharp, or 0 for the target's
};

/// Make one with sun() or lamp().
struct Light {
    vec3 position; /// for a sun, the direction toward it
    vec3 color;    /// what a white surface facing it shows; for a lamp, at a distance of 1
    bool distant;  /// a sun
    float falloff; /// a lamp fades with this power of the distance
    float radius;  /// softens shadows: a lamp's radius, or a sun's in radians. 0 gives hard ones.
    float shadow;  /// how dark its shadows are, from 0 (none, and no cost) to 1
};

/// Make one with fog().
struct Fog {
    vec3 color;
    float density; /// over a distance t, exp(-density * t) of the light is left
    float height;  /// the rise over which the density falls to 1/e, or 0 for the same everywhere
};

/// The grid of an army, whose cells onCell() fills.
struct Army {
    vec3 spacing;  /// between columns, layers and rows: 1 by default
    int layers;    /// 1 by default. The floor of the lowest is at height 0.
    vec2 velocity; /// along x and z. The whole army marches at this rate from time 0, and never jitters.
    ivec2 origin;  /// the column and row of the cell that stands on the origin at time 0
};

/// What an equation's surface is cut to. Make one with clipBall() or clipBox().
struct Clip {
    bool box;
    float size;
};

/// The most lights that a world holds.
const int MAX_LIGHTS = 8;

/// Everything but the shapes. onFrame() receives the defaults.
struct World {
    Camera camera;            /// by default, one that frames the shape
    Light lights[MAX_LIGHTS]; /// see addLight(). With none, there is a sun over the camera's shoulder.
    int lightCount;
    vec3 ambient; /// the mean light from all around; by default, the sky's
    Fog fog;
    Army army;
    Clip clip;             /// by default, a ball of radius 2
    float occlusion;       /// how much nearby surfaces dim the ambient light, from 0 to 1 (the default)
    float occlusionRadius; /// how near they must be, or 0 to follow the size of the view
    float stepOcclusion;   /// the ambient light is scaled by exp(-stepOcclusion * steps). Default 0; try 0.02.
    int bounces;           /// reflections and refractions along one path, 6 by default
    float exposure;        /// scales the picture, 1 by default

    // No scene needs these three. Setting either of the first two selects plain sphere tracing.
    float epsilon; /// a ray has hit when the field is below this
    int maxSteps;  /// a ray stops where it is after this many steps
    float far;     /// a ray has missed beyond this distance
};

#endif
