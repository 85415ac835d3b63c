# CPack runs this on the finished disk image. docs/installing.md describes the variables.
cmake_policy(VERSION 3.25)
if("$ENV{CLGAUGE_SIGNING_IDENTITY}" STREQUAL "")
    message(STATUS "CLGAUGE_SIGNING_IDENTITY is not set, so the image is neither signed nor notarised")
    return()
endif()

if(DEFINED ENV{CLGAUGE_NOTARY_KEYCHAIN})
    set(keychain --keychain "$ENV{CLGAUGE_NOTARY_KEYCHAIN}")
endif()
foreach(image IN LISTS CPACK_PACKAGE_FILES)
    execute_process(COMMAND codesign --timestamp --sign "$ENV{CLGAUGE_SIGNING_IDENTITY}" "${image}"
        COMMAND_ERROR_IS_FATAL ANY)
    if(NOT "$ENV{CLGAUGE_NOTARY_PROFILE}" STREQUAL "")
        execute_process(COMMAND xcrun notarytool submit "${image}" --wait ${keychain}
            --keychain-profile "$ENV{CLGAUGE_NOTARY_PROFILE}" COMMAND_ERROR_IS_FATAL ANY)
        # This is also what fails after a refusal, which notarytool counts as a success.
        execute_process(COMMAND xcrun stapler staple "${image}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
endforeach()
