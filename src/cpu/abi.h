/* What compiled code and the C that runs it agree on. */
#ifndef CPU_ABI_H
#define CPU_ABI_H

#include <stdint.h>

enum { CPU_MOST_VECTORS = 8, CPU_MOST_LANES = 16 * CPU_MOST_VECTORS, CPU_RECORD_WORDS = 4 };

typedef struct cpu_span {
    uint32_t *words;
    uint32_t last;
} cpu_span;

/* One word for each lane of a packet. A lane takes part if its `active` is not zero and its index is in range. */
typedef struct cpu_lanes {
    _Alignas(64) uint32_t active[CPU_MOST_LANES];
    uint32_t index[CPU_MOST_LANES], value[CPU_MOST_LANES];
} cpu_lanes;

typedef void cpu_helper(uint32_t *words, uint32_t last, cpu_lanes *lanes, uint32_t lane_count);

/* The work that a metered loop may do for one packet: a few seconds' worth. */
#define CPU_MOST_WORK (UINT64_C(1) << 32)

/* One for each thread. */
typedef struct cpu_context {
    const void *uniforms;
    const cpu_span *resources;
    const void *const *tables;
    const int32_t *lane_x, *lane_y; /* each lane's place in its packet */
    void *vars;                     /* 64-byte aligned; each entry of a variable has a word for each lane */
    cpu_helper *scatter;
    cpu_helper *add;                           /* atomic; leaves the old words in `value` */
    uint64_t work;                             /* since the outermost metered loop began, from 1 */
    uint64_t *began;                           /* by meter: the work when its loop began, or 0 if that is not running */
    void (*stop)(struct cpu_context *context); /* called past CPU_MOST_WORK; does not return */
} cpu_context;

/* Runs the packet whose corner is at x, y, leaving out lanes from x_end and y_end on. */
typedef void cpu_kernel(cpu_context *context, int32_t x, int32_t y, int32_t x_end, int32_t y_end);

/* lanes.c: fills in the helpers. */
void cpu_set_helpers(cpu_context *context);

/* The places of `count` lanes: in Z order, so that each four are a 2x2 block and each vector is near square. */
void cpu_lay_out_block(int32_t *lane_x, int32_t *lane_y, int count);

#endif
