# clgauge_layer(<name> <folder> [USES <layer>...] [LINKS <target>...])
#
# Makes the static library clgauge_<name> from the sources in engine/<folder>. All layers share one
# include root, so the compiler would accept any header; an include that goes against the arrows of
# docs/architecture.md stops the configuration here instead.
function(clgauge_layer name folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "USES;LINKS")
    set(root "${PROJECT_SOURCE_DIR}/engine")
    file(GLOB sources CONFIGURE_DEPENDS "${root}/${folder}/*.cpp" "${root}/${folder}/*.h")
    add_library(clgauge_${name} STATIC ${sources})
    set_target_properties(clgauge_${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(clgauge_${name} PUBLIC "${root}")
    target_link_libraries(clgauge_${name} PUBLIC clgauge_fmt PRIVATE ${arg_LINKS})

    set(reachable "${folder}")
    foreach(layer IN LISTS arg_USES)
        target_link_libraries(clgauge_${name} PUBLIC clgauge_${layer})
        get_target_property(folders clgauge_${layer} CLGAUGE_REACHABLE)
        list(APPEND reachable ${folders})
    endforeach()
    set_target_properties(clgauge_${name} PROPERTIES CLGAUGE_REACHABLE "${reachable}")

    foreach(source IN LISTS sources)
        file(STRINGS "${source}" includes REGEX "^#include \".*/")
        foreach(include IN LISTS includes)
            string(REGEX REPLACE "^#include \"(.*)/[^/]*$" "\\1" used "${include}")
            if(NOT used IN_LIST reachable AND NOT used STREQUAL "embedded")
                message(FATAL_ERROR "${source}: the layer ${name} may not include from ${used}")
            endif()
        endforeach()
    endforeach()
endfunction()
