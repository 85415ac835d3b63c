# A program for the layer to record, in tests and in tests/scaling/recording_cost.py.
add_executable(clgauge-subject bare_layer.cpp main.cpp scenes.cpp)
target_link_libraries(clgauge-subject PRIVATE clgauge_opencl_headers Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(clgauge-subject PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_compile_definitions(clgauge_test_support PUBLIC CLGAUGE_SUBJECT="$<TARGET_FILE:clgauge-subject>"
    CLGAUGE_LAYER="$<TARGET_FILE:clgauge_layer>")
add_dependencies(clgauge_test_support clgauge-subject)
# As a user's program is.
if(CLGAUGE_SANITIZE)
    target_compile_options(clgauge-subject PRIVATE -fno-sanitize=all)
    target_link_options(clgauge-subject PRIVATE -fno-sanitize=all)
endif()
