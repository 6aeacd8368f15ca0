/* Passes that change how a value is reached, each against the C library. */
#include <math.h>
#include <stdlib.h>

#include "pass/pass.h"
#include "support/rig.h"

enum { COUNT = 4 * RIG_COLUMNS };

static void check_angles(arena *a, zs_device *device) {
    ir_word in[2 * COUNT];
    uint64_t seed = 1;
    for (int i = 0; i < 2 * COUNT; i++) in[i].f = i % COUNT < 3 ? (float)(i % COUNT - 1) : random_between(&seed, -1, 1);
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    ir_value *x = rig_input(&r, 0, IR_F32), *y = rig_input(&r, 1, IR_F32);
    rig_output(&r, IR(b, SIN, IR(b, FMUL, IR(b, ACOS, x), ir_float(b, 8))));
    rig_output(&r, IR(b, COS, IR(b, FMUL, IR(b, ASIN, x), ir_float(b, -7))));
    rig_output(&r, IR(b, COS, IR(b, FMA, IR(b, ATAN2, y, x), ir_float(b, 5), ir_float(b, 0.75F))));
    const ir_word *out = rig_run(&r, device, true, in);
    for (int i = 0; i < COUNT; i++) {
        double u = in[i].f, v = in[COUNT + i].f,
               wanted[] = {sin(8 * acos(u)), cos(-7 * asin(u)), cos(5 * atan2(v, u) + 0.75)};
        for (int n = 0; n < 3; n++) assert_true(fabs(out[n * COUNT + i].f - wanted[n]) < 2e-5);
    }
    for (ir_op op = IR_ASIN; op <= IR_ATAN2; op++) assert_null(ir_find_op(r.module->kernels.items[0]->body, op));
}

ARENA_TEST(multiples_of_inverse_angles_need_no_angle) { on_every_back_end(a, check_angles); }

/* Whichever lanes run together, they agree on a value that one of them has, and that none of them exceeds. */
static void check_greatest(arena *a, zs_device *device) {
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    ir_if(b, IR(b, IEQ, IR(b, IAND, r.index, ir_int(b, 1)), ir_int(b, 0)));
    ir_else(b, (ir_value *[]){IR(b, GREATEST, r.index)}, 1);
    rig_output(&r, ir_end_if(b, &r.index, 1));
    const ir_word *out = rig_run(&r, device, true, NULL);
    for (int i = 0; i < COUNT; i++) {
        assert_in_range(out[i].i, i, COUNT - 1);
        assert_int_equal(out[i].i % 2, i % 2);
        assert_int_equal(out[out[i].i].i, out[i].i);
    }
}

ARENA_TEST(the_greatest_is_of_the_active_lanes) { on_every_back_end(a, check_greatest); }

static void check_sizes(arena *a, zs_device *device) {
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    ir_value *other = IR(b, IAND, r.index, ir_int(b, 7)),
             *sum = IR(b, IADD, IR(b, ISUB, other, r.index), ir_int(b, 20));
    ir_value *negated = IR(b, ISUB, ir_int(b, 0), sum);
    rig_output(&r, IR(b, IMAX, IR(b, IMAX, sum, negated), other));
    rig_output(&r, IR(b, IMIN, IR(b, IMIN, negated, sum), other));
    const ir_word *out = rig_run(&r, device, true, NULL);
    for (int i = 0; i < COUNT; i++) {
        int size = abs(i % 8 - i + 20);
        assert_int_equal(out[i].i, MAX(size, i % 8));
        assert_int_equal(out[COUNT + i].i, -size);
    }
}

ARENA_TEST(the_size_of_a_sum_keeps_its_sign_inside_another_extreme) { on_every_back_end(a, check_sizes); }

/* Invocation i counts up from i by threes. At a multiple of 7 it leaves with the sum of the numbers below that, and
 * after four trips with -1: a count that the compiler cannot see, or it would unroll them.
 * The second shape puts the finale in the second arm, behind a flag. */
static void build_finale(rig *r, int shape) {
    ir_builder *b = r->b;
    ir_value *zero = ir_int(b, 0), *one = ir_int(b, 1), *none = ir_int(b, -1);
    ir_value *at = ir_loop(b, (ir_value *[]){r->index, zero}, 2);
    ir_exit_if(b, IR(b, IEQ, &at[1], IR(b, IMAX, ir_int(b, 4), IR(b, ISUB, zero, r->index))), &none, 1);
    ir_value *next = IR(b, IADD, &at[0], ir_int(b, 3)), *found = IR(b, IEQ, IR(b, SREM, next, ir_int(b, 7)), zero);
    ir_value *goes_on[] = {none, ir_bool(b, false)};
    ir_if(b, shape ? IR(b, NOT, found) : found);
    if (shape) ir_else(b, goes_on, 2);
    ir_value *sum = ir_loop(b, (ir_value *[]){zero, zero}, 2);
    ir_exit_if(b, IR(b, IEQ, &sum[1], next), &sum, 1);
    sum = ir_end_loop(b, (ir_value *[]){IR(b, IADD, &sum[0], &sum[1]), IR(b, IADD, &sum[1], one)});
    ir_value *leaves[] = {sum, ir_bool(b, true)};
    if (!shape) ir_else(b, leaves, 2);
    ir_value *results = ir_end_if(b, shape ? leaves : goes_on, 2);
    ir_exit_if(b, shape ? &results[1] : found, (ir_value *[]){IR(b, IADD, &results[0], &at[1])}, 1);
    rig_output(r, ir_end_loop(b, (ir_value *[]){next, IR(b, IADD, &at[1], one)}));
}

static bool nests_loops(const ir_inst *inst, const void *data) {
    (void)data;
    return inst->op == IR_LOOP && ir_find_op(inst->regions[0], IR_LOOP);
}

static void check_finales(arena *a, zs_device *device) {
    rig r = rig_begin(a, COUNT);
    for (int shape = 0; shape < 2; shape++) build_finale(&r, shape);
    const ir_word *out = rig_run(&r, device, true, NULL);
    for (int i = 0; i < 2 * COUNT; i++) {
        int trips = 0, n = i % COUNT + 3;
        while (trips < 4 && n % 7) trips++, n += 3;
        assert_int_equal(out[i].i, trips == 4 ? -1 : n * (n - 1) / 2 + trips);
    }
    assert_null(ir_find(r.module->kernels.items[0]->body, nests_loops, NULL));
}

ARENA_TEST(a_loops_finale_runs_after_it) { on_every_back_end(a, check_finales); }

/* The first copy can be a loop. The source of the second changes between its loads and its stores. */
ARENA_TEST(a_long_array_is_copied_by_a_loop_unless_its_source_has_changed) {
    enum { LENGTH = 300 };
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    ir_var *source = ir_add_var(r.module, "source", IR_I32, LENGTH, false);
    ir_set(b, source, r.index, ir_int(b, 7));
    for (int changed = 0; changed < 2; changed++) {
        ir_var *copy = ir_add_var(r.module, "copy", IR_I32, LENGTH, false);
        ir_value *entries[LENGTH];
        for (int i = 0; i < LENGTH; i++) entries[i] = ir_get(b, source, ir_int(b, i));
        if (changed) ir_set(b, source, r.index, ir_int(b, 8));
        for (int i = 0; i < LENGTH; i++) ir_set(b, copy, ir_int(b, i), entries[i]);
        rig_output(&r, ir_get(b, copy, r.index));
    }
    zs_device *device = MUST(interpreter_open(&error));
    const ir_word *out = rig_run(&r, device, true, NULL);
    zs_device_close(device);
    for (int i = 0; i < 2 * COUNT; i++) assert_int_equal(out[i].i, 7);
    assert_non_null(ir_find_op(r.module->kernels.items[0]->body, IR_LOOP));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(multiples_of_inverse_angles_need_no_angle),
        cmocka_unit_test(the_greatest_is_of_the_active_lanes),
        cmocka_unit_test(the_size_of_a_sum_keeps_its_sign_inside_another_extreme),
        cmocka_unit_test(a_loops_finale_runs_after_it),
        cmocka_unit_test(a_long_array_is_copied_by_a_loop_unless_its_source_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
