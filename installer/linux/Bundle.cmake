# CPack runs this between installing and packing an archive or an rpm. It adds Qt, whose libraries are found through
# each file's own RUNPATH. LD_LIBRARY_PATH would be inherited by the workers, and force them on the drivers.
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../Licences.cmake")
find_program(patchelf patchelf REQUIRED)
set(libraries "${CPACK_CLGAUGE_LIBRARIES}")
set(cli "${CPACK_TEMPORARY_DIRECTORY}")
set(gui "${cli}")
if(CPACK_GENERATOR STREQUAL "RPM")
    string(APPEND cli /cli/usr)
    string(APPEND gui /gui/usr)
endif()

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# bundle(<file of the environment> <copy> <licences>)
function(bundle original copy licences)
    file(REAL_PATH "${original}" real)
    configure_file("${real}" "${copy}" COPYONLY)
    file(REAL_PATH "${libraries}" environment)
    file(RELATIVE_PATH name "${environment}" "${real}")
    string(REPLACE "+" "[+]" name "${name}")
    copy_conda_licences("${licences}" "${libraries}" "${name}")
endfunction()

set(licences "${cli}/${CPACK_CLGAUGE_DOCDIR}/licences")
copy_conda_licences("${licences}" "${libraries}" lib/libuv.a)
copy_conda_licences("${licences}" "${CPACK_CLGAUGE_TOOLS}"
    include/fmt/format.h include/nlohmann/json.hpp include/CLI/CLI.hpp include/CL/cl.h ".*/libstdc[+][+].a")
file(GLOB_RECURSE own "${cli}/bin/clgauge" "${cli}/bin/clgauge-worker" "${cli}/lib/clgauge/*")
run("${patchelf}" --remove-rpath ${own})

set(window "${gui}/bin/clgauge-gui")
if(EXISTS "${window}")
    # Qt finds its plugins by its own place.
    set(bundle "${gui}/lib/clgauge/lib")
    set(licences "${gui}/${CPACK_CLGAUGE_DOCDIR}/window-licences")
    file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/system-libraries" from_the_system REGEX "^[^#]")
    list(TRANSFORM from_the_system REPLACE "^[a-z]+ (.+)" "^\\1[.]so")
    set(plugins platforms/libqxcb.so platforms/libqoffscreen.so
        platforminputcontexts/libcomposeplatforminputcontextplugin.so
        platforminputcontexts/libibusplatforminputcontextplugin.so)
    list(TRANSFORM plugins PREPEND "${CPACK_CLGAUGE_QT_PLUGINS}/" OUTPUT_VARIABLE originals)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${window}" MODULES ${originals}
        PRE_EXCLUDE_REGEXES ${from_the_system} RESOLVED_DEPENDENCIES_VAR needed CONFLICTING_DEPENDENCIES_PREFIX twice)
    list(TRANSFORM needed REPLACE ".*/" "")
    list(TRANSFORM plugins PREPEND qt6/plugins/)
    foreach(name IN LISTS needed twice_FILENAMES plugins)
        bundle("${libraries}/lib/${name}" "${bundle}/${name}" "${licences}")
        list(APPEND users "${bundle}/${name}")
    endforeach()
    foreach(file IN LISTS users window)
        cmake_path(GET file PARENT_PATH folder)
        file(RELATIVE_PATH way "${folder}" "${bundle}")
        run("${patchelf}" --set-rpath "$ORIGIN/${way}" "${file}")
    endforeach()
endif()

run("${CMAKE_CURRENT_LIST_DIR}/check-portable" "${CPACK_TEMPORARY_DIRECTORY}")
