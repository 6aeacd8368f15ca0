/* Links the code generator's objects for 64-bit Arm with neon_runner.inc, and runs each launch as a process. */
#include "support/neon.h"

#include <stdio.h>
#include <stdlib.h>

#include "cpu/compile.h"
#include "ir/host_buffer.h"
#include "support/shell.h"

struct device_code {
    cpu_target target;
    cpu_plan plan;
    char folder[32];
};

static FILE *open_in(const device_code *code, const char *name, const char *mode) {
    return MUST(fopen(arena_printf(code->plan.module->arena, "%s/%s", code->folder, name), mode));
}

/* Only from within a job of the module's arena. */
static device_code *compile(zs_device *device, ir_module *m, zs_error *error) {
    (void)device;
    device_code *code = NEW(m->arena, device_code);
    *code = (device_code){.target = cpu_generic_target(CPU_NEON), .folder = "/tmp/zeroset-neon-XXXXXX"};
    code->plan = cpu_make_plan(m, &code->target, 0);
    pool *threads = pool_create(1, error);
    const cpu_object *objects = cpu_compile_objects(&code->plan, threads);
    pool_destroy(threads);
    assert_non_null(mkdtemp(code->folder));
    for (size_t i = 0; i < code->plan.units.count; i++) {
        FILE *file = open_in(code, arena_printf(m->arena, "%zu.o", i), "wb");
        assert_int_equal(fwrite(objects[i].bytes, 1, objects[i].size, file), objects[i].size);
        assert_int_equal(fclose(file), 0);
    }
    return code;
}

static void destroy_code(zs_device *device, device_code *code) {
    (void)device;
    shell("rm -r %s", code->folder);
}

static void write_block(FILE *file, const ir_word *words, size_t count) {
    assert_int_equal(fwrite(&(uint32_t){(uint32_t)count}, sizeof(uint32_t), 1, file), 1);
    if (count) assert_int_equal(fwrite(words, sizeof *words, count, file), count);
}

static void run_launch(const device_launch *l) {
    const cpu_plan *plan = &l->code->plan;
    const ir_module *m = plan->module;
    FILE *file = open_in(l->code, "before", "wb");
    write_block(file, l->uniforms, m->uniform_words);
    for (size_t i = 0; i < m->tables.count; i++)
        write_block(file, m->tables.items[i]->words, m->tables.items[i]->length);
    long first_resource = ftell(file);
    for (size_t i = 0; i < m->resources.count; i++)
        write_block(file, ((host_buffer *)l->resources[i])->words, l->resources[i]->words);
    assert_int_equal(fclose(file), 0);

    shell(
        "cd %s; clang-19 --target=aarch64-linux-gnu -fuse-ld=lld -static -nostdlib -ffreestanding -mno-outline-atomics "
        "-I'" SOURCE_DIR "/src' *.o -x c '" SOURCE_DIR "/tests/support/neon_runner.inc' -DKERNEL=kernel%u -DVECTORS=%d "
        "-DVAR_ENTRIES=%zu -DMETERS=%zu -DTABLES=%zu -DX=%d -DY=%d -DX_END=%d -DY_END=%d\n"
        "qemu-aarch64 a.out < before > after",
        l->code->folder, l->kernel, plan->styles[l->kernel].vectors, (size_t)plan->var_entries, plan->meters.count,
        m->tables.count, l->x, l->y, l->x + l->width, l->y + l->height);

    file = open_in(l->code, "after", "rb");
    assert_int_equal(fseek(file, first_resource, SEEK_SET), 0);
    for (size_t i = 0; i < m->resources.count; i++) {
        host_buffer *buffer = (host_buffer *)l->resources[i];
        assert_int_equal(fseek(file, sizeof(uint32_t), SEEK_CUR), 0);
        assert_int_equal(fread(buffer->words, sizeof(ir_word), buffer->base.words, file), buffer->base.words);
    }
    assert_int_equal(fclose(file), 0);
}

static bool run(zs_device *device, const device_launch *launches, size_t count, device_progress progress,
                zs_error *error) {
    (void)device, (void)progress, (void)error;
    for (size_t i = 0; i < count; i++) run_launch(&launches[i]);
    return true;
}

static void close_device(zs_device *device) { free(device); }

zs_device *emulated_neon_open(void) {
    static const device_ops ops = {compile, destroy_code, HOST_BUFFER_OPS, run, close_device};
    zs_device *device = MUST(malloc(sizeof *device));
    *device = (zs_device){&ops, ZS_DEVICE_CPU, "NEON under qemu"};
    return device;
}
