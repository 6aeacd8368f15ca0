// What armies and equations add to the start of a frame, and the solids that stand for them when the camera is chosen.

#include "army_layout.glsl"
#include "clip.glsl"

uniform bool zsHasField; // compiled in: there is a `scene`, or a floor

void zsDefaultGeometry(inout World world) {
    world.army = Army(vec3(1), 1, vec2(0), ivec2(0));
    world.clip = clipBall(2.0);
}

void zsLayOutGeometry(inout World world) {
    zsChooseClip(world.clip);
    if (zsHasArmy) zsLayOutArmy(world.army);
    // Neither kind knows its distance from much further off than this.
    if (world.occlusionRadius > 0.0) return;
    if (zsHasArmy) world.occlusionRadius = 0.8 * zsArmyRange();
    else if (zsHasEquation) world.occlusionRadius = 0.15 * zsClip.size;
}

// A field's gradient and value, joined with those of the clipping shape and of the slab that holds the army.
vec4 zsWithOutlines(vec4 field, vec3 p) {
    if (!zsHasArmy && !zsHasEquation) return field;
    vec3 seeded = zsSeed(p);
    float d = zsHasEquation ? zsClipDistance(seeded) : ZS_HUGE, height = zsToUpright(seeded).y;
    float top = zsRanks.heights.y + float(zsRanks.layers - 1) * zsRanks.spacing.y;
    if (zsHasArmy) d = min(d, max(height - top, zsRanks.heights.x - height));
    vec4 outline = vec4(zsGradient(d, seeded), d);
    return d < field.w ? outline : field;
}
