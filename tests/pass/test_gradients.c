/* Gradients against finite differences and closed forms. */
#include <math.h>

#include "random_function.h"
#include "support/rig.h"

enum { COUNT = 2 * RIG_COLUMNS };

static ir_value *seeded(ir_builder *b, ir_value *const *p) { return ir_emit(b, &(ir_inst){.op = IR_SEED}, p, 3); }

static ir_value *gradient(ir_builder *b, ir_value *v, ir_value *seed) {
    return ir_emit(b, &(ir_inst){.op = IR_GRADIENT}, (ir_value *[]){v, seed}, 2);
}

static const ir_word *interpret(rig *r, const ir_word *inputs) {
    zs_device *device = MUST(interpreter_open(&error));
    const ir_word *out = rig_run(r, device, true, inputs);
    zs_device_close(device);
    return out;
}

ARENA_TEST(random_functions_have_the_slopes_of_their_finite_differences) {
    const float step = 1.0F / 512;
    int compared = 0, total = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        ir_word in[3 * COUNT];
        uint64_t state = seed;
        for (int i = 0; i < 3 * COUNT; i++) in[i].f = roundf(random_between(&state, -2, 2) * 4096) / 4096;
        rig r = rig_begin(a, COUNT);
        ir_func *func = random_function(r.module, seed, false);
        int axis = (int)(seed % 3);
        ir_value *p[] = {rig_input(&r, 0, IR_F32), rig_input(&r, 1, IR_F32), rig_input(&r, 2, IR_F32)};
        ir_value *q = seeded(r.b, p), *middle = p[axis];
        rig_output(&r, &gradient(r.b, ir_call(r.b, func, (ir_value *[]){&q[0], &q[1], &q[2]}), q)[axis]);
        for (int i = -1; i <= 1; i++) {
            p[axis] = IR(r.b, FADD, middle, ir_float(r.b, (float)i * step));
            rig_output(&r, ir_call(r.b, func, p));
        }
        const ir_word *out = interpret(&r, in);
        for (int i = 0; i < COUNT; i++, total++) {
            float slope = out[i].f, value = out[2 * COUNT + i].f;
            float before = (value - out[COUNT + i].f) / step, after = (out[3 * COUNT + i].f - value) / step;
            assert_true(isfinite(slope));
            float allowed = 0.02F * (1 + fabsf(before) + 0.1F * fabsf(value));
            if (fabsf(before - after) > allowed) continue; /* a corner or a jump */
            compared++;
            if (fabsf(slope - 0.5F * (before + after)) > allowed)
                fail_msg("seed %d: the slope is %g, not %g", (int)seed, slope, 0.5F * (before + after));
        }
    }
    assert_true(compared > total * 9 / 10);
}

ARENA_TEST(a_box_has_its_face_normal_inside_on_its_surface_and_outside) {
    ir_word in[COUNT] = {{.f = 0.9F}, {.f = 1}, {.f = 1.1F}};
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    ir_value *zero = ir_float(b, 0), *p = seeded(b, (ir_value *[]){rig_input(&r, 0, IR_F32), zero, zero}), *q[3];
    for (int i = 0; i < 3; i++) q[i] = IR(b, FSUB, IR(b, ABS, &p[i]), ir_float(b, 1));
    ir_value *outside = IR(b, LENGTH3, IR(b, MAX, q[0], zero), IR(b, MAX, q[1], zero), IR(b, MAX, q[2], zero));
    ir_value *inside = IR(b, MIN, IR(b, MAX, q[0], IR(b, MAX, q[1], q[2])), zero);
    ir_value *normal = gradient(b, IR(b, FADD, outside, inside), p);
    for (int i = 0; i < 3; i++) rig_output(&r, &normal[i]);
    const ir_word *out = interpret(&r, in);
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++) assert_float_equal(out[axis * COUNT + i].f, axis == 0, 1e-6);
}

/* f = x^3 y, kept in an array. Its slope by x is 3 x^2 y, whose own gradient is (6 x y, 3 x^2, 0). */
ARENA_TEST(gradients_nest_and_pass_through_arrays) {
    ir_word in[3 * COUNT] = {[0].f = 2, [COUNT].f = 5, [2 * COUNT].i = 11};
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    ir_value *outer = seeded(b, (ir_value *[]){rig_input(&r, 0, IR_F32), rig_input(&r, 1, IR_F32), ir_float(b, 0)});
    ir_value *inner = seeded(b, (ir_value *[]){&outer[0], &outer[1], &outer[2]}), *place = rig_input(&r, 2, IR_I32);
    ir_var *array = ir_add_var(r.module, "array", IR_F32, 40, false);
    ir_set(b, array, place, IR(b, POW, &inner[0], ir_float(b, 3)));
    ir_value *f = IR(b, FMUL, ir_get(b, array, ir_int(b, 11)), &inner[1]);
    ir_value *second = gradient(b, gradient(b, f, inner), outer);
    for (int i = 0; i < 3; i++) rig_output(&r, &second[i]);
    const ir_word *out = interpret(&r, in);
    assert_true(out[0].f == 60 && out[COUNT].f == 12 && out[(ptrdiff_t)2 * COUNT].f == 0);
}

/* u = x^2 comes from the first seed, directly and through an array. By the second seed, 2 u x has the slope 2 u. */
ARENA_TEST(what_an_earlier_seed_gave_is_constant_for_a_later_one) {
    ir_word in[2 * COUNT] = {[0].f = 3, [COUNT].i = 11};
    rig r = rig_begin(a, COUNT);
    ir_builder *b = r.b;
    ir_value *point[] = {rig_input(&r, 0, IR_F32), ir_float(b, 0), ir_float(b, 0)};
    ir_var *array = ir_add_var(r.module, "array", IR_F32, 40, false);
    ir_value *first = seeded(b, point), *u = IR(b, SQUARE, first);
    ir_set(b, array, rig_input(&r, 1, IR_I32), u);
    rig_output(&r, gradient(b, u, first));
    ir_value *second = seeded(b, point), *twice = IR(b, FADD, u, ir_get(b, array, ir_int(b, 11)));
    rig_output(&r, gradient(b, IR(b, FMUL, twice, second), second));
    const ir_word *out = interpret(&r, in);
    assert_true(out[0].f == 6 && out[COUNT].f == 18);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_functions_have_the_slopes_of_their_finite_differences),
        cmocka_unit_test(a_box_has_its_face_normal_inside_on_its_surface_and_outside),
        cmocka_unit_test(gradients_nest_and_pass_through_arrays),
        cmocka_unit_test(what_an_earlier_seed_gave_is_constant_for_a_later_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
