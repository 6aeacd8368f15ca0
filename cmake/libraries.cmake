# libzeroset, shared (zeroset::zeroset) and static (zeroset::static). Both export the zs_ names alone.

add_library(zeroset_shared SHARED)
target_link_libraries(zeroset_shared PRIVATE zeroset_objects)
zeroset_link_lean(zeroset_shared)
target_link_options(zeroset_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
# Before version 1, any minor release may change the parameter structs.
set_target_properties(zeroset_shared PROPERTIES EXPORT_NAME zeroset
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# An archive cannot hide a name that its members share, so they are first linked into one.
set(prelinked ${PROJECT_BINARY_DIR}/zeroset.o)
add_custom_command(OUTPUT ${prelinked}
    COMMAND ${CMAKE_LINKER} -r -o ${prelinked} $<TARGET_OBJECTS:zeroset_objects>
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=zs_* ${prelinked}
    DEPENDS zeroset_objects $<TARGET_OBJECTS:zeroset_objects> COMMAND_EXPAND_LISTS VERBATIM)
add_library(zeroset_static STATIC ${prelinked})
set_target_properties(zeroset_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)

# Appends to `flags` the linker's words for CMake's names of libraries.
function(zeroset_flatten)
    foreach(item IN LISTS ARGN)
        if(item MATCHES "^\\$<LINK_GROUP:RESCAN,(.*)>$")
            string(REPLACE "," ";" group ${CMAKE_MATCH_1})
            zeroset_flatten(${group})
        elseif(TARGET ${item})
            get_property(folders TARGET ${item} PROPERTY INTERFACE_LINK_DIRECTORIES)
            get_property(libraries TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
            list(TRANSFORM folders PREPEND -L)
            zeroset_flatten(${folders} ${libraries})
        elseif(NOT item MATCHES "^[-/]")
            list(APPEND flags -l${item})
        elseif(NOT item MATCHES "--(start|end)-group")
            list(APPEND flags ${item})
        endif()
    endforeach()
    set(flags ${flags} PARENT_SCOPE)
endfunction()

# What the static library needs, as one line that serves both pkg-config and CMake.
block(PROPAGATE ZEROSET_STATIC_LIBRARIES)
    set(flags "")
    get_target_property(libraries zeroset_objects LINK_LIBRARIES)
    zeroset_flatten(${libraries} stdc++)
    list(REMOVE_DUPLICATES flags)
    string(JOIN " " ZEROSET_STATIC_LIBRARIES -Wl,--start-group ${flags} -Wl,--end-group)
endblock()
target_link_libraries(zeroset_static INTERFACE ${ZEROSET_STATIC_LIBRARIES})

foreach(library zeroset_shared zeroset_static)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME zeroset)
    target_include_directories(${library} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_library(zeroset::zeroset ALIAS zeroset_shared)
add_library(zeroset::static ALIAS zeroset_static)
