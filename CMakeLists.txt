cmake_minimum_required(VERSION 3.25)
project(zeroset VERSION 0.1.1 DESCRIPTION "A ray-marching renderer for signed distance fields" LANGUAGES C CXX)

option(ZEROSET_TESTS "Build the tests" OFF)
set(ZEROSET_RELEASE_DIR ${PROJECT_BINARY_DIR} CACHE PATH "The build whose program and packages the script tests try")
set(ZEROSET_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The interpreter defines the IR's arithmetic, so the C compiler may not fuse any of it.
add_compile_options(-Wall -Wextra -ffp-contract=off -ffunction-sections -fdata-sections -fno-semantic-interposition)
if(ZEROSET_TESTS) # a newer compiler's warnings must not stop a user's build
    add_compile_options(-Werror)
endif()
add_compile_definitions(_GNU_SOURCE)
if(ZEROSET_SANITIZE)
    add_compile_options(-fsanitize=${ZEROSET_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${ZEROSET_SANITIZE})
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

# LLVM and glslang are linked from static archives, and are C++. Only what is used is kept, and none of it is exported,
# since a Vulkan driver may bring an LLVM of its own.
function(zeroset_link_lean target)
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_options(${target} PRIVATE LINKER:--as-needed,--gc-sections,--exclude-libs,ALL)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(zeroset_objects OBJECT ${sources})
target_include_directories(zeroset_objects PUBLIC include PRIVATE src)
target_link_libraries(zeroset_objects PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})
set_property(SOURCE src/io/catalog.c PROPERTY COMPILE_DEFINITIONS ZEROSET_VERSION="${PROJECT_VERSION}")
include(cmake/embed.cmake)

# A folder that needs a third-party library says so itself.
file(GLOB dependencies CONFIGURE_DEPENDS src/*/dependencies.cmake)
foreach(file IN LISTS dependencies)
    include(${file})
endforeach()

include(cmake/libraries.cmake)

# Another project that takes this one in gets the libraries alone, and builds only the one that it uses.
if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(zeroset_shared zeroset_static PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
file(GLOB apps CONFIGURE_DEPENDS apps/*/CMakeLists.txt)
foreach(file IN LISTS apps)
    cmake_path(GET file PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
include(cmake/install.cmake)

if(ZEROSET_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
