// Where an army's cells are in this frame, and how far its figures reach from them.

#include "figure.glsl"

uniform float zsTimeRest; // what rounding to a float took from iTime

// Cells are counted from the one that is now nearest the origin, so that positions keep their digits.
struct ZsRanks {
    vec3 spacing;
    int layers;
    ivec3 first; // that cell's id
    vec3 shift;  // and position
    float reach; // no figure goes further than this from its cell's vertical axis,
    vec2 heights; // or beyond these heights over its cell's floor
    bool rolls;   // those near one place keep to a much thinner band of heights
};

ZsRanks zsRanks;

// In cells. These hold where the hook's values have no bounds, as when they grow with the id.
const float ZS_FARTHEST_LEAN = 4.0, ZS_TALLEST = 64.0;

// rate * time as whole cells and a fraction. Floats are 0.06 apart at a million, so the bulk is done in integers.
int zsMarched(float rate, out float fraction) {
    int seconds = int(floor(iTime)), steps = int(round(rate * 65536.0));
    uint low = uint(seconds & 65535) * uint(steps & 65535);
    fraction = float(low & 65535u) / 65536.0 + floor(iTime) * (rate - float(steps) / 65536.0) +
               (fract(iTime) + zsTimeRest) * rate;
    float more = round(fraction);
    fraction -= more;
    return seconds * (steps >> 16) + (seconds >> 16) * (steps & 65535) + int(low >> 16) + int(more);
}

// How far a figure goes from its centre: sideways, and up or down. It lies in a ball and in a cylinder, and neither
// changes as it turns about its own axis.
vec2 zsFigureExtent(Figure figure) {
    vec3 size = figure.size, axis = figure.rotation[1];
    float tilt = length(axis.xz), radius = figure.shape < ZS_BOX ? max(size.x, size.z) : length(size.xz);
    return min(vec2(radius + tilt * size.y, size.y + tilt * radius), zsFigureRadius(figure));
}

// Interval arithmetic runs the hook on all cells at once, wherever they stand between two indices.
Figure zsAnyFigure(vec2 low, vec2 high) {
    float cells = 2e9, layer = zsSpan(0.0, float(zsRanks.layers - 1));
    vec3 index = vec3(zsSpan(low.x, high.x), layer, zsSpan(low.y, high.y));
    ivec3 id = ivec3(zsSpan(-cells, cells), layer, zsSpan(-cells, cells));
    return zsOnCell(Cell(id, zsRanks.shift + index * zsRanks.spacing));
}

// The lowest and highest that any of those figures goes, over its cell's floor.
vec2 zsHeightsBetween(vec2 low, vec2 high) {
    Figure figure = zsAnyFigure(low, high);
    float extent = zsFigureExtent(figure).y;
    return vec2(zsBounds(figure.offset.y - extent).x, zsBounds(figure.offset.y + extent).y);
}

void zsMeasureFigures() {
    vec2 far = vec2(2e9), heights = zsHeightsBetween(-far, far), near = zsHeightsBetween(vec2(0), vec2(1));
    Figure figure = zsAnyFigure(-far, far);
    float cell = max(zsRanks.spacing.x, zsRanks.spacing.z);
    zsRanks.reach = min(zsBounds(length(figure.offset.xz) + zsFigureExtent(figure).x).y, ZS_FARTHEST_LEAN * cell);
    zsRanks.heights = vec2(max(heights.x, -ZS_TALLEST * cell), min(heights.y, ZS_TALLEST * cell));
    // Comparing bits lets the compiler drop all leaps where heights do not depend on position.
    zsRanks.rolls = floatBitsToInt(near) != floatBitsToInt(heights) &&
                    zsRanks.heights.y - zsRanks.heights.x > 1.5 * (near.y - near.x) + cell;
}

// How far from a figure its effect on shading is followed.
float zsArmyRange() { return 0.5 * min(zsRanks.spacing.x, zsRanks.spacing.z); }

void zsLayOutArmy(Army army) {
    zsRanks.spacing = max(abs(army.spacing), 1e-6);
    zsRanks.layers = max(army.layers, 1);
    vec2 rate = army.velocity / zsRanks.spacing.xz, fraction;
    ivec2 first = army.origin - ivec2(zsMarched(rate.x, fraction.x), zsMarched(rate.y, fraction.y));
    zsRanks.first = ivec3(first.x, 0, first.y);
    zsRanks.shift = vec3(fraction.x, 0, fraction.y) * zsRanks.spacing;
    zsMeasureFigures();
}

// index: whole numbers, counted from zsRanks.first.
Cell zsCellAt(vec3 index) { return Cell(zsRanks.first + ivec3(index), zsRanks.shift + index * zsRanks.spacing); }
