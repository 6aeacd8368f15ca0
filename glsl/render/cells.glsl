// Cells of space, each with the range of the field's union loops there and the trips that matter.
//
// Blocks of 4x4x4 cells nest around a centre, each twice as wide as the last, and any cell can hold a block of smaller
// ones. A cell's record is the place of that block, or 0, and then the compiler's words.

#include "parts.glsl"

layout(std430) buffer ZsCells { int zsCells[]; };
layout(std430) buffer ZsLists { int zsLists[]; }; // for the compiler's functions alone

// A count, and then for each block the cell that it fills, its lowest corner and its cells' side.
layout(std430) buffer ZsBlocks { int zsBlocks[]; };

uniform int zsCellWords;   // compiled in: of the compiler's
uniform vec4 zsCellCentre; // in w, half the side of the innermost block, or 0 if there are no cells
uniform int zsFirstBlock;  // of those that a launch surveys

const int ZS_NESTED_BLOCKS = 18, ZS_BLOCK_WORDS = 5;

// No cell is cut into ones smaller than this share of its distance from the eye.
uniform float zsFinestCell;

bool zsSurveyCell(int cell, int parent, vec3 low, vec3 high) { return false; }

// The place of the compiler's words for a cell of a block. None is 0, which stands for anywhere.
int zsCellPlace(int block, int index) { return 2 + (64 * block + index) * (1 + zsCellWords); }

int zsFindCell(vec3 p, int parts) {
    if ((parts & zsCelledParts) == 0 || zsCellCentre.w == 0.0) return 0;
    vec3 within = (p - zsCellCentre.xyz) * (1.0 / zsCellCentre.w);
    int block = max((floatBitsToInt(zsLargest(abs(within))) >> 23) - 126, 0);
    if (!(block < ZS_NESTED_BLOCKS && within == within)) return 0;
    within = within * intBitsToFloat((126 - block) << 23) + 0.5;
    while (true) {
        vec3 corner = min(floor(4.0 * within), 3.0);
        int cell = zsCellPlace(block, floatBitsToInt(dot(corner, vec3(1, 4, 16)) + 8388608.0) & 63);
        int inner = zsCells[cell - 1];
        if (inner <= block) return cell;
        block = inner;
        within = 4.0 * within - corner;
    }
}

// Eight rows of eight make a block.
void zsSurveyCells(ivec2 at) {
    zsBeginFrame();
    int block = zsFirstBlock + (at.y >> 3), index = 8 * (at.y & 7) + at.x, words = 1 + ZS_BLOCK_WORDS * block;
    float side = zsCellCentre.w * exp2(float(block - 1));
    vec3 low = zsCellCentre.xyz - 2.0 * side;
    int parent = 0, cell = zsCellPlace(block, index);
    if (block >= ZS_NESTED_BLOCKS) {
        parent = zsBlocks[words];
        low = intBitsToFloat(ivec3(zsBlocks[words + 1], zsBlocks[words + 2], zsBlocks[words + 3]));
        side = intBitsToFloat(zsBlocks[words + 4]);
    }
    ivec3 corner = ivec3(index, index >> 2, index >> 4) & 3;
    low += side * vec3(corner);

    // A point is found in a cell only to within rounding.
    float slack = 1e-6 * (zsLargest(abs(low) + abs(zsCellCentre.xyz)) + side);
    bool isHidden = block > 0 && block < ZS_NESTED_BLOCKS && (corner + 1 & 2) == ivec3(2);
    bool refines = !isHidden && zsSurveyCell(cell, parent, low - slack, low + side + slack);
    float away = max(distance(low + 0.5 * side, zsWorld.camera.eye), 0.25 * zsScale);
    int inner = 0;
    if (refines && 0.25 * side > zsFinestCell * away) {
        inner = atomicAdd(zsBlocks[0], 1);
        words = 1 + ZS_BLOCK_WORDS * inner;
        zsBlocks[words] = cell;
        for (int i = 0; i < 3; i++) zsBlocks[words + 1 + i] = floatBitsToInt(low[i]);
        zsBlocks[words + 4] = floatBitsToInt(0.25 * side);
    }
    zsCells[cell - 1] = inner;
}
