/* Every arithmetic opcode on every back end, against ir_eval(), and ir_eval() against what the manual promises. */
#include <math.h>
#include <string.h>

#include "support/rig.h"

enum { SAMPLES = 40 * RIG_COLUMNS, FIRST_FLOAT = 0, FIRST_INT = IR_MAX_OPERANDS, INPUTS = 2 * IR_MAX_OPERANDS };

static ir_word *make_inputs(arena *a) {
    static const float floats[] = {0,    1,    -1,  0.5F,   -0.5F, 2,     -2,   3,  -3,
                                   1.5F, 2.5F, 100, -1e-3F, 3e9F,  -3e9F, 5e9F, NAN};
    static const int32_t ints[] = {0, 1, -1, 2, -2, 7, -7, 31, 32, 33, INT32_MAX, INT32_MIN};
    ir_word *words = NEW_ARRAY(a, ir_word, (size_t)INPUTS * SAMPLES);
    uint64_t seed = 1;
    for (size_t i = 0; i < (size_t)INPUTS * SAMPLES; i++) {
        bool special = i % SAMPLES < SAMPLES / 2, is_float = i / SAMPLES < FIRST_INT;
        float size = exp2f(random_between(&seed, -3, 6));
        if (is_float)
            words[i].f = special ? floats[random_below(&seed, COUNT_OF(floats))] : random_between(&seed, -size, size);
        else words[i].i = special ? ints[random_below(&seed, COUNT_OF(ints))] : (int32_t)random_bits(&seed) >> i % 31;
    }
    return words;
}

static ir_type operand_type(ir_op op, size_t i) {
    char letter = ir_ops[op].operands[i];
    return letter == 'i' ? IR_I32 : letter == 'b' ? IR_BOOL : IR_F32;
}

static uint32_t input_number(ir_op op, size_t i) {
    return (uint32_t)i + (operand_type(op, i) == IR_F32 ? 0 : FIRST_INT);
}

/* The error allowed, relative above 1 and absolute below; negative where the result is not specified. */
static double tolerance(const zs_device *device, ir_op op, const ir_word *x) {
    bool gpu = device->kind == ZS_DEVICE_GPU, any_nan = false, any_huge = false;
    size_t count = strlen(ir_ops[op].operands);
    for (size_t i = 0; i < count && ir_ops[op].operands[0] == 'f'; i++) {
        any_nan |= isnan(x[i].f);
        any_huge |= fabsf(x[i].f) > 1e6F;
    }
    bool extreme = op == IR_MIN || op == IR_MAX || op == IR_CLAMP;
    if (extreme) return isnan(x[0].f) && isnan(x[1].f) ? -1 : 0;
    if (ir_ops[op].results[0] != 'f' || ir_ops[op].operands[0] != 'f') return 0;
    bool approximated = op >= IR_EXP2 && op <= IR_ATAN2;
    if ((any_nan || any_huge) && (gpu || approximated)) return -1;
    if (op == IR_SMOOTHSTEP && x[0].f == x[1].f) return -1;
    if (op == IR_TAN) return fabsf(cosf(x[0].f)) < 0.05F ? -1 : gpu ? 1e-2 : 2e-5;
    if (op == IR_POW) return gpu ? 1e-3 : 5e-5;
    /* Vulkan asks little of its transcendental functions, and need not fuse. */
    if (gpu) return approximated ? 1e-3 : 2e-4;
    return !approximated ? 0 : op == IR_SIN || op == IR_COS ? 4e-7 : op <= IR_LOG2 ? 3e-7 : 6e-7;
}

static bool agrees(ir_op op, ir_word got, ir_word wanted, double allowed) {
    if (allowed < 0 || got.u == wanted.u) return true;
    if (ir_ops[op].results[0] == 'i' || ir_ops[op].results[0] == 'b') return false;
    if (isnan(wanted.f) || isinf(wanted.f)) return isnan(wanted.f) ? isnan(got.f) : got.f == wanted.f;
    return fabs((double)got.f - wanted.f) <= allowed * fmax(fabsf(wanted.f), 1);
}

/* `form` 0 has every operand differ by lane. 1 and 2 make the last a scalar or a constant, and 3 makes all scalars. */
static void check_form(arena *a, zs_device *device, int form) {
    enum { SHARED_SAMPLE = SAMPLES - 5 };
    const ir_word *inputs = make_inputs(a);
    rig r = rig_begin(a, SAMPLES);
    r.inputs = INPUTS;
    for (ir_op op = 0; ir_is_arithmetic(op); op++) {
        ir_value *args[IR_MAX_OPERANDS] = {0}, *index = r.index;
        size_t count = strlen(ir_ops[op].operands);
        for (size_t i = 0; i < count; i++) {
            bool last = i + 1 == count && count > 1;
            r.index = form == 3 || (form && last) ? ir_int(r.b, SHARED_SAMPLE) : index;
            args[i] = rig_input(&r, input_number(op, i), operand_type(op, i));
            ir_word word = inputs[input_number(op, i) * SAMPLES + SHARED_SAMPLE];
            if (form == 2 && last && args[i]->type != IR_BOOL) args[i] = ir_const(r.b, args[i]->type, word);
        }
        r.index = index;
        rig_output(&r, ir_apply(r.b, op, args));
    }
    const ir_word *outputs = rig_run(&r, device, true, inputs);

    int faults = 0;
    for (ir_op op = 0; ir_is_arithmetic(op); op++) {
        size_t count = strlen(ir_ops[op].operands);
        for (size_t s = 0; s < SAMPLES; s++) {
            ir_word x[IR_MAX_OPERANDS] = {0}, got = outputs[(size_t)op * SAMPLES + s];
            for (size_t i = 0; i < count; i++) {
                bool shared = form == 3 || (form && i + 1 == count && count > 1);
                x[i] = inputs[(size_t)input_number(op, i) * SAMPLES + (shared ? SHARED_SAMPLE : s)];
                if (operand_type(op, i) == IR_BOOL) x[i].u = x[i].i > 0;
            }
            ir_word wanted = ir_eval(op, x);
            if (agrees(op, got, wanted, tolerance(device, op, x))) continue;
            print_error("%s, form %d: %s(%.9g [%d], %.9g [%d], %.9g) is %.9g [%d], not %.9g [%d]\n", device->name, form,
                        ir_ops[op].name, x[0].f, x[0].i, x[1].f, x[1].i, x[2].f, got.f, got.i, wanted.f, wanted.i);
            faults++;
            break;
        }
    }
    assert_int_equal(faults, 0);
}

static void check_all_forms(arena *a, zs_device *device) {
    for (int form = 0; form < 4; form++) check_form(a, device, form);
}

ARENA_TEST(every_opcode_agrees_with_its_definition) { on_every_back_end(a, check_all_forms); }

static float on_floats(ir_op op, float x, float y, float z) {
    return ir_eval(op, (ir_word[]){{.f = x}, {.f = y}, {.f = z}, {0}}).f;
}
static int32_t on_ints(ir_op op, int32_t x, int32_t y) { return ir_eval(op, (ir_word[]){{.i = x}, {.i = y}}).i; }
static int32_t converted(ir_op op, float x) { return ir_eval(op, (ir_word[]){{.f = x}}).i; }

TEST(what_glsl_leaves_undefined_is_as_the_manual_says) {
    assert_int_equal(on_ints(IR_SDIV, 7, 0), 0);
    assert_int_equal(on_ints(IR_SDIV, INT32_MIN, -1), INT32_MIN);
    assert_int_equal(on_ints(IR_SREM, -7, 3), -1);
    assert_int_equal(on_ints(IR_SHL, 1, 33), 2);
    assert_int_equal(converted(IR_F2I, 1e20F), INT32_MAX);
    assert_int_equal(converted(IR_F2I, NAN), 0);
    assert_int_equal(converted(IR_F2U, -3), 0);
    assert_true(on_floats(IR_POW, -2, 3, 0) == -8);
    assert_true(isnan(on_floats(IR_POW, -2, 0.5F, 0)));
    assert_true(on_floats(IR_MIN, NAN, 4, 0) == 4 && on_floats(IR_MAX, 4, NAN, 0) == 4);
    assert_true(on_floats(IR_ATAN2, 0, -0.0F, 0) == 0);
    assert_true(on_floats(IR_SMOOTHSTEP, 1, 0, 0.25F) == 0.84375F);
    assert_true(on_floats(IR_MOD, -1, 3, 0) == 2);
    assert_true(on_floats(IR_MIX, 1e10F, 0.25F, 1) == 0.25F);
}

/* Shaders test these by equality, and a sine past 1 would make its arcsine NaN. */
static void check_landmarks(arena *a, zs_device *device) {
    if (device->kind != ZS_DEVICE_CPU) return;
    static const struct {
        ir_op op;
        float x, y;
    } exact[] = {{IR_SIN, 0, 0},  {IR_COS, 0, 1},  {IR_EXP2, 0, 1}, {IR_EXP2, 10, 1024}, {IR_EXP2, -200, 0},
                 {IR_LOG2, 1, 0}, {IR_LOG2, 8, 3}, {IR_ACOS, 1, 0}, {IR_ASIN, 0, 0},     {IR_EXP2, 200, INFINITY}};
    ir_word *inputs = NEW_ARRAY(a, ir_word, (COUNT_OF(exact) + 1) * SAMPLES);
    rig r = rig_begin(a, SAMPLES);
    for (uint32_t i = 0; i < COUNT_OF(exact); i++) {
        inputs[(size_t)i * SAMPLES].f = exact[i].x;
        rig_output(&r, ir_apply(r.b, exact[i].op, (ir_value *[]){rig_input(&r, i, IR_F32)}));
    }
    ir_word *angles = inputs + COUNT_OF(exact) * SAMPLES;
    for (int s = 0; s < SAMPLES; s++) angles[s].f = s % 2 ? exp2f((float)s / 5) : (float)(s * M_PI_4);
    rig_output(&r, IR(r.b, SIN, rig_input(&r, COUNT_OF(exact), IR_F32)));
    rig_output(&r, IR(r.b, COS, rig_input(&r, COUNT_OF(exact), IR_F32)));
    const ir_word *outputs = rig_run(&r, device, true, inputs);
    for (size_t i = 0; i < COUNT_OF(exact); i++)
        if (outputs[i * SAMPLES].f != exact[i].y)
            fail_msg("%s(%g) is %.9g", ir_ops[exact[i].op].name, exact[i].x, outputs[i * SAMPLES].f);
    for (size_t s = 0; s < (size_t)2 * SAMPLES; s++) assert_true(fabsf(outputs[COUNT_OF(exact) * SAMPLES + s].f) <= 1);
}

ARENA_TEST(the_cpu_gives_landmark_values_exactly_and_bounded_waves) { on_every_back_end(a, check_landmarks); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_opcode_agrees_with_its_definition),
        cmocka_unit_test(what_glsl_leaves_undefined_is_as_the_manual_says),
        cmocka_unit_test(the_cpu_gives_landmark_values_exactly_and_bounded_waves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
