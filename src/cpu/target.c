/* Describes processors to LLVM. */
#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <pthread.h>
#include <stdio.h>

#include "cpu/compile.h"

static const struct {
    const char *name;
    cpu_target least;
} instruction_sets[] = {
    [CPU_SSE] = {"SSE", {CPU_SSE, 4, false, "x86_64-linux-gnu", "x86-64", ""}},
    [CPU_AVX2] = {"AVX2", {CPU_AVX2, 8, true, "x86_64-linux-gnu", "x86-64-v3", ""}},
    [CPU_AVX512] = {"AVX-512", {CPU_AVX512, 16, true, "x86_64-linux-gnu", "x86-64-v4", ""}},
    [CPU_NEON] = {"NEON", {CPU_NEON, 4, true, "aarch64-linux-gnu", "generic", "+neon"}},
};

static void register_targets(void) {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
}

cpu_target cpu_generic_target(cpu_isa isa) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_targets);
    return instruction_sets[isa].least;
}

const char *cpu_isa_name(cpu_isa isa) { return instruction_sets[isa].name; }

bool cpu_host_target(cpu_target *target, int vector_bits, zs_error *error) {
    if (vector_bits && vector_bits != 128 && vector_bits != 256 && vector_bits != 512)
        return error_set(error, ZS_ERROR_USAGE, "vectors have 128, 256 or 512 bits, not %d", vector_bits);
#ifdef __x86_64__
    bool has_fma = __builtin_cpu_supports("fma");
    cpu_isa widest = has_fma && __builtin_cpu_supports("avx2") ? CPU_AVX2 : CPU_SSE;
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        widest = CPU_AVX512;
    cpu_isa isa = vector_bits == 128 ? CPU_SSE : vector_bits == 256 ? CPU_AVX2 : widest;
#else
    bool has_fma = true;
    cpu_isa widest = CPU_NEON, isa = CPU_NEON;
#endif
    int most_bits = 32 * instruction_sets[widest].least.width;
    if (vector_bits > most_bits)
        return error_set(error, ZS_ERROR_DEVICE, "this processor's vectors have %d bits, not %d", most_bits,
                         vector_bits);

    *target = cpu_generic_target(isa);
    target->has_fma = has_fma;
    char *processor = LLVMGetHostCPUName(), *features = LLVMGetHostCPUFeatures();
    snprintf(target->processor, sizeof target->processor, "%s", processor);
    /* Narrower vectors run as on a processor that has no wider ones: with fewer registers, and no mask registers. */
    snprintf(target->features, sizeof target->features, "%s%s", features, isa == widest ? "" : ",-avx512f");
    LLVMDisposeMessage(processor);
    LLVMDisposeMessage(features);
    return true;
}
