# The headers alone: the loader is opened at run time, so that a machine without it still renders.
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
target_include_directories(zeroset_objects SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
target_link_libraries(zeroset_objects PUBLIC -Wl,--start-group shaderc_combined glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler SPIRV HLSL SPIRV-Tools-opt SPIRV-Tools -Wl,--end-group)
