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
    message(FATAL_ERROR "Make the image with scripts/package, which builds for the oldest macOS that Qt runs on.")
endif()
configure_file("${CMAKE_CURRENT_LIST_DIR}/Info.plist.in" "${contents}/Info.plist" @ONLY)

run("${CPACK_CLGAUGE_QT}/bin/macdeployqt" "${app}")
# macdeployqt only logs a library that it cannot find.
run("${CMAKE_CURRENT_LIST_DIR}/check-bundle" "${app}")

set(licences "${contents}/Resources/licences")
# clgauge takes Qt under its own licence. The bill of materials has the notices of what Qt bundles.
copy_licences("${licences}" qtbase "${CPACK_CLGAUGE_QT}/sbom/qtbase*")
copy_licences("${licences}" libuv "${CPACK_CLGAUGE_LIBUV_SOURCE}/LICENSE*")
run(brew --prefix)
foreach(formula fmt nlohmann-json cli11 opencl-headers)
    copy_licences("${licences}" "${formula}" "${output}/opt/${formula}/LICEN[CS]E*" "${output}/opt/${formula}/sbom.spdx.json")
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
