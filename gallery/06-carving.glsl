// Seven solids carved from simpler ones by intersection and difference.
#include <zeroset.glsl>

// A cut takes the material of the tool that made it.
Surface stock(float d) { return paint(d, plastic(vec3(0.78, 0.75, 0.68))); }
Surface tool(float d) { return paint(d, plastic(vec3(0.8, 0.13, 0.03))); }

Surface cavity(vec3 p) { return opDifference(stock(sdBox(p, vec3(0.7))), tool(sdSphere(p, 0.88))); }
Surface bead(vec3 p) { return opDifference(stock(sdSphere(p, 0.7)), tool(sdCylinder(p.xzy, 0.35))); }
Surface lens(vec3 p) {
    return opIntersection(stock(sdSphere(p - vec3(0.55, 0, 0), 0.89)), tool(sdSphere(p + vec3(0.55, 0, 0), 0.89)));
}
Surface die(vec3 p) {
    float drills = opUnion(sdCylinder(p, 0.38), opUnion(sdCylinder(p.yzx, 0.38), sdCylinder(p.zxy, 0.38)));
    return opDifference(stock(opIntersection(sdBox(p, vec3(0.7)), sdSphere(p, 0.95))), tool(drills));
}
Surface bitten(vec3 p) {
    p.y += 0.4;
    return opDifference(stock(sdTorus(p, 0.62, 0.3)), tool(sdWedge(p, 2.0, 1.0, 0.7)));
}
Surface soap(vec3 p) { return opRound(stock(sdBox(p, vec3(0.45))), 0.25); }
Surface shell(vec3 p) {
    return opDifference(opHollow(stock(sdSphere(p, 0.7)), 0.12), tool(sdPlane(p, vec3(0, -1, -0.8), 0.2)));
}

Surface scene(vec3 p) {
    Surface back = opUnion(opUnion(cavity(p - vec3(-3.3, 0, -1.4)), soap(p - vec3(-1.1, 0, -1.4))),
                           opUnion(die(p - vec3(1.1, 0, -1.4)), bead(p - vec3(3.3, 0, -1.4))));
    Surface front = opUnion(shell(p - vec3(-2, 0, 1.4)),
                            opUnion(bitten(p - vec3(0.3, 0, 1.4)), lens(p - vec3(2.4, 0, 1.4))));
    return opUnion(opUnion(back, front), paint(p.y + 0.7, matte(vec3(0.04, 0.11, 0.14))));
}

void onFrame(inout World world) {
    world.camera = orbit(vec3(0, -0.2, -0.1), 16.0, -16.0, 36.0, 20.0);
    addLight(world, sun(vec3(-0.9, 0.8, 0.45), vec3(1.2, 1.08, 0.9), 0.08));
}
