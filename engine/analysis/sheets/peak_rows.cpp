#include "analysis/sheets/peak_rows.h"

#include "rules/peak.h"
#include "text/figures.h"

#include <fmt/ranges.h>

#include <array>

namespace clgauge {
namespace {

struct PeakWords {
    Peak kind;
    const char* title;
    const char* explanation;
};

constexpr auto peakWords = std::to_array<PeakWords>({
    {Peak::Fp32, "FP32 peak", "Every unit finishing single-precision multiply-adds in every clock."},
    {Peak::Fp64, "FP64 peak", "Every unit finishing double-precision multiply-adds in every clock."},
    {Peak::Fp16, "FP16 peak", "Packed half-precision multiply-adds, outside the matrix units."},
    {Peak::MatrixFp16, "FP16 matrix peak", "Dense products of halves, summed in single precision."},
    {Peak::MatrixBf16, "BF16 matrix peak", "Dense products of bfloat16, summed in single precision."},
    {Peak::MatrixTf32, "TF32 matrix peak", "Dense products of 19-bit floats, summed in single precision."},
    {Peak::MatrixInt8, "INT8 matrix peak", "Dense products of bytes, summed in 32-bit integers."},
    {Peak::MatrixFp8, "FP8 matrix peak", "Dense products of 8-bit floats, summed in single precision."},
    {Peak::MatrixFp64, "FP64 matrix peak", "Dense products of doubles, summed in double precision."},
    {Peak::Int32, "INT32 peak", "Every unit finishing 32-bit integer multiply-adds in every clock."},
    {Peak::Int8Dot, "INT8 dot product peak", "Dot products of four bytes, outside the matrix units."},
    {Peak::Memory, "Memory peak", "Of the memory's bus, with the maker's clock. No query tells it."},
});

std::string eachGroup(const Chip& chip, std::string_view separator, const auto& describe) {
    std::vector<std::string> parts;
    for (const UnitGroup& group : chip.groups)
        parts.push_back(describe(group));
    return fmt::to_string(fmt::join(parts, separator));
}

std::string countOfUnits(double count, std::string_view noun) {
    return fmt::format("{:g} {}{}", count, noun, count == 1 ? "" : "s");
}

SheetRow architectureRow(const Chip& chip) {
    // In the order of Maker.
    constexpr std::array sources{"by its compute capability",
                                 "by its code name",
                                 "by its IP version",
                                 "by its name",
                                 "by CPUID",
                                 "by CPUID",
                                 "by MIDR"};
    const std::string source = sources.at(static_cast<std::size_t>(chip.groups.front().architecture->maker));
    return {.title = "Architecture",
            .value = eachGroup(chip, " and ",
                               [](const UnitGroup& group) { return std::string(group.architecture->name); }),
            .explanation = "The design that clgauge's table of chips gives for what this one says it is.",
            .source = chip.virtualised ? source + " in a virtual machine" : source};
}

std::string unitsSource(const Chip& chip, const Device& device) {
    if (chip.rationed)
        return "as many as its threads can keep busy";
    if (!device.cores.empty())
        return chip.virtualised ? "as the hypervisor shows them" : "physical, as the system counts them";
    const UnitGroup& group = chip.groups.front();
    const auto reported =
        static_cast<double>(numberOf(device.properties, "CL_DEVICE_MAX_COMPUTE_UNITS").value_or(0));
    if (reported == group.units)
        return "the driver's compute units";
    return "the driver counts " + countOfUnits(reported, group.architecture->unit.bundle);
}

SheetRow unitsRow(const Chip& chip, const Device& device) {
    const auto describe = [&](const UnitGroup& group) {
        const UnitKind& unit = group.architecture->unit;
        if (chip.groups.size() > 1)
            return countOfUnits(group.units, fmt::format("{} {}", group.architecture->name, unit.noun));
        const std::string units = countOfUnits(group.units, unit.noun);
        const bool bundled = group.architecture->maker == Maker::IntelGpu && !unit.bundle.empty();
        return bundled ? units + " in " +
                             countOfUnits(group.units / static_cast<double>(unit.inBundle), unit.bundle)
                       : units;
    };
    return {.title = "Units",
            .value = eachGroup(chip, " and ", describe),
            .explanation = "As the maker's data sheet counts them, which is not always as the driver does.",
            .source = unitsSource(chip, device)};
}

SheetRow clockRow(const Chip& chip) {
    SheetRow row{
        .title = "Clock",
        .value = "unknown",
        .explanation =
            "The clock that the peaks assume. A chip can boost past it, or stay below it under load."};
    // In the order of ClockSource.
    constexpr std::array sources{"the driver's", "the highest that the system lists",
                                 "this model's highest, from a table", "so there is no peak of arithmetic"};
    row.source = sources.at(static_cast<std::size_t>(chip.clock));
    if (chip.clock != ClockSource::None)
        row.value = eachGroup(
            chip, " and ", [](const UnitGroup& group) { return fmt::format("{:.0f} MHz", group.megahertz); });
    return row;
}

std::string peakSource(const Chip& chip, Peak kind) {
    if (kind == Peak::Memory)
        return "this model's data sheet";
    return eachGroup(chip, " + ", [&](const UnitGroup& group) {
        return fmt::format("{:g} x {:g} a clock x {:.0f} MHz", group.units, rateOf(group, kind),
                           group.megahertz);
    });
}

} // namespace

std::optional<SheetGroup> peakRows(const Run& run, const Device& device) {
    const std::optional<Chip> chip = chipOf(run, device);
    if (!chip)
        return std::nullopt;
    SheetGroup group{peaksTitle, {architectureRow(*chip), unitsRow(*chip, device), clockRow(*chip)}};
    for (const PeakWords& words : peakWords) {
        if (const auto peak = peakOf(*chip, words.kind))
            group.rows.push_back({.title = words.title,
                                  .value = formatFigure(*peak, peakUnit(words.kind)),
                                  .explanation = words.explanation,
                                  .source = peakSource(*chip, words.kind)});
    }
    return group;
}

void flagPlaceholderClock(std::vector<SheetRow>& rows, const Run& run, const Device& device) {
    for (SheetRow& row : rows) {
        if (row.key == "CL_DEVICE_MAX_CLOCK_FREQUENCY" && hasPlaceholderClock(run, device))
            row.warning = "A placeholder: this driver gives the same clock for every chip.";
    }
}

} // namespace clgauge
