// An army is an endless grid of figures, drawn exactly to the horizon beside whatever `scene` holds. See
// [Armies](armies.md). A scene with an army defines the first of these hooks, and may define the others.
//
//     Figure onCell(Cell cell)                 what stands in a cell
//     Surface onFigure(vec3 p, Cell cell)      the distance field of a customFigure(), about its centre
//     Material onPattern(Hit hit, Cell cell)   a figure's material, with the hit in the figure's own space
#ifndef ZS_ARMY_GLSL
#define ZS_ARMY_GLSL

#include <material.glsl>

/// One place in the grid.
struct Cell {
    ivec3 id;      /// its column, layer and row, which it keeps as it marches. Give it to hash().
    vec3 position; /// where the middle of its floor is now
};

// The values of Figure.shape.
const int ZS_NOTHING = 0, ZS_SPHERE = 1, ZS_CAPSULE = 2, ZS_CONE = 3, ZS_BOX = 4, ZS_CUSTOM = 5;

/// What stands in a cell. Make one with the functions below, which stand it on the cell's floor, and then change its
/// offset and rotation. It may lean into other cells.
struct Figure {
    int shape;
    vec3 size;     /// half its extent along its own axes; for a cone, x is the bottom's radius and z the top's
    vec3 offset;   /// of its centre from the cell's position
    mat3 rotation; /// about its centre: see rotation()
    Material material;
};

Figure zsStanding(int shape, vec3 size, Material m) { return Figure(shape, size, vec3(0, size.y, 0), mat3(1), m); }

/// An empty cell.
Figure noFigure() { return zsStanding(ZS_NOTHING, vec3(0), matte(vec3(0))); }

/// A ball.
Figure sphereFigure(float radius, Material m) { return zsStanding(ZS_SPHERE, vec3(radius), m); }

/// An upright capsule.
/// halfHeight: of its straight part, as for sdCapsule().
Figure capsuleFigure(float radius, float halfHeight, Material m) {
    return zsStanding(ZS_CAPSULE, vec3(radius, halfHeight + radius, radius), m);
}

/// An upright cone, with its tip cut off unless `top` is 0. `bottom` and `top` are radii.
Figure coneFigure(float bottom, float top, float height, Material m) {
    return zsStanding(ZS_CONE, vec3(bottom, 0.5 * height, top), m);
}

/// An upright cylinder with flat ends.
Figure cylinderFigure(float radius, float halfHeight, Material m) {
    return coneFigure(radius, radius, 2.0 * halfHeight, m);
}

/// A box.
Figure boxFigure(vec3 halfSize, Material m) { return zsStanding(ZS_BOX, halfSize, m); }

/// The part of onFigure()'s shape that lies in a box.
Figure customFigure(vec3 halfSize) { return zsStanding(ZS_CUSTOM, halfSize, matte(vec3(0))); }

#endif
