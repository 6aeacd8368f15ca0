// What holds for a whole frame: the scene's World, with its defaults before onFrame() and the caller's wishes after.

#include "outline.glsl"

// The automatic camera, from field_framing.c.
uniform vec3 zsAutoEye, zsAutoTarget;
uniform float zsAutoSlope; // the tangent of half its angle, across the picture's shorter side

// What else it found: the height of a level ground, far below if there is none; the distance at which the features of
// an endless scene shrink to noise, or 0; and whether the sky is shut out, by a lattice or a room.
uniform float zsGroundHeight, zsHazeReach;
uniform bool zsEnclosed;

// The caller's own camera: a part counts if its last component is not zero.
uniform vec4 zsEye, zsTarget;
uniform float zsFov;
uniform bool zsOrthographic;

// Moves whichever camera results. Radians around the target, radians upward, and log2 of the distance's factor;
// then a shift to the right and upward, in heights of the picture at the target.
uniform vec3 zsOrbit;
uniform vec2 zsPan;

World zsWorld;
mat3 zsViewAxes; // cameraAxes() and zsHalfPixel() of its camera
float zsViewHalfPixel;
float zsScale;  // from the eye to the target: the unit of every length that the renderer chooses
mat3 zsSkyTilt; // how the ambient light varies: by a factor of 1 + zsSkyTilt * normal

float zsLargest(vec3 v) { return max(v.x, max(v.y, v.z)); }
float zsLeast(vec3 v) { return min(v.x, min(v.y, v.z)); }
float zsUsualHorizon() { return 1e4 * max(zsScale, distance(zsAutoEye, zsAutoTarget)); }
vec3 zsUp() { return zsFromUpright(vec3(0, 1, 0)); }

// Fits the sky with spherical harmonics of degrees 0 and 1, from the corners of an icosahedron, and gives its mean.
// A matte surface receives 2/3 of degree 1 (Ramamoorthi and Hanrahan, 2001).
vec3 zsFitSky() {
    vec3 mean = vec3(0), corner = vec3(0, 0.525731, 0.850651);
    mat3 moment = mat3(0);
    for (int i = 0; i < 6; i++) {
        vec3 direction = zsFromUpright(corner), ahead = zsOnSky(direction), behind = zsOnSky(-direction);
        mean += (ahead + behind) / 12.0;
        moment += outerProduct(ahead - behind, direction) / 6.0;
        corner = i == 2 ? vec3(0, -0.525731, 0.850651) : corner.yzx;
    }
    vec3 inverse = 1.0 / max(mean, 1e-12);
    zsSkyTilt = mat3(moment[0] * inverse, moment[1] * inverse, moment[2] * inverse);
    return mean;
}

vec3 zsAmbient(vec3 normal) { return zsWorld.ambient * max(1.0 + zsSkyTilt * normal, 0.0); }

Camera zsOverridden(Camera camera) {
    if (zsEye.w != 0.0) camera.eye = zsEye.xyz;
    if (zsTarget.w != 0.0) camera.target = zsTarget.xyz;
    if (zsFov != 0.0) camera.fov = zsFov;
    if (zsOrthographic) camera.projection = ORTHOGRAPHIC;
    if (camera.up == vec3(0)) camera.up = zsUp();
    if (camera.eye == camera.target) camera.target -= zsFromUpright(vec3(0, 0, 1));
    return camera;
}

Camera zsOrbited(Camera camera) {
    if (zsOrbit == vec3(0) && zsPan == vec2(0)) return camera;
    vec3 up = normalize(camera.up), right = cameraAxes(camera)[0], level = cross(right, up);
    vec3 away = camera.eye - camera.target;
    float rise = clamp(atan(dot(away, up), dot(away, level)) + zsOrbit.y, -1.56, 1.56);
    float reach = length(away) * exp2(zsOrbit.z);
    camera.eye =
        camera.target + reach * (cos(rise) * (cos(zsOrbit.x) * level + sin(zsOrbit.x) * right) + sin(rise) * up);

    vec3 shift = cameraAxes(camera) * vec3(zsPan, 0) * (2.0 * reach * tan(0.5 * radians(camera.fov)));
    camera.eye += shift;
    camera.target += shift;
    return camera;
}

// High over the camera's left shoulder, which models a shape well and throws its shadow where it can be seen.
Light zsDefaultSun(Camera camera) {
    vec3 up = normalize(camera.up), right = cameraAxes(camera)[0];
    Light light = sun(-0.62 * right + 0.72 * up + 0.36 * cross(right, up), vec3(1.2, 1.06, 0.86));
    if (zsEnclosed) light.shadow = 0.0;
    return light;
}

// Every kernel starts with this.
void zsBeginFrame() {
    World world;
    float slope = zsAutoSlope * max(iResolution.y / iResolution.x, 1.0);
    world.camera = lookAt(zsAutoEye, zsAutoTarget, 2.0 * degrees(atan(slope)));
    world.ambient = zsFitSky();
    world.occlusion = 1.0;
    world.bounces = 6;
    world.exposure = 1.0;
    zsDefaultGeometry(world);
    zsOnFrame(world);
    zsLayOutGeometry(world);

    world.camera = zsOverridden(world.camera);
    if (world.lightCount == 0) addLight(world, zsDefaultSun(world.camera));
    world.camera = zsOrbited(world.camera);
    zsWorld = world;
    zsViewAxes = cameraAxes(world.camera);
    zsViewHalfPixel = zsHalfPixel(world.camera, iResolution.xy);
    zsScale = distance(world.camera.eye, world.camera.target);
}
