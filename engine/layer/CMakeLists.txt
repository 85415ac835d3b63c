# The library that is loaded into a recorded program. It takes only headers from the other layers.
clgauge_sources(sources layer USES recording FOLDERS host capture recorder .)
add_library(clgauge_layer SHARED ${sources})
target_include_directories(clgauge_layer PRIVATE "${PROJECT_SOURCE_DIR}/engine")
target_link_libraries(clgauge_layer PRIVATE clgauge_opencl_headers nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(clgauge_layer PROPERTIES OUTPUT_NAME clgauge-layer PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" CXX_VISIBILITY_PRESET hidden)

# The recorded program has no sanitizer's runtime.
if(CLGAUGE_SANITIZE OR CLGAUGE_FUZZ)
    target_compile_options(clgauge_layer PRIVATE -fno-sanitize=all)
    target_link_options(clgauge_layer PRIVATE -fno-sanitize=all)
endif()
if(APPLE)
    # A cross-compiler has no frameworks.
    if(CMAKE_CROSSCOMPILING)
        target_link_options(clgauge_layer PRIVATE LINKER:-undefined,dynamic_lookup)
    else()
        target_link_libraries(clgauge_layer PRIVATE "-framework OpenCL")
    endif()
elseif(NOT WIN32)
    set_target_properties(clgauge_layer PROPERTIES NO_SONAME ON)
    # The recorded program may have any C++ runtime, or none.
    target_link_options(clgauge_layer PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections
        "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:--no-undefined)
endif()
add_dependencies(clgauge-worker clgauge_layer)

# engine/supervisor/recording/layer_variables.cpp looks in both places.
if(WIN32)
    install(TARGETS clgauge_layer RUNTIME COMPONENT cli)
elseif(APPLE)
    install(TARGETS clgauge_layer LIBRARY DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT cli)
else()
    cmake_path(SET folder NORMALIZE "${CMAKE_INSTALL_BINDIR}/../lib/clgauge")
    install(TARGETS clgauge_layer LIBRARY DESTINATION "${folder}" COMPONENT cli)
endif()
