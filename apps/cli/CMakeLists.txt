# What the viewer shares with the command line.
set(shared help.c options.c paths.c request.c settings.c values.c view.c)
add_library(zeroset_options OBJECT ${shared})
target_include_directories(zeroset_options PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_compile_options(zeroset_options PUBLIC -Wno-missing-field-initializers) # rows leave out what they don't use

file(GLOB cli_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM cli_sources ${shared})
add_executable(zeroset ${cli_sources})
target_link_libraries(zeroset PRIVATE zeroset_options zeroset_objects)
zeroset_link_lean(zeroset)

# The program writes its own man page and completion.
function(install_help format name)
    add_custom_command(OUTPUT ${format}.txt COMMAND zeroset help --format ${format} > ${format}.txt DEPENDS zeroset)
    foreach(destination IN LISTS ARGN)
        install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${format}.txt RENAME ${name} DESTINATION ${destination})
    endforeach()
endfunction()
install_help(man zeroset.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_help(bash zeroset ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh looks in the first under /usr, and in the second under /usr/local.
install_help(zsh _zeroset ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
add_custom_target(zeroset_help ALL DEPENDS man.txt bash.txt zsh.txt)
