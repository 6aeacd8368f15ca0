/* Runs one launch on 64-bit Arm, with no C library. Its input is blocks of words, each after its length: the uniforms,
 * the tables and the resources. It writes them all back. The macros in capitals come from the command line. */
#include "cpu/lanes.c"

cpu_kernel KERNEL;

enum { READ = 63, WRITE = 64, EXIT = 93, MOST_BLOCKS = 64, LANES = 4 * VECTORS };

static uint32_t image[1 << 22];
static _Alignas(64) uint32_t vars[VAR_ENTRIES * LANES + 1];
static uint64_t began[METERS + 1];

static long call_system(long number, long first, void *second, long third) {
    register long x0 __asm__("x0") = first, x2 __asm__("x2") = third, x8 __asm__("x8") = number;
    register void *x1 __asm__("x1") = second;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x8) : "memory");
    return x0;
}

void *memset(void *bytes, int value, unsigned long count) {
    for (unsigned long i = 0; i < count; i++) ((char *)bytes)[i] = (char)value;
    return bytes;
}

void _start(void) {
    long size = call_system(READ, 0, image, sizeof image);
    cpu_span blocks[MOST_BLOCKS];
    const void *starts[MOST_BLOCKS];
    for (long at = 0, i = 0; at < size / 4; at += 1 + image[at], i++) {
        blocks[i] = (cpu_span){&image[at + 1], image[at] - 1};
        starts[i] = blocks[i].words;
    }
    int32_t lane_x[LANES], lane_y[LANES];
    cpu_lay_out_block(lane_x, lane_y, LANES);
    cpu_context context = {starts[0], blocks + 1 + TABLES, starts + 1, lane_x, lane_y, vars, .began = began};
    cpu_set_helpers(&context);
    for (int32_t y = Y; y < Y_END; y += lane_y[LANES - 1] + 1)
        for (int32_t x = X; x < X_END; x += lane_x[LANES - 1] + 1) KERNEL(&context, x, y, X_END, Y_END);
    call_system(EXIT, call_system(WRITE, 1, image, size) != size, 0, 0);
}
