/* The operations of random expressions, each as GLSL and as C. All are defined for every operand. */
#include <stdlib.h>

#include "language/program.h"

/* clang-format off */
#define OPERATIONS(X) \
    X(add,       "$a + $b",                                  (uint32_t)a + (uint32_t)b) \
    X(subtract,  "$a - $b",                                  (uint32_t)a - (uint32_t)b) \
    X(multiply,  "$a * $b",                                  (uint32_t)a * (uint32_t)b) \
    X(negate,    "-$a",                                      0U - (uint32_t)a) \
    X(divide,    "($a >> 1) / (($b & 15) + 1)",              (a >> 1) / ((b & 15) + 1)) \
    X(modulo,    "int(uint($a) % uint($b | 1))",             (uint32_t)a % (uint32_t)(b | 1)) \
    X(both,      "$a & $b",                                  a & b) \
    X(either,    "$a | ~$b",                                 a | ~b) \
    X(differ,    "$a ^ $b",                                  a ^ b) \
    X(left,      "$a << ($b & 7)",                           (uint32_t)a << (b & 7)) \
    X(right,     "$a >> ($b & 3)",                           a >> (b & 3)) \
    X(logical,   "int(uint($a) >> uint($b & 31))",           (uint32_t)a >> (b & 31)) \
    X(least,     "min($a, $b)",                              MIN(a, b)) \
    X(most,      "int(max(uint($a), uint($b)))",             MAX((uint32_t)a, (uint32_t)b)) \
    X(limit,     "clamp($a, -9, $b & 63)",                   MIN(MAX(a, -9), b & 63)) \
    X(size,      "abs($a >> 1) * sign($b)",                  abs(a >> 1) * ((b > 0) - (b < 0))) \
    X(less,      "int($a < $b)",                             a < b) \
    X(not_less,  "int(uint($a) >= uint($b))",                (uint32_t)a >= (uint32_t)b) \
    X(equal,     "int(($a & 3) == ($b & 3) ^^ $c > 4)",      ((a & 3) == (b & 3)) != (c > 4)) \
    X(vectors,   "int(ivec2($a & 1, $b & 1) != ivec2($c & 1))", (a & 1) != (c & 1) || (b & 1) != (c & 1)) \
    X(any_less,  "int(any(lessThan(ivec2($a, $b), ivec2($c))))", a < c || b < c) \
    X(fused,     "int(float($a & 255) * float($b & 63) - float($c & 1023))", (a & 255) * (b & 63) - (c & 1023)) \
    X(quarters,  "int(floor(float($a >> 16) * 0.25))",       a >> 18) \
    X(truncated, "int(float($a >> 16) * 0.5)",               (a >> 16) / 2) \
    X(fraction,  "int(fract(float($a & 255) * 0.125) * 8.0)", a & 7) \
    X(nearest,   "int(min(float($a & 63), max(float($b & 63), float($c & 31))))", MIN(a & 63, MAX(b & 63, c & 31))) \
    X(blend,     "int(mix(float($a & 63), float($b & 63), 0.25) * 4.0)", 3 * (a & 63) + (b & 63)) \
    X(edge,      "int(step(float($a & 7), float($b & 7)))",  (b & 7) >= (a & 7)) \
    X(inner,     "int(dot(vec2($a & 31, $b & 31), vec2(3, $c & 15)))", 3 * (a & 31) + (b & 31) * (c & 15)) \
    X(matrix,    "int((mat2(1, 2, $a & 7, 4) * vec2($b & 7, $c & 7)).x)", (b & 7) + (a & 7) * (c & 7)) \
    X(table,     "primes[$a & 3]",                           ((const int32_t[]){2, 3, 5, 7})[a & 3])
/* clang-format on */

#define FUNCTION(name, text, value)                                                                                    \
    static int32_t name(int32_t a, int32_t b, int32_t c) {                                                             \
        (void)b, (void)c;                                                                                              \
        return (int32_t)(value);                                                                                       \
    }
OPERATIONS(FUNCTION)

#define ROW(name, text, value) {text, name},
const operation operations[] = {OPERATIONS(ROW)};
const uint32_t operation_count = COUNT_OF(operations);
