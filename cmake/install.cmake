# What `cmake --install` installs, besides the programs, and the packages made of it. Nothing names its own prefix.
include(CMakePackageConfigHelpers)

install(TARGETS zeroset_shared zeroset_static EXPORT zeroset)
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

install(EXPORT zeroset NAMESPACE zeroset:: FILE zeroset-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/zeroset)
write_basic_package_version_file(zeroset-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/zeroset-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/zeroset)

file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/zeroset.pc.in zeroset.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/zeroset.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The archive carries the shared libraries that a plain Linux system may lack or have in another version. They go in a
# folder of their own, which is searched before the system's, and which the .deb does without.
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(zeroset PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib}/zeroset)
set_target_properties(zeroset_shared PROPERTIES INSTALL_RPATH $ORIGIN/zeroset)
if(TARGET zeroset-view)
    set_target_properties(zeroset-view PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
endif()
install(TARGETS zeroset RUNTIME_DEPENDENCY_SET carried)
install(RUNTIME_DEPENDENCY_SET carried DESTINATION ${CMAKE_INSTALL_LIBDIR}/zeroset COMPONENT carried EXCLUDE_FROM_ALL
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|pthread|gcc_s|stdc\\+\\+|z|png16)\\.so")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME zeroset-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "the zeroset authors")
set(CPACK_PACKAGE_DESCRIPTION "zeroset compiles scenes written in GLSL, and renders them on CPU vectors or a
Vulkan GPU. This package holds the program, the C library and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

# The viewer is a .deb of its own, so that a server needs no GTK.
set(CPACK_DEB_COMPONENT_INSTALL ON)
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
list(REMOVE_ITEM CPACK_COMPONENTS_ALL carried)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME zeroset)
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS "ffmpeg, libvulkan1")
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS zeroset-view)
set(CPACK_DEBIAN_VIEW_PACKAGE_DEPENDS "zeroset (= ${PROJECT_VERSION}), adwaita-icon-theme, librsvg2-common")
set(CPACK_DEBIAN_VIEW_DESCRIPTION "This package holds the window that 'zeroset view' opens.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR})

set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/archive.cmake)
include(CPack)
