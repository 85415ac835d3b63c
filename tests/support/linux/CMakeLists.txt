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

# One library stands in for those of every vendor and system. It has NVML's name, for the worker to find.
add_library(clgauge_sensor_libraries MODULE
    sensor_libraries/apple.cpp sensor_libraries/nvml.cpp sensor_libraries/windows.cpp)
set_target_properties(clgauge_sensor_libraries PROPERTIES OUTPUT_NAME nvidia-ml SUFFIX .so.1)
add_dependencies(clgauge_linux_support clgauge_sensor_libraries)
target_compile_definitions(clgauge_linux_support PUBLIC CLGAUGE_SENSOR_LIBRARIES="${CMAKE_CURRENT_BINARY_DIR}")
if(CLGAUGE_SANITIZE)
    target_compile_options(clgauge_sensor_libraries PRIVATE -fno-sanitize=all)
    target_link_options(clgauge_sensor_libraries PRIVATE -fno-sanitize=all)
endif()

add_executable(captured-program captured_program.cpp)
target_link_libraries(captured-program PRIVATE clgauge_opencl_headers ${CMAKE_DL_LIBS})
add_dependencies(clgauge_linux_support captured-program)
target_compile_definitions(clgauge_linux_support PUBLIC CLGAUGE_CAPTURED_PROGRAM="$<TARGET_FILE:captured-program>")
# The layer has no sanitizer's runtime, and this program frees nothing.
if(CLGAUGE_SANITIZE)
    target_compile_options(captured-program PRIVATE -fno-sanitize=all)
    target_link_options(captured-program PRIVATE -fno-sanitize=all)
endif()
