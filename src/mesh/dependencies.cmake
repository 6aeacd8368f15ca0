# Debian gives meshoptimizer no pkg-config file.
find_library(MESHOPTIMIZER meshoptimizer REQUIRED)
find_path(MESHOPTIMIZER_INCLUDE meshoptimizer.h REQUIRED)
target_include_directories(zeroset_objects SYSTEM PRIVATE ${MESHOPTIMIZER_INCLUDE})
target_link_libraries(zeroset_objects PRIVATE ${MESHOPTIMIZER})
