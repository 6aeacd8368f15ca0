/* Loads compiled objects into this process. */
#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/OrcEE.h>
#include <stdio.h>

#include "cpu/compile.h"

static bool succeeded(LLVMErrorRef failure, zs_error *error) {
    if (!failure) return true;
    char *message = LLVMGetErrorMessage(failure);
    error_set(error, ZS_ERROR_DEVICE, "cannot load the compiled scene: %s", message);
    LLVMDisposeErrorMessage(message);
    return false;
}

/* The default linker looks for LLVM's own symbols in the process, where they are hidden. */
static LLVMOrcObjectLayerRef create_linker(void *data, LLVMOrcExecutionSessionRef session, const char *triple) {
    (void)data, (void)triple;
    return LLVMOrcCreateRTDyldObjectLinkingLayerWithSectionMemoryManager(session);
}

cpu_jit *cpu_load(const cpu_plan *plan, const cpu_object *objects, cpu_kernel **kernels, zs_error *error) {
    LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
    LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, create_linker, NULL);
    LLVMOrcLLJITRef jit = NULL;
    bool loaded = succeeded(LLVMOrcCreateLLJIT(&jit, builder), error);
    for (size_t i = 0; loaded && i < plan->units.count; i++) {
        LLVMMemoryBufferRef copy = LLVMCreateMemoryBufferWithMemoryRangeCopy(objects[i].bytes, objects[i].size, "");
        loaded = succeeded(LLVMOrcLLJITAddObjectFile(jit, LLVMOrcLLJITGetMainJITDylib(jit), copy), error);
    }
    for (size_t i = 0; loaded && i < plan->module->kernels.count; i++) {
        char name[32];
        snprintf(name, sizeof name, "kernel%zu", i);
        LLVMOrcExecutorAddress address = 0;
        loaded = succeeded(LLVMOrcLLJITLookup(jit, &address, name), error);
        kernels[i] = (cpu_kernel *)address; // NOLINT(performance-no-int-to-ptr): LLVM gives addresses as integers
    }
    if (loaded) return (cpu_jit *)jit;
    cpu_unload((cpu_jit *)jit);
    return NULL;
}

void cpu_unload(cpu_jit *jit) {
    if (jit) LLVMConsumeError(LLVMOrcDisposeLLJIT((LLVMOrcLLJITRef)jit));
}
