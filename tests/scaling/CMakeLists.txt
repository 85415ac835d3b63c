# A benchmark, not a test: scripts/benchmark runs it. It loads drivers as the worker does.
add_executable(clgauge-scaling scaling.cpp)
target_link_libraries(clgauge-scaling PRIVATE clgauge_inspect clgauge_benchmarks)
target_link_options(clgauge-scaling PRIVATE $<TARGET_PROPERTY:clgauge-worker,LINK_OPTIONS>)
set_target_properties(clgauge-scaling PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

# scripts/benchmark compiles this for the machine that it runs on. The target gives the linters its flags.
if(NOT MSVC)
    add_library(clgauge_native_fma OBJECT native_fma.cpp)
endif()
