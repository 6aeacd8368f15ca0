# The headers alone: the loader is opened at run time, so that a machine without it still renders.
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)
target_include_directories(zeroset_objects SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
