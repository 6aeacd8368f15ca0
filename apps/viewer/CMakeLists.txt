# The viewer is left out where there is no GTK, as on a server.
pkg_check_modules(gtk IMPORTED_TARGET gtk4>=4.8)
if(NOT gtk_FOUND)
    return()
endif()

file(GLOB viewer_sources CONFIGURE_DEPENDS *.c)
add_executable(zeroset-view ${viewer_sources})
target_link_libraries(zeroset-view PRIVATE zeroset_options zeroset::zeroset PkgConfig::gtk m)
# A newer GTK then does not warn of what it has replaced since.
target_compile_definitions(zeroset-view PRIVATE GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8)
install(TARGETS zeroset-view COMPONENT view)
