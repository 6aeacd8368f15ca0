/* The work that compiled code leaves to C, because it goes a lane at a time. */
#include "cpu/abi.h"

/* Several threads may raise one flag. */
static void scatter(uint32_t *words, uint32_t last, cpu_lanes *lanes, uint32_t lane_count) {
    for (uint32_t i = 0; i < lane_count; i++)
        if (lanes->active[i] && lanes->index[i] <= last)
            __atomic_store_n(&words[lanes->index[i]], lanes->value[i], __ATOMIC_RELAXED);
}

/* Neighbouring lanes mostly add to one counter, so each run of them is a single atomic operation. */
static void add(uint32_t *words, uint32_t last, cpu_lanes *lanes, uint32_t lane_count) {
    for (uint32_t first = 0, end; first < lane_count; first = end) {
        uint32_t index = lanes->index[first], sum = 0;
        for (end = first; end < lane_count && lanes->index[end] == index; end++) {
            uint32_t amount = lanes->active[end] && index <= last ? lanes->value[end] : 0;
            lanes->value[end] = sum;
            sum += amount;
        }
        uint32_t before = index <= last ? __atomic_fetch_add(&words[index], sum, __ATOMIC_RELAXED) : 0;
        for (uint32_t i = first; i < end; i++) lanes->value[i] += before;
    }
}

void cpu_set_helpers(cpu_context *context) {
    context->scatter = scatter;
    context->add = add;
}

void cpu_lay_out_block(int32_t *lane_x, int32_t *lane_y, int count) {
    for (int i = 0; i < count; i++) {
        lane_x[i] = lane_y[i] = 0;
        for (int bit = 0; bit < 4; bit++) {
            lane_x[i] |= (i >> 2 * bit & 1) << bit;
            lane_y[i] |= (i >> (2 * bit + 1) & 1) << bit;
        }
    }
}
