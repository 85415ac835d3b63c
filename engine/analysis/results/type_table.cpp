#include "analysis/results/type_table.h"

#include "analysis/results/results_table.h"
#include "model/matrix_parameters.h"
#include "rules/device_colours.h"
#include "rules/peak.h"
#include "rules/result_selection.h"
#include "text/figures.h"
#include "text/lists.h"
#include "wording/run_wording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace clgauge {
namespace {

struct ArithmeticType {
    const char* title;
    Peak scalar;
    Peak matrix;
    const char* explanation;
};

constexpr auto arithmeticTypes = std::to_array<ArithmeticType>({
    {"FP64", Peak::Fp64, Peak::MatrixFp64, "Double precision."},
    {"FP32", Peak::Fp32, Peak::None, "Single precision."},
    {"TF32", Peak::None, Peak::MatrixTf32, "The range of FP32 with the precision of FP16."},
    {"FP16", Peak::Fp16, Peak::MatrixFp16, "Half precision. The matrix units sum in single precision."},
    {"BF16", Peak::None, Peak::MatrixBf16, "The range of FP32 in 16 bits."},
    {"FP8", Peak::None, Peak::MatrixFp8, "Floats of 8 bits, four of them the exponent."},
    {"INT32", Peak::Int32, Peak::None, "32-bit integers."},
    {"INT8", Peak::Int8Dot, Peak::MatrixInt8, "Bytes. The scalar units take dot products of four."},
});

/// In the first queue mode that was measured.
const Result* headlineOfPeak(const Run& run, const Device& device, Peak peak) {
    return firstWhere(run.results, [&](const Result& result) {
        if (peak == Peak::None || !result.headline || result.device != device.id)
            return false;
        const Traits traits = traitsOf(run, result.benchmark);
        return traits.peak == peak && traits.group == BenchmarkGroup::Compute &&
               traits.role != Role::Sustained;
    });
}

const Result* sustainedBeside(const Run& run, const Result* burst) {
    return firstWhere(run.results, [&](const Result& result) {
        return burst && result.device == burst->device && result.benchmark == burst->benchmark &&
               result.queue == burst->queue && result.localSize == burst->localSize &&
               textOf(result.parameters, loadParameter) == sustainedLoad;
    });
}

/// A better instruction than the headline's, which came to nothing.
const Result* attemptBefore(const Run& run, const Result& burst) {
    return firstWhere(run.results, [&](const Result& result) {
        return result.device == burst.device && result.benchmark == burst.benchmark && !result.value &&
               result.parameters.contains(instructionParameter) &&
               textOf(result.parameters, instructionParameter) !=
                   textOf(burst.parameters, instructionParameter);
    });
}

FigureCell typeCell(const Run& run, const Result* result, std::size_t colour) {
    if (!result)
        return {.colour = colour, .figure = "–"};
    FigureCell cell = figureCell(run, *result, colour);
    cell.spread.clear();
    cell.bar = barOfCeiling(run, *result);
    if (!result->value) {
        cell.note.clear();
        return cell;
    }
    if (const auto share = shareOfPeak(run, *result))
        cell.spread = formatPercent(share->share);
    std::vector<std::string> notes;
    if (result->conditions.clock)
        notes.push_back(fmt::format("{:.0f} MHz", *result->conditions.clock));
    if (hasMark(*result, Mark::Emulated))
        notes.emplace_back("emulated");
    cell.note = fmt::to_string(fmt::join(notes, ", "));
    return cell;
}

} // namespace

TypeTable typeTable(const Run& run, const Device& device) {
    TypeTable table;
    std::vector<std::string> instructions;
    std::vector<std::string> operands;
    std::string attempts;
    for (const ArithmeticType& type : arithmeticTypes) {
        const Result* scalar = headlineOfPeak(run, device, type.scalar);
        const Result* burst = headlineOfPeak(run, device, type.matrix);
        const Result* first = scalar ? scalar : burst;
        if (!first)
            continue;
        FigureRow row{
            {first->benchmark, first->queue}, deviceTitle(run, device), type.title, type.explanation};
        for (const Result* result : {scalar, burst, sustainedBeside(run, burst)})
            row.cells.push_back(typeCell(run, result, deviceColour(run, device)));
        table.rows.push_back(std::move(row));
        table.triedMatrixUnits = table.triedMatrixUnits || burst != nullptr;
        if (burst && burst->value && burst->parameters.contains(instructionParameter)) {
            instructions.push_back(textOf(burst->parameters, instructionParameter));
            addOnce(operands, textOf(burst->parameters, operandsParameter));
            if (const Result* attempt = attemptBefore(run, *burst))
                attempts += fmt::format(" {} gave no figure: {}",
                                        textOf(attempt->parameters, instructionParameter), attempt->reason);
        }
    }
    table.caption = "Bars and percentages are the share of the theoretical peak.";
    if (!instructions.empty())
        table.caption += fmt::format(" The matrix units ran {}. The operands were {}.{}",
                                     formatList(instructions), formatList(operands), attempts);
    return table;
}

} // namespace clgauge
