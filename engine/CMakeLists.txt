clgauge_layer(text)
clgauge_layer(model USES text FOLDERS spec . json protocol LINKS nlohmann_json::nlohmann_json clgauge_opencl_headers)
set_source_files_properties(model/version.cpp PROPERTIES COMPILE_DEFINITIONS CLGAUGE_VERSION="${PROJECT_VERSION}")

clgauge_layer(system USES model FOLDERS . files processes machine sensors drivers
    LINKS clgauge_uv $<$<PLATFORM_ID:Windows>:setupapi>)
if(NVML_INCLUDE_DIR)
    target_include_directories(clgauge_system SYSTEM PRIVATE "${NVML_INCLUDE_DIR}")
endif()
clgauge_layer(rules USES model)
clgauge_layer(wording USES rules)
clgauge_layer(kernel USES wording system FOLDERS expressions setup code files arguments data building launch outputs search
    LINKS nlohmann_json::nlohmann_json)
target_link_libraries(clgauge_kernel PUBLIC clgauge_opencl_headers)
clgauge_layer(recording USES kernel FOLDERS log capture . LINKS nlohmann_json::nlohmann_json)
clgauge_layer(command_lines USES kernel)
clgauge_layer(analysis USES command_lines recording FOLDERS results plot timeline charts tuning verdicts sheets compare fleet health
    recording)
clgauge_layer(store USES system LINKS clgauge_uv)
clgauge_embed_json(clgauge_store reference_files "${PROJECT_SOURCE_DIR}/resources/reference")
clgauge_layer(report USES analysis store FOLDERS sharing document sections svg formats .
    LINKS nlohmann_json::nlohmann_json)
clgauge_embed(clgauge_report "${PROJECT_SOURCE_DIR}/resources/report.css")
clgauge_layer(supervisor USES analysis store FOLDERS hosts links workers discovery kernels jobs fleet . recording
    LINKS clgauge_uv)

add_subdirectory(worker)
add_subdirectory(layer)
if(CLGAUGE_LIBRARY)
    add_subdirectory(library)
endif()
