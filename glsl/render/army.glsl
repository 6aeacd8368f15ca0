// What a beam meets in an army, and what is near a point. All of it is in upright space.
//
// A walk visits each cell whose figure could reach the beam, once. It goes column by column along the axis that the
// beam follows more closely, so it can stop at the first column that lies wholly behind a hit.

#include "contact.glsl"

// A walk ends after this many columns of a layer. By then a cell is a small part of a pixel.
const float ZS_MOST_COLUMNS = 4096.0;

// Over rolling ground, a walk leaps at least this many columns where it is above or below all their figures.
const float ZS_SHORTEST_LEAP = 4.0;

// It pauses to try after this many cells. Pixels run in step, so one that has found a figure waits no longer than that.
const int ZS_CELLS_AT_ONCE = 6;

// A walk's own axes are: columns, counted in the beam's direction; height; and rows.
struct ZsWalk {
    vec3 corner;    // the index of the cell from which the rest is measured
    Ray ray;        // from where the beam enters the layer
    float start;    // t there
    float end;      // from there to where it leaves
    bool alongX;
    float heading;  // 1 or -1
    float rowGap;
    vec3 direction; // the ray's, on the walk's axes
    vec2 crossing;  // the height and row at which the ray crosses the middle of column 0
    vec2 slope;     // and how they change from one column to the next
    float rate;     // columns for each unit of t
    float lead;     // the last column that can matter to the ray's origin
    float depth;    // how many columns from a point a cell can matter
    float reach;    // how many rows from the ray a cell can matter
    vec2 at;        // the present column and row
    float aside;    // in rows, from the ray
};

vec3 zsOnWalkAxes(ZsWalk walk, vec3 v) { return (walk.alongX ? v : v.zyx) * vec3(walk.heading, 1, 1); }

// In a layer that is thinner than a pixel, a beam sinks faster, and strays by a tenth of a pixel at most. Else the
// last row before the horizon could cost as much as all the others. It still only grazes: this is its steepest.
const float ZS_GRAZING = 0.02;

// margin: how near the beam a figure must come to matter. width: the beam's as a + b t, or 0 to keep it straight.
ZsWalk zsStartWalk(Ray ray, float limit, int order, float margin, vec2 width) {
    float layer = float(ray.direction.y < 0.0 ? zsRanks.layers - 1 - order : order);
    vec2 heights = zsRanks.heights + layer * zsRanks.spacing.y;
    vec2 span = zsSlabSpan(ray.origin.y - 0.5 * (heights.x + heights.y), ray.direction.y,
                           0.5 * (heights.y - heights.x) + margin);
    span = zsOverlap(span, vec2(0, limit));

    ZsWalk walk;
    walk.start = min(span.x, limit);
    walk.end = span.y - span.x;
    vec2 perCell = 1.0 / zsRanks.spacing.xz, direction = ray.direction.xz * perCell;
    vec2 corner = round((ray.origin.xz + walk.start * ray.direction.xz) * perCell);
    walk.corner = vec3(corner.x, layer, corner.y);
    walk.ray =
        Ray(ray.origin - walk.corner * zsRanks.spacing + walk.start * ray.direction - zsRanks.shift, ray.direction);

    float thinness = (width.x + width.y * walk.start) * (1.0 / (heights.y - heights.x));
    if (thinness > 1.0 && walk.start > 0.0 && walk.end > 0.0) {
        float rise = ray.direction.y;
        walk.ray.direction.y = rise * max(min(1.0 / max(1.0 - 0.1 * thinness, 1e-6), ZS_GRAZING / abs(rise)), 1.0);
        walk.end = min(walk.end, (heights.y - heights.x) / abs(walk.ray.direction.y));
    }

    walk.alongX = abs(direction.x) > abs(direction.y);
    walk.heading = (walk.alongX ? direction.x : direction.y) < 0.0 ? -1.0 : 1.0;
    vec2 spacing = walk.alongX ? zsRanks.spacing.xz : zsRanks.spacing.zx;
    walk.rowGap = spacing.y;
    if (!walk.alongX) perCell = perCell.yx;
    walk.direction = zsOnWalkAxes(walk, walk.ray.direction);
    vec3 origin = zsOnWalkAxes(walk, walk.ray.origin);
    vec2 rates = walk.direction.yz * vec2(1, perCell.y) * (1.0 / max(walk.direction.x, 1e-12));
    float reach = zsRanks.reach + margin;
    walk.crossing = origin.yz * vec2(1, perCell.y) - origin.x * rates;
    walk.slope = spacing.x * rates;
    walk.rate = walk.direction.x * perCell.x;
    walk.lead = (origin.x + reach) * perCell.x;
    walk.depth = reach * perCell.x;
    walk.reach = reach * length(vec2(perCell.y, rates.y));
    walk.at = vec2(floor((origin.x - reach) * perCell.x), 0);
    walk.aside = ZS_HUGE;
    return walk;
}

// The index of a column and row, from the corner.
vec3 zsWalkIndex(ZsWalk walk, vec2 at) {
    float column = walk.heading * at.x;
    return walk.alongX ? vec3(column, 0, at.y) : vec3(at.y, 0, column);
}

Cell zsWalkCell(ZsWalk walk) {
    // Adding 1.5 * 2^23 leaves a small whole number in the lowest bits, at a fraction of the cost of int().
    vec3 index = zsWalkIndex(walk, walk.at);
    Cell corner = zsCellAt(walk.corner);
    return Cell(corner.id - 0x4B400000 + floatBitsToInt(index + 12582912.0), zsCellAt(walk.corner + index).position);
}

// A figure, and the beam in its space.
struct ZsEncounter {
    Cell cell;
    Figure figure;
    Ray ray;     // from its closest approach to the figure's centre
    float start; // the walk's t there
};

ZsEncounter zsEncounter(ZsWalk walk) {
    vec3 index = zsWalkIndex(walk, walk.at), direction = walk.ray.direction;
    Cell cell = zsWalkCell(walk);
    Figure figure = zsOnCell(cell);
    vec3 centre = index * zsRanks.spacing + figure.offset - walk.ray.origin;
    float start = dot(centre, direction);
    return ZsEncounter(cell, figure, Ray((start * direction - centre) * figure.rotation, direction * figure.rotation),
                       start);
}

void zsLeap(inout ZsWalk walk, float margin, float last) {
    for (float leap = ZS_SHORTEST_LEAP; leap >= ZS_SHORTEST_LEAP && walk.at.x <= last;) {
        vec2 columns = walk.at.x + vec2(0, leap), rows = walk.crossing.y + columns * walk.slope.y;
        vec2 from = zsWalkIndex(walk, vec2(columns.x, min(rows.x, rows.y) - walk.reach)).xz + walk.corner.xz;
        vec2 to = zsWalkIndex(walk, vec2(columns.y, max(rows.x, rows.y) + walk.reach)).xz + walk.corner.xz;
        vec2 band = zsHeightsBetween(min(from, to), max(from, to)) + vec2(-margin, margin);
        vec2 heights = walk.crossing.x + (columns + vec2(-walk.depth, walk.depth)) * walk.slope.x;
        bool clear = min(heights.x, heights.y) > band.y || max(heights.x, heights.y) < band.x;
        walk.at.x = clear ? columns.y : walk.at.x;
        walk.aside = clear ? ZS_HUGE : walk.aside;
        leap *= clear ? 2.0 : 0.25;
    }
}

// Moves on, and tells whether it is still before walk.end. It stops at a figure whose ball comes within `margin` of the
// beam's line, which is then `near`, or else to pause. Of the hook, this needs the size and offset alone.
bool zsWalkOn(inout ZsWalk walk, float margin, out bool near) {
    float last = walk.end > 0.0 ? min(walk.lead + walk.end * walk.rate, ZS_MOST_COLUMNS) : -ZS_HUGE;
    if (zsRanks.rolls) zsLeap(walk, margin, last);
    for (int cells = 1;; cells++) {
        bool turns = walk.aside > walk.reach - 1.0;
        walk.at.x = turns ? walk.at.x + 1.0 : walk.at.x;
        float row = walk.crossing.y + walk.at.x * walk.slope.y;
        walk.at.y = floor(turns ? row - walk.reach : walk.at.y) + 1.0;
        walk.aside = walk.at.y - row;

        Figure figure = zsOnCell(zsWalkCell(walk));
        float height = walk.crossing.x + walk.at.x * walk.slope.x;
        vec3 centre = zsOnWalkAxes(walk, figure.offset) + vec3(0, -height, walk.aside * walk.rowGap);
        vec3 gap = cross(centre, walk.direction);
        float radius = zsFigureRadius(figure) + margin;
        near = figure.shape != ZS_NOTHING && dot(gap, gap) < radius * radius;
        if (near || !(walk.at.x <= last) || (zsRanks.rolls && cells == ZS_CELLS_AT_ONCE)) break;
    }
    near = near || !zsRanks.rolls;
    return walk.at.x <= last;
}

Ray zsUprightRay(ZsBeam beam) { return Ray(zsToUpright(beam.origin), zsToUpright(beam.direction)); }

// The nearest contact of a straight beam, before `limit`.
//
// A normal is taken during the walk, while the figure's rotation is at hand. Unless the scene has patterns or figures
// of its own, the last call of the hook then gives the material alone.
ZsContact zsArmyContact(ZsBeam beam, float limit) {
    Ray ray = zsUprightRay(beam);
    vec3 index = vec3(0), p = vec3(0), normal = vec3(0); // of the best so far
    float best = limit;
    for (int layer = 0; layer < zsRanks.layers; layer++) {
        ZsWalk walk = zsStartWalk(ray, best, layer, 0.0, vec2(beam.width, beam.spread));
        for (bool near; zsWalkOn(walk, 0.0, near);) {
            if (!near) continue;
            ZsEncounter met = zsEncounter(walk);
            float passed = walk.start + met.start;
            float t = zsFigureCrossing(met.figure, met.cell, met.ray, -passed, zsWidthAt(beam, max(passed, 0.0)));
            if (passed + t < best) {
                best = passed + t;
                walk.end = min(walk.end, max(met.start + t, 1e-20));
                index = walk.corner + zsWalkIndex(walk, walk.at);
                p = met.ray.origin + t * met.ray.direction;
                normal = met.figure.rotation * zsFigureNormal(met.figure, p);
            }
        }
    }
    if (!(best < limit)) return zsNoContact();

    Cell cell = zsCellAt(index);
    Figure figure = zsOnCell(cell);
    if (zsIsCustom(figure)) normal = figure.rotation * zsCustomNormal(figure, cell, p);
    bool inside = dot(normal, ray.direction) > 0.0;
    normal *= (inside ? -1.0 : 1.0) * inversesqrt(dot(normal, normal));
    Hit own = Hit(p, normal * figure.rotation, ray.direction * figure.rotation, best, zsFootprintAt(beam, best), 0, 0,
                  zsFigureMaterial(figure, cell, p));
    return zsContactAt(best, zsFromUpright(normal), inside, zsOnPattern(own, cell));
}

// See zsVisibility(). A penumbra stops widening at half of zsArmyRange().
vec3 zsArmyVisibility(ZsBeam beam, float limit, float softness) {
    Ray ray = zsUprightRay(beam);
    float top = zsRanks.heights.y + float(zsRanks.layers - 1) * zsRanks.spacing.y;
    float depth =
        max((ray.direction.y > 0.0 ? top : zsRanks.heights.x) - ray.origin.y, 0.0) / (ray.direction.y + 1e-20);
    float widest = 0.5 * zsArmyRange(),
          margin = min(softness * (ray.direction.y > softness ? 2.0 * depth : limit), widest);
    vec3 light = vec3(1);
    for (int layer = 0; layer < zsRanks.layers; layer++) {
        ZsWalk walk = zsStartWalk(ray, limit, layer, margin, vec2(0));
        for (bool near; zsLargest(light) > 1e-3 && zsWalkOn(walk, margin, near);) {
            if (!near) continue;
            ZsEncounter met = zsEncounter(walk);
            float passed = walk.start + met.start, radius = zsFigureRadius(met.figure) + margin;
            vec2 cone = min(softness, widest / max(passed, 1e-20)) * vec2(passed, 1);
            vec2 span = zsOverlap(vec2(-radius, radius), vec2(0, limit) - passed);
            vec2 nearest = vec2(0, ZS_HUGE); // t, and the clearance there
            if (softness > 0.0 && zsIsCustom(met.figure)) {
                nearest = zsCustomClearance(met.figure, met.cell, met.ray, span, cone);
            } else {
                float t = zsFigureCrossing(met.figure, met.cell, met.ray, -passed, beam.width);
                span.x = max(span.x, beam.width - passed);
                if (passed + t < limit) nearest = vec2(t, 0);
                else if (softness > 0.0 && span.x < span.y)
                    nearest.y = zsConvexClearance(met.figure, met.ray, span, cone);
            }
            float open = smoothstep(0.0, 1.0, nearest.y);
            if (open < 1.0) {
                vec3 p = met.ray.origin + nearest.x * met.ray.direction;
                light = min(light, mix(zsPassing(zsFigureMaterial(met.figure, met.cell, p)), vec3(1), open));
            }
        }
    }
    return light;
}

// The nearest figure to a point of the scene. Its distance is no more than zsArmyRange().
Surface zsArmySurface(vec3 p) {
    Surface nearest = Surface(zsHasArmy ? zsArmyRange() : ZS_HUGE, matte(vec3(0)), vec3(0));
    if (!zsHasArmy) return nearest;
    p = zsToUpright(p) - zsRanks.shift;
    vec3 reach = vec3(zsRanks.reach, zsRanks.heights.y, zsRanks.reach),
         sink = vec3(reach.x, -zsRanks.heights.x, reach.z);
    vec3 low = ceil((p - reach - nearest.distance) / zsRanks.spacing),
         high = floor((p + sink + nearest.distance) / zsRanks.spacing);
    low.y = max(low.y, 0.0);
    high.y = min(high.y, float(zsRanks.layers - 1));
    // Beyond this, adding 1 to an index would not change it.
    if (!(zsLargest(abs(low)) < 1e7)) return nearest;
    for (vec3 index = low; index.y <= high.y;) {
        Cell cell = zsCellAt(index);
        Figure figure = zsOnCell(cell);
        vec3 own = p - index * zsRanks.spacing - figure.offset;
        if (figure.shape != ZS_NOTHING && length(own) < zsFigureRadius(figure) + max(nearest.distance, 0.0)) {
            own *= figure.rotation;
            float d = zsFigureDistance(figure, cell, own);
            if (d < nearest.distance) nearest = Surface(d, zsFigureMaterial(figure, cell, own), vec3(0));
        }
        if (++index.x > high.x) index.xz = vec2(low.x, index.z + 1.0);
        if (index.z > high.z) index.yz = vec2(index.y + 1.0, low.z);
    }
    return nearest;
}

float zsArmyDistance(vec3 p) { return zsArmySurface(p).distance; }

// The distance, rising without a jump to infinity where zsArmySurface() stops looking.
float zsArmyNearness(vec3 p) {
    float d = zsArmyDistance(p), share = max(d / zsArmyRange(), 0.0);
    return d / max(1.0 - pow(share, 8.0), 1e-6);
}
