// blobs.glsl, with the other common spelling of the smooth minimum.
#define MIX_SPELLING
#include "blobs.glsl"
