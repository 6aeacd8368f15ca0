# Each tests/AREA/test_NAME.c is one cmocka program, AREA_NAME. The other C files of its folder, and those of
# tests/support/, are linked into it.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Shared, so that LLVM is linked once for all the tests. Its symbols stay hidden from a Vulkan driver's own LLVM.
add_library(zeroset_internal SHARED)
target_link_libraries(zeroset_internal PRIVATE zeroset_objects)
target_link_options(zeroset_internal PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(zeroset_internal PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(zeroset_internal INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src .)
target_compile_definitions(zeroset_internal INTERFACE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC zeroset_internal PkgConfig::cmocka Threads::Threads m)

file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source IN LISTS tests)
    string(REGEX REPLACE "/test_(.*)\\.c$" "_\\1" name ${source})
    cmake_path(GET source PARENT_PATH area)
    file(GLOB helpers CONFIGURE_DEPENDS ${area}/*.c)
    list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
    add_executable(${name} ${source} ${helpers})
    target_link_libraries(${name} PRIVATE test_support)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name} COMMAND ${name})
    if(area MATCHES "^(cli|io)$")
        add_dependencies(${name} zeroset)
    endif()
endforeach()

# A Vulkan loader that fails on request, in a folder of its own.
find_library(VULKAN_LOADER libvulkan.so.1 REQUIRED)
add_library(faulty_loader SHARED gpu/faulty/loader.c)
target_compile_definitions(faulty_loader PRIVATE REAL_LOADER="${VULKAN_LOADER}")
set_target_properties(faulty_loader PROPERTIES OUTPUT_NAME vulkan SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY faulty)
add_dependencies(gpu_failures faulty_loader zeroset)

# Each tests/AREA/test_NAME.sh tries the release build, from an empty folder.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.sh)
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "/test_(.*)\\.sh$" "_\\1" name ${script})
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/run-script ${ZEROSET_RELEASE_DIR} ${script})
    set_tests_properties(${name} PROPERTIES COST 100) # they are long, so they start first
endforeach()

# No test reads or fills the user's cache, or hangs for ever.
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES TIMEOUT 1800
    ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache;BINARY_DIR=${PROJECT_BINARY_DIR}")

# The benchmark and a test build these themselves. Here they meet the warnings and the linter.
add_library(glrun OBJECT ${PROJECT_SOURCE_DIR}/bench/glrun.c)
file(GLOB consumers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/c/*.c release/consumer/*.c)
add_library(consumers OBJECT ${consumers} ${PROJECT_SOURCE_DIR}/bench/queries.c)
target_link_libraries(consumers PRIVATE zeroset::zeroset)
