#pragma once

#include <cstddef>
#include <span>
#include <string_view>

// All that clgauge knows of particular chips. A list in a text is joined by '|'.
namespace clgauge {

/// Whose scheme of identification a row follows.
enum class Maker { Nvidia, AmdGpu, IntelGpu, Apple, IntelCpu, AmdCpu, Arm };

/// What the maker's data sheets count, and how they bundle it.
struct UnitKind {
    std::string_view noun;
    std::string_view bundle = {};
    std::size_t inBundle = 1;
};

/// Of dense products. All floats but FP64 are summed in single precision.
struct MatrixRates {
    double fp16 = 0;
    double bf16 = 0;
    double tf32 = 0;
    double int8 = 0;
    double fp8 = 0;
    double fp64 = 0;
};

/// Operations of one unit in one clock, as the benchmarks count them. Zero where it is absent or not known.
struct UnitRates {
    double fp32 = 0;
    double fp64 = 0;
    double fp16 = 0;
    double int32 = 0;
    double int8Dot = 0;
    MatrixRates matrix = {};
};

struct Architecture {
    Maker maker;
    std::string_view keys; ///< What the chips identify themselves as.
    std::string_view name;
    UnitKind unit;
    UnitRates rates;
    /// Where models differ: the row is for those whose name has one of these phrases. A '*' ends a prefix.
    std::string_view models = {};
    double megahertz = 0; ///< Where no query tells the clock.
};

/// No query tells the memory's clock, so the bandwidth goes by the model.
struct CardModel {
    std::string_view names;
    std::size_t units;    ///< Tells a laptop's chip or a partition from the whole card. 0 for any number.
    double bandwidth;     ///< GB/s.
    double gibibytes = 0; ///< Where versions of one name differ in both size and speed.
};

/// The first row that fits counts.
std::span<const Architecture> architectures();
std::span<const CardModel> cardModels(Maker maker);

} // namespace clgauge
