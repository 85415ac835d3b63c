# CPack runs this between installing and packing. It turns the installed tree into a signed clgauge.app.
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../Licences.cmake")
set(root "${CPACK_TEMPORARY_DIRECTORY}")
set(app "${root}/clgauge.app")
set(contents "${app}/Contents")

function(run)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(output "${output}" PARENT_SCOPE)
endfunction()

# All three programs stay side by side, which is how the two others find the worker.
file(MAKE_DIRECTORY "${contents}")
file(RENAME "${root}/${CPACK_CLGAUGE_BINDIR}" "${contents}/MacOS")
file(RENAME "${root}/${CPACK_CLGAUGE_DOCDIR}" "${root}/share/manual")
file(REMOVE_RECURSE "${root}/share/doc" "${root}/include" "${root}/${CPACK_CLGAUGE_LIBDIR}")
file(RENAME "${root}/share" "${contents}/Resources")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/../../resources/icons/clgauge.icns" DESTINATION "${contents}/Resources")

if(NOT CPACK_CLGAUGE_OLDEST_MACOS)
    # Homebrew builds its libraries for the release of macOS that they are installed on.
    run(sw_vers -productVersion)
    string(REGEX REPLACE "[.].*" ".0" CPACK_CLGAUGE_OLDEST_MACOS "${output}")
endif()
configure_file("${CMAKE_CURRENT_LIST_DIR}/Info.plist.in" "${contents}/Info.plist" @ONLY)

run(brew --prefix)
set(homebrew "${output}")
find_program(macdeployqt macdeployqt HINTS "${CPACK_CLGAUGE_QT_PROGRAMS}" REQUIRED)
run("${macdeployqt}" "${app}" "-libpath=${homebrew}/lib")

run(brew deps --installed qtbase)
string(REPLACE "\n" ";" formulae "${output}")
foreach(formula IN LISTS formulae ITEMS qtbase fmt libuv nlohmann-json cli11 opencl-headers)
    set(keg "${homebrew}/opt/${formula}")
    copy_licences("${contents}/Resources/licences" "${formula}"
        "${keg}/LICEN[CS]E*" "${keg}/COPY*" "${keg}/NOTICE*" "${keg}/sbom.spdx.json")
endforeach()

# Apple silicon runs no unsigned code, so without an identity the signature is an ad hoc one.
set(sign codesign --force --sign -)
if(NOT "$ENV{CLGAUGE_SIGNING_IDENTITY}" STREQUAL "")
    set(sign codesign --force --timestamp --options runtime --sign "$ENV{CLGAUGE_SIGNING_IDENTITY}")
endif()
# From the inside out, because a signature covers those beneath it.
file(GLOB nested "${contents}/Frameworks/*" "${contents}/MacOS/*.dylib" "${contents}/PlugIns/*/*.dylib")
run(${sign} ${nested} "${contents}/MacOS/clgauge")
run(${sign} --entitlements "${CMAKE_CURRENT_LIST_DIR}/worker.entitlements" "${contents}/MacOS/clgauge-worker")
run(${sign} "${app}")
run(codesign --verify --deep --strict "${app}")
