/* Finding where a scene's field is not a distance. The renderer copes with all of it, but at a cost. */
#ifndef ZEROSET_DIAGNOSE_H
#define ZEROSET_DIAGNOSE_H

#include "render.h"

typedef enum zs_flaw_kind {
    ZS_FLAW_STEEP, /* it changes faster than a distance can */
    ZS_FLAW_JUMP,  /* it is discontinuous */
    ZS_FLAW_NAN,
    ZS_FLAW_KINDS,
} zs_flaw_kind;

typedef struct zs_flaw {
    bool found;
    float position[3];
    float size; /* the slope, or the height of the jump */
    int line;   /* of the arithmetic that causes it, or 0 if that is unknown */
    /* Ready to print: `file:line: warning: ...`, with the source line beneath. */
    char message[1024];
} zs_flaw;

/* The worst flaw of each kind. */
typedef struct zs_diagnosis {
    bool has_field; /* false for an army alone, which has no `scene` to sample */
    zs_flaw flaws[ZS_FLAW_KINDS];
} zs_diagnosis;

/* Samples the field of a ZS_SCENE_FIELD around its shape, at the time and with the settings of `frame`, whose size may
 * be left out. NULL stands for the defaults. Sampling can miss a small flaw, so finding none is no proof. */
ZS_API bool zs_diagnose(const zs_scene *scene, zs_device *device, const zs_frame *frame, zs_diagnosis *diagnosis,
                        zs_error *error);

#endif
