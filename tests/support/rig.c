/* Builds a kernel from inputs to outputs, and runs it on any back end. */
#include "support/rig.h"

#include "cpu/cpu.h"
#include "pass/pass.h"
#include "support/neon.h"
#include "support/vulkan.h"

rig rig_begin(arena *a, uint32_t count) {
    rig r = {.module = ir_module_new(a), .b = NEW(a, ir_builder), .count = count};
    ir_add_resource(r.module, "inputs");
    ir_add_resource(r.module, "outputs");
    ir_value *at = ir_begin(r.b, r.module, ir_func_new(r.module, "rig"), (ir_type[]){IR_I32, IR_I32}, 2);
    r.index = IR(r.b, IADD, &at[0], IR(r.b, IMUL, &at[1], ir_int(r.b, RIG_COLUMNS)));
    return r;
}

static ir_value *place(const rig *r, uint32_t number) {
    return IR(r->b, IADD, r->index, ir_int(r->b, (int32_t)(number * r->count)));
}

ir_value *rig_input(rig *r, uint32_t number, ir_type type) {
    r->inputs = MAX(r->inputs, number + 1);
    ir_value *word = ir_load(r->b, r->module->resources.items[0], place(r, number));
    return type == IR_F32 ? IR(r->b, AS_FLOAT, word) : type == IR_I32 ? word : IR(r->b, ILT, ir_int(r->b, 0), word);
}

void rig_output(rig *r, ir_value *value) {
    if (value->type == IR_BOOL) value = IR(r->b, SELECT, value, ir_int(r->b, 1), ir_int(r->b, 0));
    if (value->type == IR_F32) value = IR(r->b, AS_INT, value);
    ir_store(r->b, r->module->resources.items[1], place(r, r->outputs++), value);
}

const ir_word *rig_run(rig *r, zs_device *device, bool optimise, const ir_word *inputs) {
    ir_module *m = r->module;
    ir_finish(r->b, &r->index, 0);
    PUSH(m->arena, m->kernels, r->b->func);
    if (optimise) pass_pipeline(m);

    const device_ops *ops = device->ops;
    size_t input_words = (size_t)r->inputs * r->count, output_words = (size_t)r->outputs * r->count;
    device_code *code = MUST(ops->compile(device, m, &error));
    device_buffer **buffers = NEW_ARRAY(m->arena, device_buffer *, m->resources.count);
    for (size_t i = 0; i < m->resources.count; i++)
        buffers[i] = MUST(ops->create_buffer(device, i == 1 ? output_words : MAX(input_words, 1), &error));
    if (input_words) MUST(ops->write(device, buffers[0], 0, input_words, inputs, &error));
    device_launch launch = {code, 0, 0, 0, RIG_COLUMNS, (int32_t)r->count / RIG_COLUMNS, inputs, buffers};
    MUST(ops->run(device, &launch, 1, (device_progress){0}, &error));

    ir_word *outputs = NEW_ARRAY(m->arena, ir_word, output_words);
    MUST(ops->read(device, buffers[1], 0, output_words, outputs, &error));
    for (size_t i = 0; i < m->resources.count; i++) ops->destroy_buffer(device, buffers[i]);
    ops->destroy_code(device, code);
    return outputs;
}

static void check_and_close(arena *a, void (*check)(arena *, zs_device *), zs_device *device) {
    check(a, device);
    zs_device_close(device);
}

void on_every_back_end(arena *a, void (*check)(arena *, zs_device *)) {
    static const struct {
        int bits, vectors;
    } packets[] = {{128, 2}, {256, 1}, {256, 4}, {512, 1}, {512, 4}};
    check_and_close(a, check, MUST(interpreter_open(&error)));
    for (size_t i = 0; i < COUNT_OF(packets); i++) {
        zs_error error = {0};
        zs_device *cpu = cpu_open(&(zs_device_params){.vector_bits = packets[i].bits}, packets[i].vectors, &error);
        if (cpu) check_and_close(a, check, cpu);
        else assert_true(error.code == ZS_ERROR_DEVICE && packets[i].bits > 128);
    }
    check_and_close(a, check, emulated_neon_open());
    check_and_close(a, check, validated_gpu_open());
}
