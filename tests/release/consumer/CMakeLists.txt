# A user's project, which takes zeroset from ZEROSET_URL if that is given, and otherwise from an installation.
cmake_minimum_required(VERSION 3.25)
project(consumer C)

if(ZEROSET_URL)
    include(FetchContent)
    FetchContent_Declare(zeroset GIT_REPOSITORY ${ZEROSET_URL} GIT_TAG main)
    FetchContent_MakeAvailable(zeroset)
else()
    find_package(zeroset 0.1 REQUIRED)
    add_executable(consumer_static consumer.c)
    target_link_libraries(consumer_static PRIVATE zeroset::static)
endif()

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE zeroset::zeroset)
