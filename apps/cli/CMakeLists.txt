file(GLOB cli_sources CONFIGURE_DEPENDS *.c)
add_executable(zeroset ${cli_sources})
target_link_libraries(zeroset PRIVATE zeroset_objects)
target_compile_options(zeroset PRIVATE -Wno-missing-field-initializers) # rows of options leave out what they don't use
zeroset_link_lean(zeroset)

# The program writes its own man page and completion.
function(install_help format name destination)
    add_custom_command(OUTPUT ${format}.txt COMMAND zeroset help --format ${format} > ${format}.txt DEPENDS zeroset)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${format}.txt RENAME ${name} DESTINATION ${destination})
endfunction()
install_help(man zeroset.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_help(bash zeroset ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install_help(zsh _zeroset ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
add_custom_target(zeroset_help ALL DEPENDS man.txt bash.txt zsh.txt)
