clgauge_test(install_test SOURCES install_test.cpp LINKS clgauge_store)
add_dependencies(install_test clgauge_installed)
target_compile_definitions(install_test PRIVATE CMAKE_COMMAND="${CMAKE_COMMAND}" BUILD_DIR="${PROJECT_BINARY_DIR}"
    COMPILER="${CMAKE_CXX_COMPILER}" GENERATOR="${CMAKE_GENERATOR}")
