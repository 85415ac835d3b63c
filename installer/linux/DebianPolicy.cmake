# Adds what Debian's policy asks of each package: a copyright file, a changelog and compressed man pages.
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../Licences.cmake")
list(APPEND compiled_in_debian libstdc++6)
set(ENV{LC_ALL} C)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
    string(TOUPPER "${component}" key)
    set(package "${CPACK_DEBIAN_${key}_PACKAGE_NAME}")
    set(root "${CPACK_TEMPORARY_DIRECTORY}/${component}/usr")
    set(documents "${root}/share/doc/${package}")

    configure_file("${CMAKE_CURRENT_LIST_DIR}/copyright" "${documents}/copyright" COPYONLY)
    file(REMOVE "${documents}/LICENSE")
    if(component STREQUAL "cli")
        copy_debian_licences("${documents}/licences" ${compiled_in_debian})
    endif()
    file(WRITE "${documents}/changelog" "clgauge (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Release ${CPACK_PACKAGE_VERSION}.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
    file(GLOB pages "${root}/${CPACK_CLGAUGE_MANDIR}/man1/*.1")
    execute_process(COMMAND gzip -9n "${documents}/changelog" ${pages} COMMAND_ERROR_IS_FATAL ANY)

    # Debian's zsh does not look in site-functions under /usr.
    if(EXISTS "${root}/share/zsh/site-functions")
        file(RENAME "${root}/share/zsh/site-functions" "${root}/share/zsh/vendor-completions")
    endif()
    execute_process(COMMAND chmod -R u=rwX,go=rX "${root}" COMMAND_ERROR_IS_FATAL ANY)
endforeach()
