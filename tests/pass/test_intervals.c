/* Bounds hold every value inside their box, and are tight where that is known. */
#include <math.h>

#include "random_function.h"
#include "support/rig.h"

enum { BOXES = 12, POINTS = RIG_COLUMNS, COUNT = BOXES * POINTS };

/* Inputs 0 to 2 are a box's low corner, 3 to 5 its high one, and 6 to 8 a point inside, often on a face. */
static ir_word *make_boxes(arena *a, uint64_t seed) {
    ir_word *in = NEW_ARRAY(a, ir_word, (size_t)9 * COUNT);
    for (int box = 0; box < BOXES; box++) {
        for (int axis = 0; axis < 3; axis++) {
            float low = random_between(&seed, -2, 2), high = low + exp2f(random_between(&seed, -1, 1) - (float)box + 1);
            for (int i = box * POINTS; i < (box + 1) * POINTS; i++) {
                in[axis * COUNT + i].f = low;
                in[(3 + axis) * COUNT + i].f = high;
                in[(6 + axis) * COUNT + i].f =
                    fminf(fmaxf(low + (high - low) * random_between(&seed, -0.3F, 1.3F), low), high);
            }
        }
    }
    return in;
}

static void output_bounds(rig *r, ir_value *v) {
    ir_value *ends = ir_emit(r->b, &(ir_inst){.op = IR_BOUNDS}, &v, 1);
    rig_output(r, &ends[0]);
    rig_output(r, &ends[1]);
}

/* Returns how many of the functions have narrow bounds in the last box, which is a thousandth wide. */
static int check_random(arena *a, zs_device *device, uint64_t first_seed, int functions) {
    rig r = rig_begin(a, COUNT);
    for (int f = 0; f < functions; f++) {
        ir_func *func = random_function(r.module, first_seed + (uint64_t)f, true);
        ir_value *box[3], *point[3];
        for (uint32_t axis = 0; axis < 3; axis++) {
            box[axis] = IR(r.b, SPAN, rig_input(&r, axis, IR_F32), rig_input(&r, 3 + axis, IR_F32));
            point[axis] = rig_input(&r, 6 + axis, IR_F32);
        }
        output_bounds(&r, ir_call(r.b, func, box));
        rig_output(&r, ir_call(r.b, func, point));
    }
    const ir_word *out = rig_run(&r, device, true, make_boxes(a, first_seed));
    int narrow = 0;
    for (int f = 0; f < functions; f++, out += (ptrdiff_t)3 * COUNT) {
        for (int i = 0; i < COUNT; i++) {
            float low = out[i].f, high = out[COUNT + i].f, value = out[2 * COUNT + i].f;
            /* A GPU rounds its divisions and roots as it likes. */
            float slack = device->kind == ZS_DEVICE_GPU ? 1e-4F * (1 + fabsf(value)) : 0;
            if (!(low - slack <= value && value <= high + slack))
                fail_msg("%s, seed %d: %.9g is not in [%.9g, %.9g]", device->name, (int)first_seed + f, value, low,
                         high);
        }
        narrow += out[2 * COUNT - 1].f - out[COUNT - 1].f < 0.1F;
    }
    return narrow;
}

ARENA_TEST(random_functions_stay_within_their_bounds) {
    zs_device *device = MUST(interpreter_open(&error));
    int narrow = 0;
    for (uint64_t seed = 0; seed < 600; seed += 20) narrow += check_random(a, device, seed, 20);
    zs_device_close(device);
    assert_in_range(narrow, 450, 600);
}

static void check_a_few(arena *a, zs_device *device) { check_random(a, device, 10000, 5); }

ARENA_TEST(bounds_hold_on_every_back_end) { on_every_back_end(a, check_a_few); }

static ir_value *span(ir_builder *b, float low, float high) { return IR(b, SPAN, ir_float(b, low), ir_float(b, high)); }

static ir_value *quadratic_blend(ir_builder *b, ir_value *x, ir_value *y) {
    ir_value *h = IR(b, MAX, IR(b, FSUB, ir_float(b, 1), IR(b, ABS, IR(b, FSUB, x, y))), ir_float(b, 0));
    return IR(b, FMA, IR(b, SQUARE, h), ir_float(b, -0.25F), IR(b, MIN, x, y));
}

ARENA_TEST(bounds_are_those_of_the_mathematics) {
    static const float wanted[][2] = {{0, 9},          {0, 2}, {NAN, NAN},    {-INFINITY, INFINITY}, {0.841471F, 1},
                                      {-0.25F, 0.75F}, {0, 2}, {0.25F, 0.5F}, {-INFINITY, INFINITY}};
    rig r = rig_begin(a, RIG_COLUMNS);
    ir_builder *b = r.b;
    ir_value *x = span(b, 0, 5), *y = span(b, 1, 2);
    output_bounds(&r, IR(b, SQUARE, span(b, -3, 2)));
    output_bounds(&r, IR(b, SQRT, span(b, -1, 4)));
    output_bounds(&r, IR(b, SQRT, span(b, -4, -1)));
    output_bounds(&r, IR(b, FDIV, ir_float(b, 1), span(b, -1, 1)));
    output_bounds(&r, IR(b, SIN, y));
    output_bounds(&r, quadratic_blend(b, span(b, 0, 1), IR(b, FNEG, span(b, -1, 0))));
    output_bounds(&r, IR(b, SELECT, IR(b, FLT, x, y), x, y));
    output_bounds(&r, IR(b, FRACT, span(b, 7.25F, 7.5F)));

    /* Halving from anywhere up to infinity never certainly ends. */
    ir_value *halved = ir_loop(b, (ir_value *[]){span(b, 0, INFINITY)}, 1);
    ir_exit_if(b, IR(b, FLT, halved, ir_float(b, 1)), &halved, 1);
    output_bounds(&r, ir_end_loop(b, (ir_value *[]){IR(b, FMUL, halved, ir_float(b, 0.5F))}));

    zs_device *device = MUST(interpreter_open(&error));
    const ir_word *out = rig_run(&r, device, true, NULL);
    zs_device_close(device);
    for (size_t i = 0; i < 2 * COUNT_OF(wanted); i++) {
        float got = out[i * RIG_COLUMNS].f, end = wanted[i / 2][i % 2];
        if (isnan(end) ? !isnan(got) : got != end && !(fabsf(got - end) < 1e-5F))
            fail_msg("case %zu has an end %g, not %g", i / 2, got, end);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_functions_stay_within_their_bounds),
        cmocka_unit_test(bounds_hold_on_every_back_end),
        cmocka_unit_test(bounds_are_those_of_the_mathematics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
