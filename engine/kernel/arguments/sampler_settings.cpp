#include "kernel/arguments/sampler_settings.h"

#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

namespace clgauge {
namespace {

// Each list runs on from its first constant without a gap.
constexpr auto filterWords = std::to_array<std::string_view>({"nearest", "linear"});
constexpr auto addressingWords =
    std::to_array<std::string_view>({"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"});
constexpr auto coordinateWords = std::to_array<std::string_view>({"unnormalized", "normalized"});
static_assert(CL_ADDRESS_NONE + addressingWords.size() - 1 == CL_ADDRESS_MIRRORED_REPEAT);

std::string plainSamplerWord(std::string_view typed) {
    std::string word = lowerCase(trimmed(typed));
    for (const std::string_view prefix : {"clk_", "cl_", "filter_", "address_"})
        word.erase(0, word.starts_with(prefix) ? prefix.size() : 0);
    return word == "normalized_coords_true" || word == "normalised"      ? "normalized"
           : word == "normalized_coords_false" || word == "unnormalised" ? "unnormalized"
                                                                         : word;
}

} // namespace

SamplerSettings parseSamplerSettings(std::string_view text) {
    std::optional<cl_uint> filter;
    std::optional<cl_uint> addressing;
    std::optional<cl_uint> coordinates;
    std::string list(text);
    std::ranges::replace_if(
        list, [](char sign) { return sign == '|' || sign == ' '; }, ',');
    for (const std::string_view typed : split(list, ',')) {
        const std::string word = plainSamplerWord(typed);
        const auto chooses = [&](const auto& words, std::optional<cl_uint>& choice) {
            if (!contains(words, word))
                return false;
            if (choice && words[*choice] != word)
                throw InputError(fmt::format("A sampler cannot be both {} and {}.", words[*choice], word));
            choice = static_cast<cl_uint>(placeIn(words, word));
            return true;
        };
        if (!word.empty() && !chooses(filterWords, filter) && !chooses(addressingWords, addressing) &&
            !chooses(coordinateWords, coordinates))
            throw InputError(fmt::format("A sampler cannot be \"{}\". Give nearest or linear; none, clamp, "
                                         "clamp_to_edge, repeat or mirrored_repeat; and normalized or "
                                         "unnormalized.",
                                         typed));
    }
    SamplerSettings settings;
    settings.filter = filter ? CL_FILTER_NEAREST + *filter : settings.filter;
    settings.addressing = addressing ? CL_ADDRESS_NONE + *addressing : settings.addressing;
    // Only normalised coordinates can repeat.
    settings.normalised = coordinates ? *coordinates == 1 : settings.addressing >= CL_ADDRESS_REPEAT;
    return settings;
}

std::string toString(const SamplerSettings& settings) {
    return fmt::format("{},{},{}", filterWords.at(settings.filter - CL_FILTER_NEAREST),
                       addressingWords.at(settings.addressing - CL_ADDRESS_NONE),
                       coordinateWords.at(settings.normalised ? 1 : 0));
}

} // namespace clgauge
