file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(clgauge_test_support STATIC ${sources})
target_include_directories(clgauge_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(clgauge_test_support PUBLIC Qt6::Core Qt6::Test rapidcheck clgauge_model)
add_dependencies(clgauge_test_support clgauge-worker)
target_compile_definitions(clgauge_test_support PUBLIC
    CLGAUGE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" CLGAUGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(sandbox.cpp PROPERTIES COMPILE_DEFINITIONS CLGAUGE_TESTS_DIR="${PROJECT_BINARY_DIR}/tests")
