/* Seeded random functions from three floats to one, with branches and loops that depend on them. */
#ifndef PASS_RANDOM_FUNCTION_H
#define PASS_RANDOM_FUNCTION_H

#include "ir/build.h"

/* With `whole_numbers`, it also uses the opcodes that step: rounding, integers and hashes. */
ir_func *random_function(ir_module *m, uint64_t seed, bool whole_numbers);

#endif
