# The man pages and the completion of clgauge are written from its own tables of options and benchmarks.
add_executable(clgauge_write_manual main.cpp completion.cpp man_pages.cpp)
target_link_libraries(clgauge_write_manual PRIVATE clgauge_commands clgauge_benchmarks)
target_compile_options(clgauge_write_manual PRIVATE -O0)
set_target_properties(clgauge_write_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

set(written "${CMAKE_CURRENT_BINARY_DIR}/written")
add_custom_command(OUTPUT "${written}/man1/clgauge.1"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${written}"
    COMMAND clgauge_write_manual "${written}"
    DEPENDS clgauge_write_manual COMMENT "Writing the man pages and the completion" VERBATIM)
add_custom_target(clgauge_manual ALL DEPENDS "${written}/man1/clgauge.1")
add_dependencies(clgauge_installed clgauge_manual)

set(data "${CMAKE_INSTALL_DATADIR}")
install(DIRECTORY "${written}/man1" TYPE MAN COMPONENT cli)
install(FILES "${written}/clgauge.bash" DESTINATION "${data}/bash-completion/completions" RENAME clgauge COMPONENT cli)
install(FILES "${written}/clgauge.zsh" DESTINATION "${data}/zsh/site-functions" RENAME _clgauge COMPONENT cli)
install(FILES "${written}/clgauge.fish" DESTINATION "${data}/fish/vendor_completions.d" COMPONENT cli)

function(install_page name component)
    configure_file(${name}.in ${name} @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT ${component})
endfunction()
install_page(clgauge-worker.1 cli)
if(TARGET clgauge_window)
    install_page(clgauge-gui.1 gui)
endif()
