# glslang and shaderc. Debian 12's shared shaderc does not link, and the static libraries refer to one another.
target_link_libraries(zeroset_objects PUBLIC shaderc_combined
    "$<LINK_GROUP:RESCAN,glslang,MachineIndependent,OSDependent,OGLCompiler,GenericCodeGen,SPIRV>"
    glslang-default-resource-limits SPIRV-Tools-opt SPIRV-Tools stdc++)
