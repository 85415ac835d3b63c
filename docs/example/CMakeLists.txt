cmake_minimum_required(VERSION 3.25)
project(measure LANGUAGES CXX)

find_package(clgauge REQUIRED)
add_executable(measure measure.cpp)
target_link_libraries(measure PRIVATE clgauge::engine)
target_compile_definitions(measure PRIVATE WORKER="$<TARGET_FILE:clgauge::worker>")
