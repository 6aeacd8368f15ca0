/* Reads any bytes as the choices that spell a well-typed GLSL program. Mutated text seldom gets past glslang, and
 * mutated SPIR-V is nothing that it would write, so this is how a fuzzer reaches the SPIR-V reader. */
#ifndef FRONT_GRAMMAR_H
#define FRONT_GRAMMAR_H

#include "base/arena.h"

const char *grammar_spell(arena *a, const char *bytes, size_t length);

#endif
