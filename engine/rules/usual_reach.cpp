#include "rules/usual_reach.h"

#include "text/lists.h"
#include "text/strings.h"

#include <array>

namespace clgauge {
namespace {

constexpr Reach measuredHere(double share) {
    return {share, ReachSource::Own};
}

constexpr Reach published(double share) {
    return {share, ReachSource::Published};
}

constexpr Reach estimated(double share) {
    return {share, ReachSource::Estimate};
}

// Each published share is the lowest among the results of krrishnarraj/clpeak (its results folder, with the
// history) and of ProjectPhysX/OpenCL-Benchmark, and the comment names the cards. The memory's estimates
// allow for ECC.
// clang-format off
constexpr auto usualReachRows = std::to_array<UsualReach>({
    {"Kepler",                     published(0.74),    published(0.63)}, // Tesla K40c; K80
    {"Maxwell",                    published(0.94),    published(0.78)}, // MX130; GTX 980
    {"Pascal",                     published(0.95),    published(0.74)}, // Quadro P620; GTX 1080
    {"Volta",                      published(0.86),    published(0.90)}, // Quadro GV100; V100
    {"Turing",                     published(0.99),    published(0.82)}, // T4
    {"Ampere|Ada Lovelace",        estimated(0.90),    estimated(0.82)}, // The A100 has 0.99 and 0.94.
    // From an H100 with HBM3. The other models have other memory, so that share gets the wider margin.
    {"Hopper",                     measuredHere(0.99), published(0.94), measuredHere(0.62)},
    {"Blackwell|Blackwell Ultra",  published(0.93),    estimated(0.82)}, // B200 and B300. The RTX 5060's memory has 0.94.

    {"GCN 1",                      published(0.83),    estimated(0.75)}, // Tahiti
    {"GCN 2|GCN 3 or 4",           published(0.93),    estimated(0.75)}, // Bonaire and Fiji
    {"GCN 5",                      estimated(0.93),    estimated(0.75)},
    {"GCN 5.1",                    published(0.96),    published(0.75)}, // MI50
    {"RDNA 1",                     published(0.94),    published(0.85)}, // RX 5500 XT
    {"RDNA 2",                     estimated(0.90),    estimated(0.80)},
    // Half is all that a kernel gets without dual issue. An RX 7700 XT has 0.57.
    {"RDNA 3|RDNA 3.5|RDNA 4",     estimated(0.50),    estimated(0.75)},
    {"CDNA 1",                     published(0.97),    published(0.80)}, // MI100
    {"CDNA 2",                     published(0.83),    published(0.79)}, // MI250X
    {"CDNA 3",                     published(0.80),    estimated(0.70)}, // MI300X
    {"CDNA 4",                     published(0.88),    estimated(0.70)}, // MI355X

    {"Gen9",                       published(0.94)},                     // 23 units at 950 MHz
    {"Gen11|Xe-LP|Xe-HPG|Xe-LPG|Xe3", estimated(0.90), estimated(0.70)},
    {"Xe-HPC|Xe2",                 published(0.99),    estimated(0.65)}, // Max 1100 and B580

    {"Apple GPU family 7",         published(0.98),    published(0.89)}, // M1 Pro; M1
    {"Apple GPU family 8|Apple GPU family 9", estimated(0.85), estimated(0.80)},
});
// clang-format on

} // namespace

double Reach::sound() const {
    return 0.9 * share;
}

double Reach::slow() const {
    // In the order of ReachSource.
    constexpr std::array margins{0.9, 0.8, 0.7};
    return margins.at(static_cast<std::size_t>(source)) * share;
}

std::span<const UsualReach> usualReaches() {
    return usualReachRows;
}

std::optional<Reach> usualReachOf(const Architecture& architecture, Peak kind) {
    const UsualReach* row = firstWhere(usualReachRows, [&](const UsualReach& one) {
        return contains(split(one.architectures, '|'), architecture.name);
    });
    if (!row)
        return std::nullopt;
    const Reach reach = kind == Peak::Fp32         ? row->fp32
                        : kind == Peak::Memory     ? row->memory
                        : kind == Peak::MatrixFp16 ? row->matrix
                                                   : Reach{};
    return reach.share > 0 ? std::optional(reach) : std::nullopt;
}

} // namespace clgauge
