add_library(clgauge_window_driver STATIC window_driver.cpp)
target_link_libraries(clgauge_window_driver PUBLIC clgauge_window clgauge_test_support)

clgauge_test(views_test SOURCES views_test.cpp LINKS clgauge_window_driver)
clgauge_test(window_test SOURCES window_test.cpp LINKS clgauge_window_driver)
add_dependencies(window_test clgauge-gui)
if(TARGET clgauge_fake_driver)
    add_dependencies(window_test clgauge_fake_driver)
endif()

add_executable(timeline-benchmark timeline_benchmark.cpp)
set_target_properties(timeline-benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_link_libraries(timeline-benchmark PRIVATE clgauge_window_driver clgauge_uv)
