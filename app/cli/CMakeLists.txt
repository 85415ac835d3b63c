# All but main(), so that the man pages and the shells' completion are made from the very same options.
clgauge_sources(sources cli USES report supervisor FOLDERS terminal session commands .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(clgauge_commands STATIC ${sources})
target_include_directories(clgauge_commands PUBLIC "${PROJECT_SOURCE_DIR}/app")
target_link_libraries(clgauge_commands PUBLIC clgauge_report clgauge_supervisor PRIVATE CLI11::CLI11 Threads::Threads)

add_executable(clgauge main.cpp)
target_link_libraries(clgauge PRIVATE clgauge_commands)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CLGAUGE_SANITIZE)
    # So that it can be copied to a server with an older C++ runtime.
    target_link_options(clgauge PRIVATE -static-libstdc++ -static-libgcc)
elseif(MINGW)
    target_link_options(clgauge PRIVATE -municode)
endif()
if(NOT MSVC)
    # CLI11 takes three times as long to compile with optimisation, and runs once.
    set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
