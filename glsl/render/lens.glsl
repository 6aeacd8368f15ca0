// Depth of field: where rays cross the lens, and how much it blurs what they meet.

#include "beam.glsl"

// Through a lens, this many rays stand in for each one.
const int ZS_LENS_RAYS = 8;

// Where the blur's radius is this many pixels, sharing light with neighbours widens it by an eighth at most.
const float ZS_WIDE_BLUR = 4.5;

bool zsHasLens() { return zsWorld.camera.aperture > 0.0; }

// A sunflower's spiral over the unit disc. If it is `dealt`, any 3x3 pixels share out one with nine times the points.
// Otherwise it is turned and stretched for each pixel, so that a blur shows no copies of the picture.
vec2 zsLensPoint(ivec2 pixel, int index, int count, bool dealt) {
    if (count == 1) return vec2(0);
    vec2 shift = fract(vec2(pixel & 1023) * mat2(0.7548777, 0.5698403, 0.4142136, 0.7320508));
    if (dealt) {
        index = 9 * index + 3 * (pixel.y % 3) + pixel.x % 3;
        count *= 9;
        shift = vec2(0, 0.5);
    }
    float angle = 6.2831853 * fract(shift.x + 0.381966 * float(index));
    return sqrt(fract((float(index) + shift.y) / float(count) + 0.5)) * vec2(cos(angle), sin(angle));
}

// Whether what a camera's beam sees at t has a wide blur. Hooks that know the pixel can draw sharply on any of it.
bool zsIsBlurred(ZsBeam beam, float t) {
    float radius = zsWorld.camera.aperture * abs(t / zsFocusReach(beam.direction) - 1.0);
    bool hooked = zsHasRayHook || zsHasBendHook || zsHasPixelHook;
    return !hooked && t > 0.0 && radius > ZS_WIDE_BLUR * zsFootprintAt(beam, t);
}
