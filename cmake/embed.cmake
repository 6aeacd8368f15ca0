# Builds the project's GLSL, gallery and web files into the library, as the table that src/base/embedded.h declares.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/glsl/* ${PROJECT_SOURCE_DIR}/gallery/* ${PROJECT_SOURCE_DIR}/web/*)
list(FILTER embedded EXCLUDE REGEX "node_modules")
set(blobs "")
set(rows "")
foreach(path IN LISTS embedded)
    string(MAKE_C_IDENTIFIER "embedded_${path}" name)
    string(APPEND blobs
        "__asm__(\".pushsection .rodata\\n${name}: .incbin \\\"${PROJECT_SOURCE_DIR}/${path}\\\"\\n"
        "${name}_end: .byte 0\\n.popsection\");\n"
        "__attribute__((visibility(\"hidden\"))) extern const char ${name}[], ${name}_end[];\n")
    string(APPEND rows "    {\"${path}\", ${name}, ${name}_end},\n")
endforeach()

set(generated ${PROJECT_BINARY_DIR}/embedded_files.c)
file(CONFIGURE OUTPUT ${generated} @ONLY CONTENT
     "#include \"base/embedded.h\"\n@blobs@const embedded_file embedded_files[] = {\n@rows@    {0},\n};\n")
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
set_source_files_properties(${generated} PROPERTIES OBJECT_DEPENDS "${embedded}")
target_sources(zeroset_objects PRIVATE ${generated})
