clgauge_layer(model model LINKS nlohmann_json::nlohmann_json clgauge_opencl_headers)
set_source_files_properties(model/version.cpp PROPERTIES COMPILE_DEFINITIONS CLGAUGE_VERSION="${PROJECT_VERSION}")

clgauge_layer(analysis analysis USES model)
clgauge_layer(kernel kernel USES analysis)
clgauge_layer(store store USES model LINKS clgauge_uv)
clgauge_embed_json(clgauge_store reference_files "${PROJECT_SOURCE_DIR}/resources/reference")
clgauge_layer(supervisor supervisor USES kernel store LINKS clgauge_uv $<$<PLATFORM_ID:Windows>:setupapi>)

add_subdirectory(report)
add_subdirectory(worker)
if(CLGAUGE_LIBRARY)
    add_subdirectory(library)
endif()
