/* Continuing work that another release of zeroset saved.
 *
 * A scene's digest includes the library and the renderer, so only the release that made a stamp can check it. Any
 * other renders a few of the saved bands again. If they look the same, the scene is too, and no seam will show. */
#ifndef IO_HERITAGE_H
#define IO_HERITAGE_H

#include "io/conveyor.h"

/* Fails unless the source makes the pictures that the sink has inherited, if it has any. */
void heritage_check(arena *a, source *from, sink *to);

#endif
