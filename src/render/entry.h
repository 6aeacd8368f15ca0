/* Which of a scene's functions zeroset calls. Both functions fail through the module's arena. */
#ifndef RENDER_ENTRY_H
#define RENDER_ENTRY_H

#include "render/lift.h"

/* The kind of scene that the unit's entry point makes. Without one, it fails with advice. */
zs_scene_kind entry_find_kind(const front_unit *unit, const ir_module *m, const front_symbols *symbols);

/* A notice for each function that looks like a hook, and will never be called. */
name_list entry_find_idle_hooks(const front_unit *unit, const ir_module *m, const front_symbols *symbols);

#endif
