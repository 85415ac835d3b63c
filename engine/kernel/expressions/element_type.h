#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace clgauge {

/// One of OpenCL C's built-in scalar or vector types, in little-endian memory.
struct ElementType {
    enum class Kind { Signed, Unsigned, Real };

    Kind kind = Kind::Real;
    std::size_t laneBytes = 4;
    std::size_t lanes = 1;

    /// A vector of three takes the room of four.
    std::size_t storedLanes() const { return lanes == 3 ? 4 : lanes; }
    std::size_t bytes() const { return laneBytes * storedLanes(); }

    bool operator==(const ElementType&) const = default;
};

inline constexpr ElementType byteType{ElementType::Kind::Unsigned, 1, 1};

/// Takes "float", "uchar4" or "unsigned int".
std::optional<ElementType> parseElementType(std::string_view text);

/// Empty for a combination that OpenCL C does not have.
std::string toString(const ElementType& type);

/// Whether a lane can hold the number, exactly if it is one of integers.
bool fits(const ElementType& type, double number);

/// Integers wrap around.
void storeLane(const ElementType& type, double number, std::uint8_t* lane);
double loadLane(const ElementType& type, const std::uint8_t* lane);

/// With every digit, also of 64-bit integers.
std::string formatLane(const ElementType& type, const std::uint8_t* lane);

} // namespace clgauge
