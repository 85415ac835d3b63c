add_library(clgauge_engine SHARED engine.cpp)
add_library(clgauge::engine ALIAS clgauge_engine)
target_include_directories(clgauge_engine PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(clgauge_engine PUBLIC cxx_std_20)
target_link_libraries(clgauge_engine PRIVATE clgauge_report clgauge_supervisor)
set_target_properties(clgauge_engine PROPERTIES
    OUTPUT_NAME clgauge EXPORT_NAME engine VERSION ${PROJECT_VERSION} SOVERSION 0)

# Only clgauge::api is exported, so the caller is free to use another fmt.
if(APPLE)
    target_link_options(clgauge_engine PRIVATE
        "LINKER:-exported_symbol,__Z*7clgauge3api*")
else()
    target_link_options(clgauge_engine PRIVATE
        "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:--no-undefined)
endif()
