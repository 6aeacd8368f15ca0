/* How kernels are planned, and that the rewrites for vectors keep every bit. */
#include <math.h>

#include "cpu/compile.h"
#include "pass/pass.h"
#include "support/rig.h"

enum { COUNT = 8 * RIG_COLUMNS, INPUTS = 6 };

static int vectors_for_chain(arena *a, bool rare, ir_goal goal) {
    rig r = rig_begin(a, COUNT);
    ir_value *x = rig_input(&r, 0, IR_F32);
    for (int i = 0; i < 3000; i++) x = IR(r.b, FMA, x, x, ir_float(r.b, 0.1F));
    rig_output(&r, x);
    ir_finish(r.b, NULL, 0);
    r.b->func->rare = rare;
    r.module->goal = goal;
    PUSH(a, r.module->kernels, r.b->func);
    pass_pipeline(r.module);
    cpu_target target = cpu_generic_target(CPU_AVX512);
    return cpu_make_plan(r.module, &target, 0).styles[0].vectors;
}

ARENA_TEST(a_chain_of_dependent_steps_gets_a_wide_packet_unless_it_is_rare_or_wanted_soon) {
    assert_int_equal(vectors_for_chain(a, false, IR_TUNED), 4);
    assert_int_equal(vectors_for_chain(a, true, IR_TUNED), 1);
    assert_int_equal(vectors_for_chain(a, false, IR_QUICK), 1);
}

static const ir_word *run_rewritten(arena *a, zs_device *device, const ir_word *inputs) {
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    ir_value *x[INPUTS], *spheres[3], *corners[4];
    for (uint32_t i = 0; i < INPUTS; i++) x[i] = rig_input(&r, i, IR_F32);
    for (int i = 0; i < 3; i++) spheres[i] = IR(b, FADD, IR(b, LENGTH2, x[i], x[i + 3]), ir_float(b, -0.7F));
    rig_output(&r, IR(b, MIN, spheres[0], IR(b, MAX, spheres[1], spheres[2])));
    rig_output(&r, IR(b, MIN, IR(b, SQRT, x[0]), IR(b, SQRT, IR(b, SQUARE, x[1]))));
    for (int i = 0; i < 4; i++) corners[i] = IR(b, FMUL, IR(b, U2F, IR(b, AS_INT, x[i])), ir_float(b, 0x1p-32F));
    rig_output(&r,
               IR(b, MIX, IR(b, MIX, corners[0], corners[1], x[4]), IR(b, MIX, corners[2], corners[3], x[4]), x[5]));
    return rig_run(&r, device, true, inputs);
}

static void check_rewrites(arena *a, zs_device *device) {
    if (device->kind != ZS_DEVICE_CPU) return;
    ir_word inputs[INPUTS * COUNT];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        inputs[i].f = i % 37 || i >= COUNT ? random_between(&seed, -2, 2) : NAN;
    zs_device *interpreter = MUST(interpreter_open(&error));
    assert_memory_equal(run_rewritten(a, device, inputs), run_rewritten(a, interpreter, inputs),
                        sizeof(ir_word) * 3 * COUNT);
    zs_device_close(interpreter);
}

ARENA_TEST(merged_roots_and_scales_give_the_same_bits) { on_every_back_end(a, check_rewrites); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_dependent_steps_gets_a_wide_packet_unless_it_is_rare_or_wanted_soon),
        cmocka_unit_test(merged_roots_and_scales_give_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
