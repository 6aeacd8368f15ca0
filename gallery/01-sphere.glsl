// One sphere: the smallest scene there is.
//
// A scene is a function from a point to its distance from the nearest surface, negative inside.
// The camera, the sun and the sky are chosen for you. Try `length(p.xz) - 1.0`, or `length(p - vec3(1, 0, 0)) - 1.0`.

float scene(vec3 p) {
    return length(p) - 1.0;
}
