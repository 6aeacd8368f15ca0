// The scene's field, with the floor if the caller asked for one, and what the host's survey learnt of it.

#include "cells.glsl"

uniform float zsFloorHeight;

// From field_slope.c. The field times zsSafeFactor, and no more than zsLongestStep, is a step that crosses no
// surface. The field times zsTypicalFactor is near the true distance. Both factors are 1 for a true distance.
uniform float zsSafeFactor, zsTypicalFactor, zsLongestStep;
uniform float zsRoughness; // from 0 to 1, for a surface that has detail finer than a pixel all over, as a fractal has
uniform bool zsHasSheets; // some surfaces have no inside, so that no change of sign shows that one was passed
uniform bool zsGuarded;   // compiled in: the field falls toward zero at bounding shapes that are not surfaces
uniform bool zsHasLimiters; // some of those are terms that level off, to keep steps short

Material zsFloorMaterial() { return matte(vec3(0.42)); }

// A level ground that is part of the scene has a colour of its own, or the tops of things would vanish against it.
Material zsDefaultMaterial(vec3 p) {
    if (abs(dot(p, zsUp()) - zsGroundHeight) < 3e-4 * distance(p, zsWorld.camera.eye)) return zsFloorMaterial();
    return phong(vec3(0.68, 0.33, 0.17), 0.35, 50.0, 0.0);
}

float zsFloorDistance(vec3 p) { return (dot(p, zsUp()) - zsFloorHeight) / zsTypicalFactor; }

float zsWithFloor(float d, vec3 p, int parts) {
    return zsHasFloor && (parts & ZS_PLANES) != 0 ? min(d, zsFloorDistance(p)) : d;
}

// Every evaluation that needs nothing but the value goes through here. It is right to within `tolerance`, or else too
// low, but then more than `enough`.
float zsValueAt(vec3 p, int parts, float enough, float tolerance) {
    return zsWithFloor(zsPartsBeyond(p, parts, zsFindCell(p, parts), enough, tolerance, ZS_NO_PARTS), p, parts);
}

float zsDistance(vec3 p) { return zsValueAt(p, ZS_EVERYTHING, ZS_HUGE, 0.0); }

// The gradient, and the value in w.
vec4 zsSlopeAt(vec3 p, int parts) {
    int cell = zsFindCell(p, parts);
    vec3 seeded = zsSeed(p);
    float d = zsWithFloor(zsPartsDistance(seeded, parts, cell), seeded, parts);
    return vec4(zsGradient(d, seeded), d);
}

int zsPlaneCount() { return zsScenePlanes + int(zsHasFloor); }

// A plane's value at p is dot(zsPlane(index), vec4(p, 1)).
vec4 zsPlane(int index) {
    vec3 seeded = zsSeed(vec3(0));
    float d = index < zsScenePlanes ? zsScenePlane(seeded, index) : zsFloorDistance(seeded);
    return vec4(zsGradient(d, seeded), d);
}

// Negative, so that a scene's own tags are unlikely to meet it.
const int ZS_FLOOR_ID = -0x7000;

// parts: those that may be the nearest.
Surface zsSurfaceAt(vec3 p, int parts) {
    int cell = zsFindCell(p, parts);
    Surface surface = zsHasMaterials ? zsPartsSurface(p, parts, cell)
                                     : paint(zsPartsDistance(p, parts | ZS_PLANES, cell), zsDefaultMaterial(p));
    if (zsHasFloor && zsFloorDistance(p) < surface.distance) {
        surface.distance = zsFloorDistance(p);
        surface.material = tagged(zsFloorMaterial(), ZS_FLOOR_ID);
    }
    return surface;
}

// For shading, the field's `value` at p as a distance. A bounding shape must cast no shadow, so where there are any,
// go to where the value says that the surface is, and add what is left there.
float zsClearance(vec3 p, int parts, float value) {
    if (!zsGuarded || !(value > 0.0)) return value * zsTypicalFactor;
    float sum = 0.0, last = 0.0;
    for (int i = 0; i < (zsHasLimiters ? 3 : 2); i++) {
        vec4 slope = zsSlopeAt(p, parts);
        float steepness = length(slope.xyz), way = slope.w * max(1.0 / steepness, zsTypicalFactor);
        if (i > 0 && slope.w < 0.01 * value) break;
        // A term that only limits steps is level at its lowest, or leads back and forth across it.
        if (!(steepness * zsTypicalFactor > 0.01) || (i == 2 && slope.w > 0.7 * abs(last))) return ZS_HUGE;
        if (i == 2) break;
        last = slope.w;
        sum += way;
        p -= slope.xyz * (way / steepness);
    }
    return sum;
}
