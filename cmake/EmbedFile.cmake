# Characters, not a string literal: MSVC limits a literal to 16 KB.
file(READ "${INPUT}" bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${bytes}")
file(WRITE "${OUTPUT}" "#pragma once
#include <string_view>
namespace clgauge::embedded {
inline constexpr char ${SYMBOL}_bytes[] = {${characters}};
inline constexpr std::string_view ${SYMBOL}{${SYMBOL}_bytes, sizeof ${SYMBOL}_bytes};
}
")
