pkg_check_modules(shadertoy REQUIRED IMPORTED_TARGET jansson libexif libjpeg libpng)
target_link_libraries(zeroset_objects PRIVATE PkgConfig::shadertoy)
