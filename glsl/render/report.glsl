// What drawing tells the host besides pixels, for field_report.c to put into words.

#include "geometry.glsl"

// The camera's fault in the latest frame; whether any ray has ever met a surface from outside, and from inside; and
// how many lights that frame had no room for.
layout(std430) buffer ZsReport { int zsReport[]; };

const int ZS_CAMERA_SOUND = 0, ZS_CAMERA_NOT_FINITE = 1, ZS_CAMERA_BAD_ANGLE = 2;

void zsReportFrame() {
    Camera c = zsWorld.camera;
    bool finite = zsScale < ZS_HUGE && dot(c.up, c.up) < ZS_HUGE;
    bool opens = zsHasRayHook || c.projection == EQUIRECTANGULAR || (c.fov > 0.0 && c.fov < 180.0);
    zsReport[0] = !finite ? ZS_CAMERA_NOT_FINITE : opens ? ZS_CAMERA_SOUND : ZS_CAMERA_BAD_ANGLE;
    zsReport[3] = zsWorld.lightCount - zsLightCount();
}

// Reading first saves nearly every pixel a write to the same word.
void zsReportSides() {
    if (zsReport[1] != 0 || zsSidesMet == 0) return;
    if ((zsSidesMet & ZS_OUTSIDE_MET) != 0) zsReport[1] = 1;
    else if (zsReport[2] == 0) zsReport[2] = 1;
}
