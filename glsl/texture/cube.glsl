// The faces of a cube map, as table 3.21 of OpenGL ES 3.0 has them: +x, -x, +y, -y, +z, -z.

int zsCubeFace(vec3 direction) {
    vec3 size = abs(direction);
    if (size.z >= size.x && size.z >= size.y) return direction.z < 0.0 ? 5 : 4;
    if (size.y >= size.x) return direction.y < 0.0 ? 3 : 2;
    return direction.x < 0.0 ? 1 : 0;
}

// A vector along the face's own axes: across, down its rows, and outward.
vec3 zsToFace(vec3 v, int face) {
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    if (face < 2) return vec3(-side * v.z, -v.y, side * v.x);
    return face < 4 ? vec3(v.x, side * v.z, side * v.y) : vec3(side * v.x, -v.y, side * v.z);
}

// The direction through a point of a face, which spans 0 to 1.
vec3 zsFromFace(vec2 at, int face) {
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    vec2 p = 2.0 * at - 1.0;
    if (face < 2) return vec3(side, -p.y, -side * p.x);
    return face < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}

// The point that a direction passes through, and its face as z.
vec3 zsCubePoint(vec3 direction) {
    int face = zsCubeFace(direction);
    vec3 local = zsToFace(direction, face);
    return vec3(0.5 + local.xy * (0.5 / local.z), face);
}
