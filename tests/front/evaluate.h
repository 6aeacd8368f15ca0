/* Runs what the front end makes on the interpreter, with no pass in between. */
#ifndef FRONT_EVALUATE_H
#define FRONT_EVALUATE_H

#include "support/shell.h"
#include "zeroset.h"

#define SOURCE(chars) ((zs_scene_params){.path = "a.glsl", .source = (chars)})

/* The scene's `scene`, `equation` or lifted field at a point, with iTime 0. */
double evaluate(zs_scene_params params, float x, float y, float z);

/* The message with which loading fails. It lasts until the next call. */
const char *refusal(zs_scene_params params);

/* All of a scene's notices, one after another. They last until the next call. */
const char *notices_of(zs_scene_params params);

/* Within a few roundings of a float. */
#define assert_near(actual, expected) assert_near_at(actual, expected, __FILE__, __LINE__)
void assert_near_at(double actual, double expected, const char *file, int line);

#endif
