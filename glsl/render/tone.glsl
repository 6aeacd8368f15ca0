// From linear light of any strength to linear light that a display can show.

#include "frame.glsl"

// In the order of the names in field_program.c.
const int ZS_TONE_NEUTRAL = 0, ZS_TONE_ACES = 1, ZS_TONE_REINHARD = 2, ZS_TONE_NONE = 3;

uniform int zsToneCurve; // compiled in

// Leaves colours alone up to a knee. Above it, the brightest channel bends toward 1 with the hue kept, and what it
// loses turns the colour toward white, as on film.
vec3 zsToneNeutral(vec3 color) {
    const float knee = 0.7, rest = 1.0 - knee;
    float peak = zsLargest(color);
    if (peak <= knee) return color;
    float shown = 1.0 - rest * rest / (peak - knee + rest);
    return mix(vec3(shown), color * (shown / peak), 1.0 / (1.0 + 0.2 * (peak - shown)));
}

vec3 zsTone(vec3 color) {
    if (zsToneCurve == ZS_TONE_NEUTRAL) return zsToneNeutral(color);
    if (zsToneCurve == ZS_TONE_REINHARD) return color / (1.0 + color);
    if (zsToneCurve == ZS_TONE_ACES) {
        // Narkowicz's rational fit (2016).
        color *= 0.6;
        color = color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14);
    }
    return min(color, 1.0);
}
