// Materials, the surfaces that carry them, and colours and patterns to fill them with.
#ifndef ZS_MATERIAL_GLSL
#define ZS_MATERIAL_GLSL

#include <types.glsl>

/// Chalk, paper or plaster: no highlight.
Material matte(vec3 color) {
    return Material(color, vec3(0), 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, vec3(0), 0.0, 0.0, 0);
}

/// Phong's model in full.
/// specular: the highlight's strength. shininess: its exponent. reflectivity: the share that is mirrored, 0 to 1.
Material phong(vec3 color, float specular, float shininess, float reflectivity) {
    Material m = matte(color);
    m.specular = specular;
    m.shininess = shininess;
    m.reflectivity = reflectivity;
    return m;
}

/// A white highlight and a sheen of sky, with no mirror image.
Material plastic(vec3 color) { return phong(color, 0.5, 60.0, 0.0); }

/// Lacquer or china: plastic with a faint mirror image that grows toward the rim.
Material glossy(vec3 color) { return phong(color, 1.0, 200.0, 0.05); }

/// A metal, whose highlights and reflections take its colour.
/// roughness: from 0 for polished to 1 for dull; 0.3 if left out.
Material metal(vec3 color, float roughness) {
    Material m = phong(color, mix(3.0, 0.7, roughness), exp2(mix(9.0, 3.0, roughness)), 1.0 - roughness);
    m.metallic = 1.0;
    return m;
}
Material metal(vec3 color) { return metal(color, 0.3); }

/// A perfect mirror.
/// tint: the share of each colour that it returns.
Material mirror(vec3 tint) { return metal(tint, 0.0); }

/// A clear solid that refracts.
/// tint: the share of each colour that passes through. ior: 1.33 for water, 1.5 (if left out) for glass.
Material glass(vec3 tint, float ior) {
    float amplitude = (ior - 1.0) / (ior + 1.0);
    Material m = phong(tint, 2.0, 400.0, amplitude * amplitude);
    m.transparency = 1.0;
    m.ior = ior;
    m.translucency = 0.7;
    return m;
}
Material glass(vec3 tint) { return glass(tint, 1.5); }

/// A surface that shines by itself, and lets a lamp() inside it light the scene.
Material emissive(vec3 light) {
    Material m = matte(vec3(0));
    m.emission = light;
    m.translucency = 1.0;
    return m;
}

/// `m`, letting light through like a paper lantern: it is lit from behind too, and its shadow is pale and tinted.
/// share: from 0 for opaque to 1.
Material translucent(Material m, float share) {
    m.translucency = share;
    return m;
}

/// `m` with a corona: a ray that passes at a distance d gains light * exp(-d / radius).
Material glowing(Material m, vec3 light, float radius) {
    m.glow = light;
    m.glowRadius = radius;
    m.glowLinear = 0.0;
    return m;
}

/// `m` with a corona that ends: a ray that passes at a distance d gains light * (1 - d / radius).
Material glowingLinear(Material m, vec3 light, float radius) {
    m = glowing(m, light, radius);
    m.glowLinear = 1.0;
    return m;
}

/// `m` with a number that hooks find in `hit.material.id`.
Material tagged(Material m, int id) {
    m.id = id;
    return m;
}

/// From `a` at t = 0 to `b` at t = 1.
Material mixMaterial(Material a, Material b, float t) {
    return Material(mix(a.color, b.color, t), mix(a.emission, b.emission, t), mix(a.specular, b.specular, t),
                    mix(a.shininess, b.shininess, t), mix(a.reflectivity, b.reflectivity, t),
                    mix(a.metallic, b.metallic, t), mix(a.transparency, b.transparency, t), mix(a.ior, b.ior, t),
                    mix(a.translucency, b.translucency, t), mix(a.glow, b.glow, t),
                    mix(a.glowRadius, b.glowRadius, t), mix(a.glowLinear, b.glowLinear, t), t < 0.5 ? a.id : b.id);
}

/// A shape with a material.
/// d: the distance to the shape.
Surface paint(float d, Material m) {
    vec3 halo = vec3(0);
    if (m.glowRadius > 0.0) {
        float away = max(d, 0.0) / m.glowRadius;
        halo = m.glow * mix(exp(-away), max(1.0 - away, 0.0), m.glowLinear);
    }
    return Surface(d, m, halo);
}

/// For writing a union of your own: two surfaces as one, with the glow of both.
/// d: the distance to the whole. t: from 0 for the material of `a` to 1 for that of `b`.
Surface joinSurfaces(Surface a, Surface b, float d, float t) {
    return Surface(d, mixMaterial(a.material, b.material, t), max(a.halo, b.halo));
}

/// For writing any other operator: `s` at a new distance, with its glow following.
Surface reshape(Surface s, float d) {
    if (s.material.glowRadius > 0.0) return paint(d, s.material);
    s.distance = d;
    return s;
}

/// The linear light of a colour as a picker or a web page gives it, with components from 0 to 1.
vec3 srgb(vec3 shown) {
    return mix(shown / 12.92, pow((shown + 0.055) / 1.055, vec3(2.4)), greaterThan(shown, vec3(0.04045)));
}

/// Quilez's cosine palette: mean + swing * cos(2 pi (rate * t + phase)), for each of red, green and blue.
/// With `phase` alone, it swings from 0 to 1 and repeats when t grows by 1.
vec3 palette(float t, vec3 mean, vec3 swing, vec3 rate, vec3 phase) {
    return mean + swing * cos(6.2831853 * (rate * t + phase));
}
vec3 palette(float t, vec3 phase) { return palette(t, vec3(0.5), vec3(0.5), vec3(1), phase); }

/// Bands of width 1: 0 where floor(x) is even, and 1 where it is odd.
/// blur: the width to average over. `hit.footprint`, scaled like x, keeps them from shimmering far away.
float stripes(float x, float blur) {
    if (blur < 1e-3) return mod(floor(x), 2.0);
    // The integral of a square wave is a triangle wave.
    vec2 ends = abs(mod(x + vec2(0.5, -0.5) * blur, 2.0) - 1.0);
    return 0.5 + 0.5 * (ends.x - ends.y) / blur;
}
float stripes(float x) { return stripes(x, 0.0); }

/// Squares or cubes of side 1, alternately 0 and 1.
/// blur: as for stripes().
float checker(vec2 p, float blur) {
    return 0.5 - 2.0 * (stripes(p.x, blur) - 0.5) * (stripes(p.y, blur) - 0.5);
}
float checker(vec3 p, float blur) { return 0.5 - 2.0 * (checker(p.xy, blur) - 0.5) * (stripes(p.z, blur) - 0.5); }
float checker(vec2 p) { return checker(p, 0.0); }
float checker(vec3 p) { return checker(p, 0.0); }

/// A picture wrapped around any shape, by projecting it along the three axes. Gives linear light.
/// size: the width that one copy covers. Call it from onMaterial().
vec3 triplanar(sampler2D picture, Hit hit, float size) {
    vec3 p = hit.position / size, weight = hit.normal * hit.normal;
    weight *= weight;
    float level = log2(max(hit.footprint / size * float(textureSize(picture, 0).x), 1.0));
    vec3 sum = weight.x * srgb(textureLod(picture, p.zy, level).rgb) +
               weight.y * srgb(textureLod(picture, p.xz, level).rgb) +
               weight.z * srgb(textureLod(picture, p.xy, level).rgb);
    return sum / (weight.x + weight.y + weight.z);
}

#endif
