add_executable(clgauge-replay replay.cpp)
target_link_libraries(clgauge-replay PRIVATE clgauge_supervisor)
set_target_properties(clgauge-replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

add_library(clgauge_linux_support STATIC fault_checks.cpp other_machine.cpp ssh_server.cpp)
target_link_libraries(clgauge_linux_support PUBLIC clgauge_test_support clgauge_supervisor)
target_compile_definitions(clgauge_linux_support PUBLIC CLGAUGE_REPLAY="$<TARGET_FILE:clgauge-replay>")
add_dependencies(clgauge_linux_support clgauge clgauge-worker clgauge-replay)

if(CLGAUGE_SANITIZE STREQUAL thread)
    target_sources(clgauge_test_support INTERFACE unshared_clone.c)
endif()
