find_package(Threads REQUIRED)
# Homebrew keeps these headers out of its prefix, because macOS has older ones.
list(TRANSFORM CMAKE_SYSTEM_PREFIX_PATH APPEND /opt/opencl-headers OUTPUT_VARIABLE kegs)
# Only the files are looked for, since some distributions ship them without their CMake package.
find_path(OPENCL_INCLUDE_DIR CL/cl_icd.h PATHS ${kegs} PATH_SUFFIXES include REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)
# Optional: engine/system/sensors/nvml_api.h says why. NVML itself is only ever loaded at run time.
find_path(NVML_INCLUDE_DIR nvml.h PATHS ENV CUDA_PATH ENV CONDA_PREFIX /usr/local/cuda
    PATH_SUFFIXES include targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include)
find_package(Qt6 6.4 QUIET OPTIONAL_COMPONENTS Core Widgets Test)

if(CLGAUGE_TESTS AND TARGET Qt6::Test)
    find_package(rapidcheck QUIET)
    # Linux distributions package it, and there a build never reaches for the network.
    if(NOT rapidcheck_FOUND AND NOT LINUX)
        include(FetchRapidCheck)
    endif()
endif()

# The CLI and the worker are copied to machines that have nothing else, so fmt and libuv go in
# statically. A shared fmt would also pull the system's libstdc++ into the worker.
# Debian has no static fmt. Without the macro, fmt 12.2's core.h does not declare fmt::format.
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_DEPRECATED_HEAVY_CORE)

find_path(LIBUV_INCLUDE_DIR uv.h REQUIRED)
find_library(LIBUV_LIBRARY NAMES uv_a libuv.a uv libuv NAMES_PER_DIR REQUIRED)
if(LIBUV_LIBRARY MATCHES "[.](so|dylib)$")
    message(WARNING "There is no static libuv, so the worker will run only on machines that have ${LIBUV_LIBRARY}.")
endif()
# A static libuv is seldom fit for a shared library.
find_library(LIBUV_SHARED_LIBRARY NAMES uv uv_a libuv REQUIRED)
add_library(clgauge_uv INTERFACE)
target_include_directories(clgauge_uv SYSTEM INTERFACE "${LIBUV_INCLUDE_DIR}")
target_link_libraries(clgauge_uv INTERFACE
    "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>,${LIBUV_SHARED_LIBRARY},${LIBUV_LIBRARY}>"
    Threads::Threads ${CMAKE_DL_LIBS})
if(WIN32)
    target_link_libraries(clgauge_uv INTERFACE psapi iphlpapi userenv ws2_32 dbghelp)
endif()

if(LINUX AND NOT CLGAUGE_SANITIZE)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -static-libstdc++ CLGAUGE_HAS_STATIC_RUNTIME)
    if(NOT CLGAUGE_HAS_STATIC_RUNTIME)
        unset(CLGAUGE_HAS_STATIC_RUNTIME CACHE)
        message(FATAL_ERROR "The worker needs the static C++ runtime. Fedora and RHEL call it libstdc++-static.")
    endif()
endif()

add_library(clgauge_opencl_headers INTERFACE)
target_include_directories(clgauge_opencl_headers SYSTEM INTERFACE "${OPENCL_INCLUDE_DIR}")
target_compile_definitions(clgauge_opencl_headers INTERFACE CL_TARGET_OPENCL_VERSION=300
    CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS)
