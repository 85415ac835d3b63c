#pragma once

#include "model/benchmark.h"
#include "worker/measure/bench/device_facts.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The types that matrix units multiply, and the instructions through which OpenCL C reaches them.
namespace clgauge::benchmarks {

struct MatrixType {
    Peak peak;
    std::string_view id; ///< The end of its benchmark's.
    std::string_view title;
    std::string_view description; ///< Of the factors and their sums.
    std::size_t bytes;            ///< Of an entry of a factor.
    unsigned exponentBits;        ///< Zero for integers.
    std::string_view sum;         ///< The type of an entry of the product, in OpenCL C,
    char sumConstraint;           ///< and in inline PTX.
    int revision = 1;
};

enum class MatrixFamily {
    WarpGroup, ///< NVIDIA's wgmma.
    Warp,      ///< NVIDIA's mma.sync.
    Mfma,      ///< AMD's, on CDNA.
    Wmma,      ///< AMD's, on RDNA.
    Dpas       ///< Intel's.
};

enum class MatrixQuirk {
    None,
    Emulated,    ///< The compiler converts the factors, and uses the units of another type.
    GreaterBias, ///< The type's exponent has a bias of one more than usual.
    NeedsTf32Extension
};

/// Adds the product of a rows x depth and a depth x columns matrix to a third.
struct MatrixInstruction {
    Peak type;
    unsigned chips; ///< A set of generations.
    MatrixFamily family;
    std::size_t lanes; ///< The work-items that carry it out together.
    std::size_t rows, columns, depth;
    /// In PTX its types. Otherwise the built-in function, without what all of its family start with.
    std::string_view stem;
    /// In PTX its last operands, if any. Otherwise all arguments, with a, b and c for the matrices.
    std::string_view arguments = {};
    std::string_view left = {}; ///< The types of a built-in function's a and b.
    std::string_view right = {};
    MatrixQuirk quirk = MatrixQuirk::None;
};

std::span<const MatrixType> matrixTypes();
const MatrixType& typeOf(const MatrixInstruction& instruction);

/// The fastest first.
std::vector<const MatrixInstruction*> matrixInstructionsOf(const DeviceFacts& device, Peak type);

/// As the vendor's manual has it: "wgmma.m64n256k16.f32.f16.f16".
std::string instructionName(const MatrixInstruction& instruction);

/// Whole numbers from -3 to 3 in the type of the instruction's factors, one after another.
std::vector<std::uint32_t> packedEntries(const MatrixInstruction& instruction, std::span<const int> entries);

} // namespace clgauge::benchmarks
