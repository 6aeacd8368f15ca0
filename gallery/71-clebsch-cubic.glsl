// The Clebsch cubic, on which all 27 lines of a cubic surface are real. The lines are ordinary shapes beside it.
#include <zeroset.glsl>

const float CLIP = 1.5;

// The equation is symmetric about (1, 1, 1). This stands that axis upright.
vec3 turned(vec3 p) { return mat3(normalize(vec3(1, -1, 0)), normalize(vec3(1)), normalize(vec3(-1, -1, 2))) * p + 0.15; }

float equation(vec3 p) {
    p = turned(p);
    vec3 squares = p * p, one = vec3(1);
    return 81.0 * dot(squares, p) - 189.0 * dot(squares, p.yzx + p.zxy) + 54.0 * p.x * p.y * p.z +
           126.0 * dot(p, p.yzx) - 9.0 * dot(squares, one) - 9.0 * dot(p, one) + 1.0;
}

// The distance to the three lines that cycling the coordinates makes of one.
float three(vec3 p, vec3 through, vec3 along) {
    along = normalize(along);
    return min(length(cross(p - through, along)),
               min(length(cross(p.yzx - through, along)), length(cross(p.zxy - through, along))));
}

float six(vec3 p, vec3 through, vec3 along) { return min(three(p, through, along), three(p.yxz, through, along)); }

// Fifteen lines are rational. The other twelve differ by the sign of the root of 5, and form a double six.
Surface scene(vec3 p) {
    const float r = sqrt(5.0);
    vec3 q = turned(p), level = vec3(1, -1, 0);
    float rational = min(min(three(q, vec3(0, 0, -1) / 3.0, level), three(q, vec3(0, 1, 0) / 3.0, level)),
                         min(three(q, vec3(0, 2, 1) / 3.0, level), six(q, vec3(0, 0, -1) / 3.0, vec3(1, 0, 3))));
    float golden = min(six(q, vec3(0, 7.0 - 3.0 * r, 3.0 - r) / 6.0, vec3(1, r - 3.0, r)),
                       six(q, vec3(0, 7.0 + 3.0 * r, 3.0 + r) / 6.0, vec3(1, -r - 3.0, -r)));
    Surface lines = opUnion(paint(rational, plastic(vec3(0.9))), paint(golden, plastic(vec3(1, 0.65, 0.1))));
    return opIntersection(opRound(lines, 0.009), sdSphere(p, CLIP));
}

Material onMaterial(Hit hit) {
    if (hit.material.id == 0) return hit.material;
    return plastic(hit.material.id == POSITIVE_SIDE ? vec3(0.55, 0.1, 0.12) : vec3(0.08, 0.27, 0.5));
}

vec3 onSky(vec3 direction) { return mix(vec3(0.012, 0.015, 0.03), vec3(0.05, 0.06, 0.1), 0.5 + 0.5 * direction.y); }

void onFrame(inout World world) {
    world.clip = clipBall(CLIP);
    world.camera = orbit(vec3(0), 5.2, 62.0 + 10.0 * iTime, 12.0, 35.0);
    mat3 view = cameraAxes(world.camera);
    addLight(world, sun(view * vec3(-0.5, 0.7, 0.6), vec3(1.0, 0.92, 0.8), 0.02));
    Light fill = sun(view * vec3(0.8, -0.1, 0.5), vec3(0.25, 0.32, 0.45));
    fill.shadow = 0.0;
    addLight(world, fill);
    world.ambient = vec3(0.25);
}
