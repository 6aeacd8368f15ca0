// Rays with a width, and the ones that leave the camera. The width takes the place of a hand-set epsilon.

#include "frame.glsl"

struct ZsBeam {
    vec3 origin, direction;
    float width, spread; // see zsWidthAt()
    float start, end;    // the field is known to leave it alone before the one and after the other
    bool bent;           // by onBend()
};

// A small picture is traced as finely as one with this many rows.
const float ZS_FEWEST_ROWS = 360.0;

// A few times the spacing of floats, as a share of their size. No beam is narrower.
const float ZS_GRAIN = 4e-6;

float zsRows() { return max(iResolution.y, ZS_FEWEST_ROWS); }

// The compiler cannot follow `bent` around the loop of a path that splits, but it knows whether there is a hook.
bool zsIsBent(ZsBeam beam) { return zsHasBendHook && beam.bent; }

// The smallest detail that matters at t: about a pixel.
float zsWidthAt(ZsBeam beam, float t) { return beam.width + beam.spread * t; }

// The size of a pixel at t, which in a small picture is more than the beam's width.
float zsFootprintAt(ZsBeam beam, float t) { return zsWidthAt(beam, t) * (zsRows() / iResolution.y); }

vec3 zsPointAt(ZsBeam beam, float t) {
    vec3 p = beam.origin + t * beam.direction;
    return zsIsBent(beam) ? zsOnBend(p, t) : p;
}

// The derivative of zsPointAt() by t.
vec3 zsVelocityAt(ZsBeam beam, float t) {
    if (!zsIsBent(beam)) return beam.direction;
    float nudge = 1e-3 * (t + zsScale);
    return (zsPointAt(beam, t + nudge) - zsPointAt(beam, t)) / nudge;
}

ZsBeam zsBeam(vec3 origin, vec3 direction, float width, float spread) {
    return ZsBeam(origin, direction, max(width, ZS_GRAIN * zsLargest(abs(origin))), max(spread, ZS_GRAIN), 0.0, ZS_HUGE,
                  false);
}

// How far a camera's ray goes to where it is in focus.
float zsFocusReach(vec3 direction) {
    float depth = zsWorld.camera.focus > 0.0 ? zsWorld.camera.focus : zsScale;
    return zsWorld.camera.projection == EQUIRECTANGULAR ? depth : depth / dot(direction, -zsViewAxes[2]);
}

// lens: where the ray crosses the lens, within the unit disc.
Ray zsPixelRay(vec2 pixel, vec2 lens) {
    Camera camera = zsWorld.camera;
    Ray ray = zsRayThrough(camera, zsViewAxes, zsViewHalfPixel, pixel, iResolution.xy);
    if (camera.aperture > 0.0) {
        vec3 shift = zsViewAxes * vec3(camera.aperture * lens, 0);
        ray = Ray(ray.origin + shift, normalize(zsFocusReach(ray.direction) * ray.direction - shift));
    }
    if (!zsHasRayHook) return ray;
    ray = zsOnRay(pixel, ray);
    return Ray(ray.origin, normalize(ray.direction));
}

// How far apart the rays of neighbouring rows start, and by what angle they part.
vec2 zsRowSpacing(vec2 pixel) {
    if (zsHasRayHook) {
        // Both stay within the pixel, so that they agree on the side of a split screen.
        vec2 centre = floor(pixel) + 0.5;
        Ray low = zsPixelRay(centre - vec2(0, 0.25), vec2(0)), high = zsPixelRay(centre + vec2(0, 0.25), vec2(0));
        return 2.0 * vec2(distance(low.origin, high.origin), distance(low.direction, high.direction));
    }
    Camera camera = zsWorld.camera;
    float angle = (camera.projection == EQUIRECTANGULAR ? radians(180.0) : 2.0 * tan(0.5 * radians(camera.fov)));
    return (camera.projection == ORTHOGRAPHIC ? vec2(angle * zsScale, 0) : vec2(0, angle)) / iResolution.y;
}

ZsBeam zsCameraBeam(vec2 pixel, vec2 lens) {
    Ray ray = zsPixelRay(pixel, lens);
    vec2 spacing = zsRowSpacing(pixel) * (iResolution.y / zsRows());
    ZsBeam beam = zsBeam(ray.origin, ray.direction, spacing.x, spacing.y);
    beam.bent = zsHasBendHook;
    return beam;
}
