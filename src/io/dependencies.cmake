pkg_check_modules(pictures REQUIRED IMPORTED_TARGET libpng libjpeg libisal libzstd zlib)

# OpenEXR's C core alone: its pkg-config file would also bring the C++ libraries.
pkg_check_modules(openexr REQUIRED OpenEXR)
find_library(OPENEXR_CORE OpenEXRCore HINTS ${openexr_LIBRARY_DIRS} REQUIRED)
target_include_directories(zeroset_objects SYSTEM PRIVATE ${openexr_INCLUDE_DIRS})

target_link_libraries(zeroset_objects PRIVATE PkgConfig::pictures ${OPENEXR_CORE})
