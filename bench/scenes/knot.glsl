// blobs.glsl with 5,120 blobs, along a knot ten times as long, seen from as near.
#define LONGER 10
#include "blobs.glsl"
