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

// Interval arithmetic runs the hook on all cells at once.
void zsMeasureFigures() {
    float cells = 2e9, top = float(zsRanks.layers - 1);
    vec3 id = vec3(zsSpan(-cells, cells), zsSpan(0.0, top), zsSpan(-cells, cells));
    Figure figure = zsOnCell(Cell(ivec3(id), id * zsRanks.spacing));
    vec2 extent = zsFigureExtent(figure);
    float cell = max(zsRanks.spacing.x, zsRanks.spacing.z);
    float reach = zsBounds(length(figure.offset.xz) + extent.x).y, tallest = ZS_TALLEST * cell;
    zsRanks.reach = min(reach, ZS_FARTHEST_LEAN * cell);
    zsRanks.heights = vec2(max(zsBounds(figure.offset.y - extent.y).x, -tallest),
                           min(zsBounds(figure.offset.y + extent.y).y, tallest));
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
