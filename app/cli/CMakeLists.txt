file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h commands/* terminal/* views/*)
add_executable(clgauge ${sources})
target_include_directories(clgauge PRIVATE "${PROJECT_SOURCE_DIR}/app")
target_link_libraries(clgauge PRIVATE clgauge_report clgauge_supervisor CLI11::CLI11 Threads::Threads)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CLGAUGE_SANITIZE)
    # So that it can be copied to a server with an older C++ runtime.
    target_link_options(clgauge PRIVATE -static-libstdc++ -static-libgcc)
elseif(MINGW)
    target_link_options(clgauge PRIVATE -municode)
endif()
if(NOT MSVC)
    # CLI11 takes three times as long to compile with optimisation, and runs once.
    set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
