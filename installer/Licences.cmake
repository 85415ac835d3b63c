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

# copy_licences(<folder> <name> <pattern>...)
function(copy_licences folder name)
    file(GLOB files ${ARGN})
    if(NOT files)
        message(FATAL_ERROR "A package must carry the licence of ${name}, but nothing matches ${ARGN}.")
    endif()
    file(COPY ${files} DESTINATION "${folder}/${name}")
endfunction()
