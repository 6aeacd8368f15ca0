/* zeroset: a ray-marching renderer for signed distance fields.
 *
 * Rules for the whole library:
 * - A zeroed field of a parameter struct means its default. Parameter structs are only read during the call.
 * - A call that can fail returns NULL or false and fills `error`, which must not be NULL.
 * - Such a call takes NULL for its parameter struct as all the defaults, where those make sense. NULL for anything else
 *   that it needs is ZS_ERROR_USAGE.
 * - Every `_destroy` and `_close` function accepts NULL. The `_get_` functions that cannot fail do not.
 * - The library never prints and never exits. */
#ifndef ZEROSET_H
#define ZEROSET_H

#include "zeroset/catalog.h"
#include "zeroset/device.h"
#include "zeroset/diagnose.h"
#include "zeroset/error.h"
#include "zeroset/export.h"
#include "zeroset/file.h"
#include "zeroset/mesh.h"
#include "zeroset/output.h"
#include "zeroset/query.h"
#include "zeroset/render.h"
#include "zeroset/scene.h"

#endif
