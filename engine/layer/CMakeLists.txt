# The library that is loaded into a recorded program. It takes only headers from the other layers.
clgauge_sources(sources layer USES recording FOLDERS host capture recorder .)
add_library(clgauge_layer MODULE ${sources})
target_include_directories(clgauge_layer PRIVATE "${PROJECT_SOURCE_DIR}/engine")
target_link_libraries(clgauge_layer PRIVATE clgauge_opencl_headers Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(clgauge_layer PROPERTIES OUTPUT_NAME clgauge-layer PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" CXX_VISIBILITY_PRESET hidden)

# The recorded program has no sanitizer's runtime.
if(CLGAUGE_SANITIZE OR CLGAUGE_FUZZ)
    target_compile_options(clgauge_layer PRIVATE -fno-sanitize=all)
    target_link_options(clgauge_layer PRIVATE -fno-sanitize=all)
endif()
# It may have any C++ runtime, or none. Callbacks and exit handlers outlive the loader, so it is never unloaded.
if(NOT WIN32 AND NOT APPLE)
    target_link_options(clgauge_layer PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections
        "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:--no-undefined LINKER:-z,nodelete)
endif()
add_dependencies(clgauge-worker clgauge_layer)
