#include "kernel/launch/launch_conditions.h"

#include "kernel/setup/macros.h"
#include "model/kernel_setup.h"
#include "text/figures.h"
#include "text/strings.h"

#include <algorithm>
#include <vector>

namespace clgauge {
namespace {

constexpr const char* cacheParameter = "cache";
constexpr const char* coldCache = "cold";

std::string writtenShare(double share) {
    if (share <= 0)
        return "none";
    if (share >= 1)
        return "100%";
    if (share < 0.001)
        return "under 0.1%";
    return share > 0.999 ? "over 99.9%" : formatPercent(share);
}

} // namespace

std::string definesOf(const Result& result) {
    return textOf(result.parameters, definesParameter);
}

std::size_t combinationOf(const KernelSetup& setup, const Result& result) {
    return combinationNamed(setup, definesOf(result));
}

std::string localSizeName(const Result& result) {
    return result.localSize.empty() ? "the driver's local size" : "local size " + toString(result.localSize);
}

std::string launchName(const Result& result) {
    return (definesOf(result).empty() ? "" : definesOf(result) + " and ") + localSizeName(result);
}

std::vector<std::size_t> globalSizeOf(const Result& result) {
    const std::string text = textOf(result.parameters, "global");
    std::vector<std::size_t> global;
    for (const std::string_view extent : split(text, 'x')) {
        if (const auto count = parseCount(extent))
            global.push_back(*count);
    }
    return global;
}

void noteColdStart(Result& result) {
    result.parameters[cacheParameter] = coldCache;
}

bool startedCold(const Result& result) {
    return textOf(result.parameters, cacheParameter) == coldCache;
}

std::string formatWritten(const Result& result) {
    std::vector<std::string> shares;
    const auto untouched = static_cast<std::size_t>(
        std::ranges::count_if(result.written, [](const auto& output) { return output.second <= 0; }));
    const bool many = untouched > 4 && untouched < result.written.size();
    for (const auto& [name, share] : result.written) {
        if (share > 0 || !many)
            shares.push_back(writtenShare(share) + " of " + name);
    }
    if (many)
        shares.push_back("none of " + formatCount(untouched, "other output"));
    return formatList(shares);
}

} // namespace clgauge
