// An optical bench: a ground at y = 0 and one rounded box, in the dark until a test lights them.
#include <zeroset.glsl>

// The middle of the picture looks from `eye` at `aim`, and its columns are `pitch` apart.
uniform vec3 eye = vec3(0, 0.5, 0), aim = vec3(0), pitch = vec3(0);

uniform vec3 centre = vec3(0, -50, 0), reach = vec3(0); // by default a ball, buried
uniform float rounding = 1.0, ground = 0.0;
uniform bool faceted = false; // an octahedron instead, as the greatest of its planes

uniform vec3 color = vec3(1);
uniform float specular = 0.0, shininess = 1.0, reflectivity = 0.0, metallic = 0.0, groundReflectivity = 0.0;
uniform float ior = 0.0, translucency = 0.0, emission = 0.0, glowRadius = 0.0, glowLinear = 0.0;
uniform bool chequered = false, ruled = false;

uniform vec3 sunDirection = vec3(0, 1, 0), sunColor = vec3(0), lampPosition = vec3(0, 9, 0), lampColor = vec3(0);
uniform float sunSoftness = 0.0, lampRadius = 0.0, sunShadow = 1.0;
uniform vec3 sky = vec3(0), skyTilt = vec3(0), ambient = vec3(-1), fogColor = vec3(0);
uniform float fogDensity = 0.0, fogHeight = 0.0, occlusion = 0.0, stepOcclusion = 0.0, exposure = 1.0;
uniform int bounces = 6;

Surface scene(vec3 p) {
    Material m = phong(color, specular, shininess, reflectivity);
    if (ior > 0.0) m = glass(color, ior);
    m.metallic = metallic;
    m.emission = vec3(emission);
    m = glowing(translucent(m, translucency), vec3(1, 0.5, 0), glowRadius);
    m.glowLinear = glowLinear;
    Material below = tagged(phong(vec3(1), 0.0, 1.0, groundReflectivity), 7);
    float shape = faceted ? 0.57735 * (dot(abs(p - centre), vec3(1)) - 1.0) : sdBox(p - centre, reach) - rounding;
    return opUnion(paint(shape, m), paint(p.y - ground, below));
}

Material onMaterial(Hit hit) {
    Material m = hit.material;
    if (m.id == 7 && chequered) m.color = vec3(checker(hit.position.xz), checker(hit.position.xz, 2.0), 0);
    if (m.id == 7 && ruled) m.emission = vec3(hit.position.x, 0, 0);
    return m;
}

vec3 onSky(vec3 direction) { return sky + dot(skyTilt, direction); }

Ray onRay(vec2 pixel, Ray ray) { return Ray(eye + pitch * (pixel.x - 0.5 * iResolution.x), aim - eye); }

void onFrame(inout World world) {
    world.camera = lookAt(eye, aim, 40.0);
    Light light = sun(sunDirection, sunColor, sunSoftness);
    light.shadow = sunShadow;
    addLight(world, light);
    addLight(world, lamp(lampPosition, lampColor, lampRadius));
    if (ambient.r >= 0.0) world.ambient = ambient;
    world.fog = fog(fogColor, fogDensity, fogHeight);
    world.occlusion = occlusion;
    world.occlusionRadius = 1.0;
    world.stepOcclusion = stepOcclusion;
    world.bounces = bounces;
    world.exposure = exposure;
}
