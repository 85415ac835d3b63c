if(NOT LINUX)
    return()
endif()

add_library(clgauge_fake_driver MODULE
    bad_memory.cpp commands.cpp dispatch.cpp faults.cpp listing.cpp objects.cpp queries.cpp script.cpp)
# Hidden symbols keep two copies of the driver in one process from sharing their state.
set_target_properties(clgauge_fake_driver PROPERTIES OUTPUT_NAME fake-driver CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(clgauge_fake_driver PRIVATE PROFILES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/profiles")
target_link_libraries(clgauge_fake_driver PRIVATE clgauge_opencl_headers ${CMAKE_DL_LIBS})
add_dependencies(clgauge_test_support clgauge_fake_driver)
if(CLGAUGE_SANITIZE)
    # As a real driver is, so that programs without the sanitizers' runtime can load it too.
    target_compile_options(clgauge_fake_driver PRIVATE -fno-sanitize=all)
    target_link_options(clgauge_fake_driver PRIVATE -fno-sanitize=all)
endif()
