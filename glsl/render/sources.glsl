// The world's lights, as seen from a point.

#include "frame.glsl"

int zsLightCount() { return min(zsWorld.lightCount, MAX_LIGHTS); }

// Choosing among constants, and not indexing, keeps the lights out of memory.
Light zsLight(int index) {
    Light light = zsWorld.lights[0];
    if (index == 1 && zsWorld.lightCount > 1) light = zsWorld.lights[1];
    if (index == 2 && zsWorld.lightCount > 2) light = zsWorld.lights[2];
    if (index == 3 && zsWorld.lightCount > 3) light = zsWorld.lights[3];
    if (index == 4 && zsWorld.lightCount > 4) light = zsWorld.lights[4];
    if (index == 5 && zsWorld.lightCount > 5) light = zsWorld.lights[5];
    if (index == 6 && zsWorld.lightCount > 6) light = zsWorld.lights[6];
    if (index == 7 && zsWorld.lightCount > 7) light = zsWorld.lights[7];
    return light;
}

struct ZsSource {
    vec3 toward, color;
    float limit;    // how far a shadow ray goes
    float softness; // the slope of the penumbra's cone
};

// travelled: the length of the ray that ended at p.
ZsSource zsSource(Light light, vec3 p, float travelled) {
    if (light.distant) return ZsSource(light.position, light.color, 16.0 * (zsScale + travelled), 2.0 * light.radius);
    float reach = distance(light.position, p);
    return ZsSource((light.position - p) / reach, light.color * pow(max(reach, light.radius), -light.falloff),
                    reach - light.radius, 2.0 * light.radius / reach);
}
