# Writes the JSON files of FOLDER into the header OUTPUT, as the table SYMBOL.
#
# Megabytes compile in a moment as string literals, and take minutes as lists of characters. MSVC limits a
# literal to 16 KB, so each file comes in pieces. They end at commas, which never splits a character.
file(GLOB inputs "${FOLDER}/*.json")
list(REVERSE inputs)
list(LENGTH inputs count)
file(WRITE "${OUTPUT}.part" "#pragma once
#include <array>
#include <span>
#include <string_view>
namespace clgauge::embedded {
struct JsonFile { std::string_view name; std::span<const std::string_view> pieces; };
")
set(table "")
foreach(input IN LISTS inputs)
    get_filename_component(name "${input}" NAME_WE)
    string(MAKE_C_IDENTIFIER "${SYMBOL}_${name}" pieces)
    string(APPEND table "JsonFile{\"${name}\", ${pieces}}, ")
    file(APPEND "${OUTPUT}.part" "inline constexpr std::string_view ${pieces}[] = {\n")
    file(READ "${input}" rest)
    while(NOT rest STREQUAL "")
        string(SUBSTRING "${rest}" 0 16000 piece)
        string(LENGTH "${piece}" end)
        if(end EQUAL 16000)
            string(FIND "${piece}" "," end REVERSE)
            string(SUBSTRING "${piece}" 0 ${end} piece)
        endif()
        string(SUBSTRING "${rest}" ${end} -1 rest)
        # JSON has line breaks only between its values.
        string(REGEX REPLACE "[\r\n]+ *" "" piece "${piece}")
        string(LENGTH "${piece}" size)
        file(APPEND "${OUTPUT}.part" "{R\"json(${piece})json\", ${size}},\n")
    endwhile()
    file(APPEND "${OUTPUT}.part" "};\n")
endforeach()
file(APPEND "${OUTPUT}.part" "inline constexpr std::array<JsonFile, ${count}> ${SYMBOL}{${table}};\n}\n")
file(RENAME "${OUTPUT}.part" "${OUTPUT}")
