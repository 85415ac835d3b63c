# Makes the archive's window independent of the system's Qt. The bundled libraries are found through each file's
# own RUNPATH. LD_LIBRARY_PATH would be inherited by the workers, and force them on the drivers.
set(root "${CPACK_TEMPORARY_DIRECTORY}")
set(window "${root}/${CPACK_CLGAUGE_BINDIR}/clgauge-gui")
set(bundle "${root}/${CPACK_CLGAUGE_LIBDIR}/clgauge")
set(licences "${root}/${CPACK_CLGAUGE_DOCDIR}/licences")
# Whoever develops with the library builds it for their own system.
file(REMOVE_RECURSE "${root}/include" "${root}/${CPACK_CLGAUGE_LIBDIR}")
copy_debian_licences("${licences}" ${compiled_in_debian})
copy_common_licences("${licences}")
if(NOT EXISTS "${window}")
    return()
endif()
find_program(patchelf patchelf REQUIRED)

# Every desktop has these, and its fonts and display server expect its own versions.
set(from_the_system ld-linux.* libc libm libdl librt libpthread libgcc_s "libstdc\\+\\+" libz libX11 libX11-xcb libxcb
    libfontconfig libfreetype libharfbuzz libpng16 libglib-2.0 libgthread-2.0 libdbus-1)
list(TRANSFORM from_the_system REPLACE "(.+)" "^\\1\\\\.so")

set(plugins platforms/libqxcb.so platforms/libqoffscreen.so
    platforminputcontexts/libcomposeplatforminputcontextplugin.so platforminputcontexts/libibusplatforminputcontextplugin.so)
list(TRANSFORM plugins PREPEND "${CPACK_CLGAUGE_QT_PLUGINS}/" OUTPUT_VARIABLE originals)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${window}" MODULES ${originals}
    PRE_EXCLUDE_REGEXES ${from_the_system} RESOLVED_DEPENDENCIES_VAR libraries)

function(look_in_bundle file)
    cmake_path(GET file PARENT_PATH folder)
    file(RELATIVE_PATH way "${folder}" "${bundle}")
    execute_process(COMMAND "${patchelf}" --set-rpath "$ORIGIN/${way}" "${file}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(bundle original name)
    file(REAL_PATH "${original}" real)
    configure_file("${real}" "${bundle}/${name}" COPYONLY)
    look_in_bundle("${bundle}/${name}")
    # dpkg may know a file under /usr/lib by its older name under /lib.
    string(REGEX REPLACE "^/usr" "*" pattern "${real}")
    execute_process(COMMAND dpkg-query --search "${pattern}" OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" owner "${owner}")
    copy_debian_licences("${licences}" "${owner}")
endfunction()

foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    bundle("${library}" "${name}")
endforeach()
foreach(original plugin IN ZIP_LISTS originals plugins)
    bundle("${original}" "plugins/${plugin}")
endforeach()
look_in_bundle("${window}")
file(RELATIVE_PATH way "${root}/${CPACK_CLGAUGE_BINDIR}" "${bundle}")
file(WRITE "${root}/${CPACK_CLGAUGE_BINDIR}/qt.conf" "[Paths]\nPrefix = ${way}\nPlugins = plugins\n")
