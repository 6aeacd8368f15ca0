// All that meshing asks of the field. Items give their positions in cells of the grid. See src/mesh/mesher.h.

#include "../render/srgb.glsl"
#include "solid.glsl"

uniform vec3 zsGridOrigin;
uniform float zsCell;
uniform float zsBlockCells, zsSlopeMargin;

const int ZS_BRICK_POINTS = 9;
const float ZS_SHORTEST_STRIDE = 1.0 / 12.0; // in cells

vec3 zsFromGrid(vec3 place) { return zsGridOrigin + zsCell * place; }

// A point of the scene in, a `reading` out.
void zsReadScene(ivec2 at) {
    zsBeginFrame();
    vec3 p = zsItemVector(3 * at.x);
    zsAnswer(4 * at.x, zsField(p));
    zsAnswerVector(4 * at.x + 1, vec3(zsEquation(p), zsClip.size, zsClip.box));
}

// A block's low corner in; out, whether the surface may pass through it.
void zsTestBlock(ivec2 at) {
    zsBeginFrame();
    vec3 centre = zsFromGrid(zsItemVector(3 * at.x) + 0.5 * zsBlockCells);
    zsAnswers[at.x] = uint(zsSolidSign(centre, 0.501 * zsBlockCells * zsCell, zsSlopeMargin) == 0.0);
}

// A brick's low corner in; out, a word for each of its rows along x. That holds three masks of nine bits: the points
// inside, those within a cell of the surface, and those within half a cell.
void zsSampleRow(ivec2 at) {
    zsBeginFrame();
    int brick = at.x / (ZS_BRICK_POINTS * ZS_BRICK_POINTS), row = at.x - brick * ZS_BRICK_POINTS * ZS_BRICK_POINTS;
    int z = row / ZS_BRICK_POINTS;
    vec3 start = zsItemVector(3 * brick) + vec3(0, row - z * ZS_BRICK_POINTS, z);
    float near = (zsHasEquation ? 2.0 : 1.1) * zsCell;
    uint masks = 0u;
    for (int x = 0; x < ZS_BRICK_POINTS; x++) {
        float d = zsSolid(zsFromGrid(start + vec3(x, 0, 0)), false).w;
        if (d == ZS_FLAT_INSIDE.w) d = -near;
        masks |= ((d < 0.0 ? 1u : 0u) | (abs(d) < near ? 1u << 9 : 0u) | (abs(d) < 0.5 * near ? 1u << 18 : 0u)) << x;
    }
    zsAnswers[at.x] = masks;
}

// Whether the surface goes on from a point much as it is there. A wall does, and a fractal's dust does not. Where
// a wall bends round a corner, it is the field in front of it that goes on.
bool zsIsSmoothAt(vec3 place, vec3 normal) {
    vec3 aside = normalize(cross(normal, vec3(0.48, 0.6, 0.64)));
    for (int i = 0; i < 5; i++, aside = cross(normal, aside)) {
        vec3 there = normalize(zsSolid(zsFromGrid(place + 0.25 * (i < 4 ? aside : normal))).xyz);
        if (abs(dot(there, normal)) > (i < 4 ? 0.99 : 0.9999)) return true;
    }
    return false;
}

// An edge in: its low end, and its axis. Out, how far along it lie the first three points that are each on the other
// side from the one before, or 0. The walk strides by the distance, but goes just past any zero that a tangent shows,
// ahead or within the last stride. So it lands in a wall however thin.
void zsFindWalls(ivec2 at) {
    zsBeginFrame();
    vec3 start = zsItemVector(4 * at.x), along = vec3(equal(vec3(zsItems[4 * at.x + 3]), vec3(0, 1, 2)));
    // Solids that just touch, and faces that just cancel, leave zeros that rounding must not turn into walls.
    float least = max(5e-4 * zsCell, 5e-7 * zsLargest(abs(zsFromGrid(start))));
    vec3 found = vec3(0), normal;
    float t = 0.0, before = 0.0, side = 1.0, count = 0.0;
    bool wentBack = false, foreseen = false;
    for (int i = 0; i < 32; i++) {
        vec4 solid = zsSolid(zsFromGrid(start + t * along));
        float margin = least * length(solid.xyz);
        bool turned = side * solid.w < (fract(t) == 0.0 ? 0.0 : -margin);
        if (turned) side = -side;
        if (turned && i > 0) {
            if (count == 0.0) normal = normalize(solid.xyz);
            foreseen = foreseen || (abs(abs(solid.w) - 2.0 * margin) < 0.5 * margin && t > before + 0.05);
            found += fract(t) * vec3(equal(vec3(count++), vec3(0, 1, 2)));
        }

        float past = t - (solid.w + 2.0 * side * margin) / (zsCell * dot(solid.xyz, along));
        wentBack = !wentBack && !turned && past > before + 1e-4 && past < t;
        if (wentBack) {
            t = past;
            continue;
        }
        if (t == 1.0) break;
        before = t;
        t = min(t + max(abs(solid.w) / zsCell, ZS_SHORTEST_STRIDE), past > t && past < 1.0 ? past : 1.0);
    }
    bool walled = count > 1.0 && (foreseen || zsIsSmoothAt(start + found.x * along, normal));
    zsAnswerVector(3 * at.x, walled ? found : vec3(0));
}

// A point inside and a point outside in. Out, the normal where the surface passes between them, and how far along
// that is. Newton's method, with bisection wherever it would leave the bracket.
void zsFindCrossing(ivec2 at) {
    zsBeginFrame();
    vec3 start = zsItemVector(6 * at.x), along = zsItemVector(6 * at.x + 3) - start, normal = vec3(0);
    float low = 0.0, high = 1.0, t = 0.5;
    for (int i = 0; i < 20; i++) {
        vec4 solid = zsSolid(zsFromGrid(start + t * along));
        if (solid != ZS_FLAT_INSIDE) normal = solid.xyz;
        if (solid.w < 0.0) low = t;
        else high = t;
        float next = t - solid.w / (zsCell * dot(solid.xyz, along));
        bool sound = next >= low - 1e-4 && next <= high + 1e-4 && i < 8;
        next = sound ? clamp(next, low, high) : 0.5 * (low + high);
        bool done = abs(next - t) < (sound ? 1e-3 : 2e-4);
        t = next;
        if (done) break;
    }
    normal /= zsLargest(abs(normal));
    bool usable = dot(normal, normal) < 4.0 && dot(normal, along) > -0.1 * length(along);
    if (!usable) normal = along == vec3(0) ? vec3(0, 1, 0) : along;
    zsAnswerVector(4 * at.x, normalize(normal));
    zsAnswer(4 * at.x + 3, t);
}

// A supposed sharp corner in, and a plainer point. Out, laid out like a crossing, 1 if the corner is no corner. On a
// rough surface, tangent planes meet anywhere.
void zsTestCorner(ivec2 at) {
    zsBeginFrame();
    vec3 corner = zsItemVector(6 * at.x);
    vec4 solid = zsSolid(zsFromGrid(corner));
    float allowed = 0.07 + 0.05 * distance(corner, zsItemVector(6 * at.x + 3));
    zsAnswer(4 * at.x + 3, abs(solid.w) <= allowed * zsCell * length(solid.xyz) - ZS_FLAT_INSIDE.w ? 0.0 : 1.0);
}

Material zsNearestMaterial(vec3 p) {
    Surface nearest = zsSurfaceAt(p, ZS_EVERYTHING), figure = zsArmySurface(p);
    if (zsHasArmy && figure.distance < nearest.distance) nearest = figure;
    if (!zsHasEquation) return nearest.material;
    vec4 part = zsEquationSolid(p);
    bool positive = zsIsShell ? zsEquation(p) > 0.0 : zsEquationSide > 0.0;
    return part.w < zsFieldSolid(p, false).w ? zsSideMaterial(positive) : nearest.material;
}

// A zs_vertex in, its colour out.
void zsFindColor(ivec2 at) {
    zsBeginFrame();
    vec3 p = zsItemVector(6 * at.x), normal = zsItemVector(6 * at.x + 3);
    Material material = zsOnMaterial(Hit(p, normal, -normal, zsScale, zsCell, 0, 0, zsNearestMaterial(p)));
    vec3 color = material.color + material.emission;
    zsAnswers[at.x] = packUnorm4x8(vec4(zsToSrgb(color / max(zsLargest(color), 1.0)), 1));
}
