find_package(rapidcheck REQUIRED)

if(NOT MSVC)
    # Optimising a test takes longer than running it.
    add_compile_options(-O0)
endif()

# clgauge_test(<name> SOURCES <file>... [LINKS <target>...])
function(clgauge_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
    add_executable(${name} ${arg_SOURCES})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    target_link_libraries(${name} PRIVATE clgauge_test_support ${arg_LINKS})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

# Makes a test of each *_test.cpp in the calling folder.
function(clgauge_tests_here)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    foreach(source IN LISTS sources)
        get_filename_component(name "${source}" NAME_WE)
        clgauge_test(${name} SOURCES "${source}" LINKS ${ARGN})
    endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(unit)
add_subdirectory(fake_driver)
add_subdirectory(integration)
if(TARGET clgauge-gui)
    add_subdirectory(gui)
endif()
