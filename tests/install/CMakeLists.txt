clgauge_test(install_test SOURCES install_test.cpp LINKS clgauge_store)
target_compile_definitions(install_test PRIVATE COMPILER="${CMAKE_CXX_COMPILER}" GENERATOR="${CMAKE_GENERATOR}")

clgauge_test(bundle_test SOURCES bundle_test.cpp)
target_compile_definitions(bundle_test PRIVATE
    BINDIR="${CMAKE_INSTALL_BINDIR}" LIBDIR="${CMAKE_INSTALL_LIBDIR}" DOCDIR="${CMAKE_INSTALL_DOCDIR}")

foreach(test install_test bundle_test)
    add_dependencies(${test} clgauge_installed)
    target_compile_definitions(${test} PRIVATE CMAKE_COMMAND="${CMAKE_COMMAND}" BUILD_DIR="${PROJECT_BINARY_DIR}")
endforeach()
