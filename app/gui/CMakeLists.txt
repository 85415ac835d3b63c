# All but main(), so that the tests drive the very same window.
clgauge_sources(sources gui USES report supervisor FOLDERS
    style widgets help figures plots pdf jobs history workspace sidebar inspect machines results run compare kernel recording
    shell .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(clgauge_window STATIC ${sources})
set_target_properties(clgauge_window PROPERTIES AUTOMOC ON)
target_include_directories(clgauge_window PUBLIC "${PROJECT_SOURCE_DIR}/app")
target_link_libraries(clgauge_window PUBLIC Qt6::Widgets clgauge_report clgauge_store clgauge_supervisor)
clgauge_embed(clgauge_window "${PROJECT_SOURCE_DIR}/resources/icons/clgauge.png")
file(GLOB manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/images/*.png")
qt_add_resources(clgauge_window manual PREFIX /manual BASE "${PROJECT_SOURCE_DIR}"
    FILES ${manual} "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md")
if(NOT MSVC)
    # This code hands its work to Qt, and -O2 would only take longer to build.
    target_compile_options(clgauge_window PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

add_executable(clgauge-gui WIN32 main.cpp)
target_link_libraries(clgauge-gui PRIVATE clgauge_window)
add_dependencies(clgauge-gui clgauge-worker)
