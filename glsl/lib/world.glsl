// Cameras, lights, fog and skies, for onFrame() and the hooks that shape rays. Angles here are in degrees.
#ifndef ZS_WORLD_GLSL
#define ZS_WORLD_GLSL

#include <types.glsl>

/// A camera at `eye` with `target` in the middle of its picture.
/// fov: the full vertical angle.
Camera lookAt(vec3 eye, vec3 target, float fov) { return Camera(eye, target, vec3(0), fov, PERSPECTIVE, 0.0, 0.0); }

/// A camera that circles `target` at a distance of `radius`.
/// azimuth: 0 looks from +z, and 90 from +x. elevation: above the horizon. fov: the full vertical angle.
Camera orbit(vec3 target, float radius, float azimuth, float elevation, float fov) {
    float around = radians(azimuth), above = radians(elevation);
    return lookAt(target + radius * vec3(cos(above) * sin(around), sin(above), cos(above) * cos(around)), target, fov);
}

/// A camera whose rays are parallel.
/// height: how much of the world the picture shows from bottom to top.
Camera orthographic(vec3 eye, vec3 target, float height) {
    Camera camera = lookAt(eye, target, 2.0 * degrees(atan(0.5 * height, distance(eye, target))));
    camera.projection = ORTHOGRAPHIC;
    return camera;
}

/// A camera that sees all around: longitude runs across the picture, and latitude up it. Use a size of 2:1.
Camera equirectangular(vec3 eye, vec3 target) {
    Camera camera = lookAt(eye, target, 90.0);
    camera.projection = EQUIRECTANGULAR;
    return camera;
}

/// `camera` with a lens that blurs what is out of focus.
/// aperture: the lens's radius. focus: the depth that is sharp; the target's if left out.
Camera depthOfField(Camera camera, float aperture, float focus) {
    camera.aperture = aperture;
    camera.focus = focus;
    return camera;
}
Camera depthOfField(Camera camera, float aperture) { return depthOfField(camera, aperture, 0.0); }

/// A camera's own axes, as columns: right, up and backward.
mat3 cameraAxes(Camera camera) {
    vec3 back = normalize(camera.eye - camera.target), up = camera.up == vec3(0) ? vec3(0, 1, 0) : normalize(camera.up);
    vec3 right = cross(up, back);
    // Straight up or down, any heading would do: keep +x on the right, as on a map.
    if (dot(right, right) < 1e-10) right = abs(back.x) < 0.9 ? vec3(1, 0, 0) : vec3(0, 1, 0);
    right = normalize(right);
    return mat3(right, cross(back, right), back);
}

// How far across the picture's plane, at a depth of 1, half a pixel reaches.
float zsHalfPixel(Camera camera, vec2 size) { return tan(0.5 * radians(camera.fov)) / size.y; }

// The part of cameraRay() that differs from pixel to pixel.
Ray zsRayThrough(Camera camera, mat3 axes, float halfPixel, vec2 pixel, vec2 size) {
    if (camera.projection == EQUIRECTANGULAR) {
        vec2 angle = radians(vec2(360, 180)) * (pixel / size - 0.5);
        return Ray(camera.eye, axes * vec3(cos(angle.y) * sin(angle.x), sin(angle.y), -cos(angle.y) * cos(angle.x)));
    }
    vec2 slope = (2.0 * pixel - size) * halfPixel;
    if (camera.projection == ORTHOGRAPHIC)
        return Ray(camera.eye + axes * vec3(slope * distance(camera.eye, camera.target), 0), -axes[2]);
    return Ray(camera.eye, normalize(axes * vec3(slope, -1)));
}

/// The ray of `camera` through `pixel`, in a picture of `size` pixels. For onRay().
Ray cameraRay(Camera camera, vec2 pixel, vec2 size) {
    return zsRayThrough(camera, cameraAxes(camera), zsHalfPixel(camera, size), pixel, size);
}

/// A flight through any number of cameras. Make one with cameraPath(), add keys, and read it with followPath().
struct CameraPath {
    float time;
    Camera keys[4]; /// the two keys on either side of `time`, and their neighbours
    vec4 times;
    int count;
};

/// A path with no keys yet.
/// time: the moment at which it will be read, usually iTime.
CameraPath cameraPath(float time) {
    Camera none = lookAt(vec3(0, 0, 1), vec3(0), 45.0);
    return CameraPath(time, Camera[4](none, none, none, none), vec4(0), 0);
}

/// Makes the path pass through `camera` at `time`. Add keys in order of time.
void addKey(inout CameraPath path, float time, Camera camera) {
    if (path.count == 0) {
        path.keys = Camera[4](camera, camera, camera, camera);
        path.times = vec4(time);
    } else if (path.times.z <= path.time) {
        path.keys = Camera[4](path.keys[1], path.keys[2], camera, camera);
        path.times = vec4(path.times.yz, time, time);
    } else if (path.times.w == path.times.z) {
        path.keys[3] = camera;
        path.times.w = time;
    }
    path.count++;
}

/// The camera at the path's time, on a Catmull-Rom spline through the keys. It rests before and after them.
Camera followPath(CameraPath path) {
    vec4 t = path.times;
    if (t.z <= t.y) return path.keys[2];
    float span = t.z - t.y, s = clamp((path.time - t.y) / span, 0.0, 1.0);
    float ease = s * s * (3.0 - 2.0 * s);
    float leave = s * (1.0 - s) * (1.0 - s) * span / (t.z - t.x), arrive = s * s * (s - 1.0) * span / (t.w - t.y);
    vec4 weight = vec4(-leave, 1.0 - ease - arrive, ease + leave, arrive);

    Camera a = path.keys[0], b = path.keys[1], c = path.keys[2], d = path.keys[3];
    return Camera(mat4x3(a.eye, b.eye, c.eye, d.eye) * weight, mat4x3(a.target, b.target, c.target, d.target) * weight,
                  mix(b.up, c.up, ease), dot(vec4(a.fov, b.fov, c.fov, d.fov), weight), b.projection,
                  mix(b.aperture, c.aperture, ease), mix(b.focus, c.focus, ease));
}

/// A light from infinitely far away.
/// direction: toward it. softness: its radius in radians, 0 for hard shadows and 0.06 if left out.
Light sun(vec3 direction, vec3 color, float softness) {
    return Light(normalize(direction), color, true, 0.0, softness, 1.0);
}
Light sun(vec3 direction, vec3 color) { return sun(direction, color, 0.06); }

/// A light at a point, which fades with the square of the distance.
/// color: its light at a distance of 1. radius: its size, which softens shadows; 0 if left out.
Light lamp(vec3 position, vec3 color, float radius) { return Light(position, color, false, 2.0, radius, 1.0); }
Light lamp(vec3 position, vec3 color) { return lamp(position, color, 0.0); }

/// Adds a light. The first replaces the default sun. Any past MAX_LIGHTS are left out, with a notice.
void addLight(inout World world, Light light) {
    if (world.lightCount < MAX_LIGHTS) world.lights[world.lightCount] = light;
    world.lightCount++;
}

/// Exponential fog: over a distance t, exp(-density * t) of the light is left. It hides the sky, unless it has a height.
/// height: the rise over which it thins to 1/e, from `density` at height 0.
Fog fog(vec3 color, float density, float height) { return Fog(color, density, height); }
Fog fog(vec3 color, float density) { return Fog(color, density, 0.0); }

/// A sky for onSky() that runs from `ground` below, through `horizon`, to `zenith` overhead.
vec3 skyGradient(vec3 direction, vec3 zenith, vec3 horizon, vec3 ground) {
    float away = 1.0 - abs(direction.y);
    away *= away;
    return mix(direction.y > 0.0 ? zenith : ground, horizon, away * away);
}

/// The default sky.
vec3 daylight(vec3 direction) {
    return skyGradient(direction, vec3(0.20, 0.36, 0.70), vec3(0.62, 0.70, 0.80), vec3(0.07, 0.10, 0.17));
}

/// The mouse while it is pressed, from -1 at the bottom of the picture to 1 at the top and likewise across.
/// Otherwise a point that circles slowly by itself.
vec2 steer() {
    return iMouse.z > 0.0 ? (2.0 * iMouse.xy - iResolution.xy) / iResolution.y
                          : vec2(cos(0.2 * iTime), sin(0.2 * iTime));
}

/// For onBend(): winds rays around the z axis.
/// rate: radians for each unit of distance.
vec3 twistRay(vec3 p, float t, float rate) {
    float c = cos(rate * t), s = sin(rate * t);
    return vec3(c * p.x - s * p.y, s * p.x + c * p.y, p.z);
}

/// For onBend(): swings rays from side to side.
/// swing: the farthest that they move. rate: radians of the wave for each unit of distance.
vec3 swayRay(vec3 p, float t, vec3 swing, float rate) { return p + swing * sin(rate * t); }

#endif
