# Gathers the licences of what a package holds besides clgauge, from whoever supplied it. For CPack's scripts.

# Debian's packages of what is compiled into every program.
set(compiled_in_debian libfmt-dev libuv1-dev nlohmann-json3-dev libcli11-dev opencl-c-headers)

# copy_debian_licences(<folder> <package>...)
#
# Each package's copyright file, and a list of the exact sources, which `apt-get source` fetches.
function(copy_debian_licences folder)
    file(MAKE_DIRECTORY "${folder}")
    foreach(package IN LISTS ARGN)
        set(copyright "/usr/share/doc/${package}/copyright")
        if(NOT EXISTS "${copyright}")
            message(FATAL_ERROR "A package must carry the licence of ${package}, but there is no ${copyright}.")
        endif()
        execute_process(COMMAND dpkg-query --show [[--showformat=${source:Package}=${source:Version}\n]] "${package}"
            OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
        string(REGEX MATCH "^([^=]*)=[^\n]*" source "${source}")
        if(NOT EXISTS "${folder}/${CMAKE_MATCH_1}.txt")
            file(COPY_FILE "${copyright}" "${folder}/${CMAKE_MATCH_1}.txt")
            file(APPEND "${folder}/SOURCES.txt" "${source}\n")
        endif()
    endforeach()
endfunction()

# copy_common_licences(<folder>)
#
# Debian's copyright files only point to the longest texts, which other systems lack.
function(copy_common_licences folder)
    file(COPY /usr/share/common-licenses DESTINATION "${folder}" REGEX "/(GPL|LGPL|GFDL)$" EXCLUDE)
endfunction()

# copy_conda_licences(<folder> <environment> <pattern of a file in it>...)
#
# The licences of the packages that those files came in, and a list of their exact builds.
function(copy_conda_licences folder environment)
    foreach(file IN LISTS ARGN)
        file(GLOB records "${environment}/conda-meta/*.json")
        execute_process(COMMAND grep -lE "\"${file}\"" ${records}
            OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
        string(REGEX MATCH "^[^\n]+" owner "${owner}")
        file(READ "${owner}" record)
        string(JSON name GET "${record}" name)
        string(JSON licence GET "${record}" license)
        string(JSON unpacked GET "${record}" extracted_package_dir)
        cmake_path(GET owner STEM LAST_ONLY build)
        if(NOT EXISTS "${folder}/${name}")
            file(GLOB texts "${unpacked}/info/licenses/*" "${unpacked}/share/licenses/*")
            file(MAKE_DIRECTORY "${folder}/${name}")
            file(COPY ${texts} DESTINATION "${folder}/${name}")
            file(APPEND "${folder}/SOURCES.txt" "conda-forge: ${build} (${licence})\n")
        endif()
    endforeach()
endfunction()

# copy_licences(<folder> <name> <pattern>...)
function(copy_licences folder name)
    file(GLOB files ${ARGN})
    if(NOT files)
        message(FATAL_ERROR "A package must carry the licence of ${name}, but nothing matches ${ARGN}.")
    endif()
    file(COPY ${files} DESTINATION "${folder}/${name}")
endfunction()
