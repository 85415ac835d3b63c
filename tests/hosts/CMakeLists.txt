add_executable(clgauge-replay replay.cpp)
target_link_libraries(clgauge-replay PRIVATE clgauge_supervisor clgauge_store)
set_target_properties(clgauge-replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

add_library(clgauge_host_support STATIC other_machine.cpp ssh_server.cpp)
target_link_libraries(clgauge_host_support PUBLIC clgauge_fault_checks clgauge_supervisor)
target_compile_definitions(clgauge_host_support PUBLIC CLGAUGE_REPLAY="$<TARGET_FILE:clgauge-replay>")
add_dependencies(clgauge_host_support clgauge-replay clgauge_fake_driver)

clgauge_tests_here(clgauge_host_support)
