#include "model/local_size.h"

#include "text/input_error.h"
#include "text/strings.h"
#include "text/unknown_word.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <numeric>

namespace clgauge {
namespace {

// Far beyond any device, and small enough that the product of three extents fits 64 bits.
constexpr std::size_t largestExtent = std::size_t{1} << 20;

} // namespace

std::size_t itemsIn(const LocalSize& size) {
    return std::accumulate(size.begin(), size.end(), std::size_t{1}, std::multiplies<>());
}

std::string toString(const LocalSize& size) {
    return size.empty() ? "driver" : fmt::format("{}", fmt::join(size, "x"));
}

std::string toString(const LocalSizeRequest& request) {
    if (!isKnown(request.choice))
        return std::string(unknownWord(static_cast<int>(request.choice)));
    if (request.choice == LocalSizeChoice::Auto)
        return "auto";
    return request.choice == LocalSizeChoice::Sweep ? "sweep" : toString(request.size);
}

LocalSizeRequest parseLocalSizeRequest(std::string_view text) {
    const std::string name = lowerCase(trimmed(text));
    if (name == "auto")
        return {LocalSizeChoice::Auto};
    if (name == "driver")
        return {LocalSizeChoice::Driver};
    if (name == "sweep")
        return {LocalSizeChoice::Sweep};

    LocalSize size;
    for (const std::string_view part : split(name, 'x')) {
        const auto extent = parseCount(trimmed(part));
        if (!extent || *extent == 0 || *extent > largestExtent || size.size() == 3)
            throw InputError(
                fmt::format("Unknown local size \"{}\". Use auto, driver, sweep, or one to three "
                            "whole numbers from 1 to {}, such as 64 or 16x16.",
                            text, largestExtent));
        size.push_back(*extent);
    }
    return {LocalSizeChoice::Fixed, size};
}

} // namespace clgauge
