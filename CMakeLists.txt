cmake_minimum_required(VERSION 3.25)
project(clgauge VERSION 0.3.0 DESCRIPTION "Inspect and benchmark OpenCL devices" LANGUAGES C CXX)

option(CLGAUGE_GUI "Build the window where Qt 6 is found" ON)
option(CLGAUGE_TESTS "Build the tests where Qt Test and RapidCheck are found" ON)
option(CLGAUGE_FUZZ "Build the libFuzzer programs; needs Clang" OFF)
set(CLGAUGE_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

include(CMakeDependentOption)
# The Windows programs hold a C++ runtime each, which a DLL could not share with its caller.
cmake_dependent_option(CLGAUGE_LIBRARY "Build libclgauge" ON "UNIX;NOT CLGAUGE_SANITIZE" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(CompilerSettings)
include(Dependencies)
include(Layers)
include(Embed)

add_subdirectory(engine)
add_subdirectory(app/cli)
if(CLGAUGE_GUI AND TARGET Qt6::Widgets)
    add_subdirectory(app/gui)
else()
    message(STATUS "Building without the window")
    add_custom_target(clgauge-gui VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E echo "The window needs Qt 6.4 or later, with Widgets, and CLGAUGE_GUI on. Install Qt, or name its folder in CMAKE_PREFIX_PATH."
        COMMAND "${CMAKE_COMMAND}" -E false)
endif()
add_subdirectory(installer)
if(CLGAUGE_TESTS OR CLGAUGE_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
if(CLGAUGE_TESTS AND TARGET Qt6::Test AND TARGET rapidcheck)
    enable_testing()
    add_subdirectory(tests)
else()
    message(STATUS "Building without the tests")
endif()
