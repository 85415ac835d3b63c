if(NOT MSVC)
    # Optimising a test takes longer than running it.
    add_compile_options(-O0)
endif()

function(clgauge_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
    add_executable(${name} ${arg_SOURCES})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    target_link_libraries(${name} PRIVATE clgauge_test_support ${arg_LINKS})
    # A static Qt holds only the platforms that were linked in.
    if(NOT QT6_IS_SHARED_LIBS_BUILD AND clgauge_window_driver IN_LIST arg_LINKS)
        qt_import_plugins(${name} INCLUDE Qt6::QOffscreenIntegrationPlugin)
    endif()
endfunction()

function(clgauge_register_test name)
    add_test(NAME ${name} COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR}
        "${PROJECT_BINARY_DIR}/tests/bin/${name}${CMAKE_EXECUTABLE_SUFFIX}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=840000)
endfunction()

# clgauge_test(<name> SOURCES <file>... [LINKS <target>...]): a test with a program of its own.
function(clgauge_test name)
    clgauge_test_program(${ARGV})
    clgauge_register_test(${name})
endfunction()

# clgauge_tests(<program> FOLDERS <folder>... LINKS <target>...)
#
# Makes a test of each NAME_test.cpp in and below the folders. They share one program, since reading Qt's headers
# takes longer than compiling a test. Each has its main() in the namespace NAME_test, and a link of that name runs it.
function(clgauge_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINKS")
    list(TRANSFORM arg_FOLDERS APPEND /*_test.cpp)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${arg_FOLDERS})
    foreach(source IN LISTS found)
        get_filename_component(name "${source}" NAME_WE)
        # Only on Linux can a test choose its drivers.
        file(STRINGS "${source}" drivers REGEX "addDriver|addFakeDriver|support/linux/")
        if(LINUX OR NOT drivers)
            list(APPEND sources "${source}")
            list(APPEND links COMMAND "${CMAKE_COMMAND}" -E create_hardlink $<TARGET_FILE:${program}>
                $<TARGET_FILE_DIR:${program}>/${name}${CMAKE_EXECUTABLE_SUFFIX})
            string(APPEND declarations "namespace ${name} { int main(int argc, char** argv); }\n")
            string(APPEND calls "    if (name == \"${name}\") return ${name}::main(argc, argv);\n")
            clgauge_register_test(${name})
        endif()
    endforeach()
    configure_file("${PROJECT_SOURCE_DIR}/tests/support/main.cpp.in" ${program}_main.cpp @ONLY)
    clgauge_test_program(${program} SOURCES ${sources} "${CMAKE_CURRENT_BINARY_DIR}/${program}_main.cpp"
        LINKS ${arg_LINKS} $<TARGET_NAME_IF_EXISTS:clgauge_linux_support>)
    add_custom_command(TARGET ${program} POST_BUILD ${links} VERBATIM)
endfunction()

add_subdirectory(support)
add_subdirectory(fake_driver)
add_subdirectory(subject)
add_subdirectory(scaling)
if(LINUX)
    add_subdirectory(support/linux)
    add_subdirectory(vendor_kernels)
endif()
set(engine clgauge_report clgauge_supervisor)
clgauge_tests(analysis_tests FOLDERS text model rules analysis LINKS ${engine})
clgauge_tests(kernel_tests FOLDERS kernel LINKS ${engine})
clgauge_tests(file_tests FOLDERS store report LINKS ${engine})
clgauge_tests(supervisor_tests FOLDERS supervisor cli LINKS ${engine})
clgauge_tests(worker_tests FOLDERS worker LINKS ${engine} clgauge_inspect)
if(LINUX AND CLGAUGE_LIBRARY)
    add_subdirectory(install)
endif()
if(TARGET clgauge_window)
    add_subdirectory(gui)
endif()
