# For systems that have no package of it, such as macOS and Windows.
include(FetchContent)
FetchContent_Declare(qcustomplot
    URL https://www.qcustomplot.com/release/2.1.1/QCustomPlot-source.tar.gz
    URL_HASH SHA256=5e2d22dec779db8f01f357cbdb25e54fbcf971adaee75eae8d7ad2444487182f
    SOURCE_SUBDIR none) # Debian's copy has a CMakeLists.txt, for a shared library.
FetchContent_MakeAvailable(qcustomplot)

add_library(clgauge_qcustomplot STATIC
    "${qcustomplot_SOURCE_DIR}/qcustomplot.cpp" "${qcustomplot_SOURCE_DIR}/qcustomplot.h")
set_target_properties(clgauge_qcustomplot PROPERTIES AUTOMOC ON COMPILE_WARNING_AS_ERROR OFF CXX_STANDARD 17)
target_include_directories(clgauge_qcustomplot SYSTEM PUBLIC "${qcustomplot_SOURCE_DIR}")
target_compile_options(clgauge_qcustomplot PRIVATE $<IF:$<BOOL:${MSVC}>,/w,-w> $<$<CONFIG:Release>:-O1>)
target_link_libraries(clgauge_qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS clgauge_qcustomplot)
