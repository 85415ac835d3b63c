# clgauge_embed(<target> <file>...)
#
# Makes each file available to the target as a std::string_view: after #include "embedded/read_cl.h",
# clgauge::embedded::read_cl holds read.cl.
function(clgauge_embed target)
    set(root "${CMAKE_CURRENT_BINARY_DIR}/${target}_files")
    foreach(file IN LISTS ARGN)
        get_filename_component(name "${file}" NAME)
        string(MAKE_C_IDENTIFIER "${name}" symbol)
        set(header "${root}/embedded/${symbol}.h")
        add_custom_command(OUTPUT "${header}"
            COMMAND "${CMAKE_COMMAND}" "-DINPUT=${file}" "-DOUTPUT=${header}" "-DSYMBOL=${symbol}"
                    -P "${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake"
            DEPENDS "${file}" "${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake"
            COMMENT "Embedding ${name}" VERBATIM)
        target_sources(${target} PRIVATE "${header}")
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE "${root}")
endfunction()

# clgauge_embed_json(<target> <symbol> <folder>)
#
# For large files: after #include "embedded/<symbol>.h", clgauge::embedded::<symbol> lists the folder's
# JSON files, each with its name and its text in pieces.
function(clgauge_embed_json target symbol folder)
    set(root "${CMAKE_CURRENT_BINARY_DIR}/${target}_files")
    set(header "${root}/embedded/${symbol}.h")
    file(GLOB files CONFIGURE_DEPENDS "${folder}/*.json")
    add_custom_command(OUTPUT "${header}"
        COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DOUTPUT=${header}" "-DSYMBOL=${symbol}"
                -P "${PROJECT_SOURCE_DIR}/cmake/EmbedJson.cmake"
        DEPENDS ${files} "${PROJECT_SOURCE_DIR}/cmake/EmbedJson.cmake"
        COMMENT "Embedding ${symbol}" VERBATIM)
    target_sources(${target} PRIVATE "${header}")
    target_include_directories(${target} SYSTEM PRIVATE "${root}")
endfunction()
