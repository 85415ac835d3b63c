#pragma once

#include "worker/benchmarks/matrix/matrix_table.h"
#include "worker/benchmarks/workloads/kernel_workload.h"

#include <memory>
#include <string_view>

// Kernels that do nothing but one matrix instruction. In each, Spread::items counts the teams of work-items
// that carry it out together.
namespace clgauge::benchmarks {

/// NVIDIA documents which work-item holds which entry, so each one's entries are checked.
std::unique_ptr<Workload> warpGroupProducts(Bench& bench, const MatrixInstruction& instruction,
                                            Spread spread);
std::unique_ptr<Workload> warpProducts(Bench& bench, const MatrixInstruction& instruction, Spread spread);
inline constexpr std::string_view ptxOperands = "-1, 0 and 1 at random";

/// For AMD's and Intel's built-in functions. The sum of all entries is checked.
std::unique_ptr<Workload> builtInProducts(Bench& bench, const MatrixInstruction& instruction, Spread spread);
inline constexpr std::string_view builtInOperands = "1, 2 and 3";

/// After more rounds the sums of the built-in functions would no longer be exact.
inline constexpr std::size_t mostMatrixRounds = 512;

} // namespace clgauge::benchmarks
