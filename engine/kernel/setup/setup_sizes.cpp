#include "kernel/setup/setup_sizes.h"

#include "kernel/setup/combinations.h"
#include "kernel/setup/macros.h"
#include "model/plan.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

// An x parts the extents unless it is within a macro's name, as in "block_size_x x block_size_y".
std::vector<std::size_t> extentsIn(std::string_view text, const Quantities& macros) {
    std::vector<std::size_t> extents;
    for (std::size_t start = 0, at = 0; at <= text.size();) {
        std::size_t name = 0;
        for (const auto& macro : macros)
            name = text.substr(at).starts_with(macro.first) ? std::max(name, macro.first.size()) : name;
        if (name == 0 && (at == text.size() || text[at] == 'x' || (text[at] == 'X' && macros.empty()))) {
            if (extents.size() == 3)
                throw InputError("It has more than three dimensions.");
            extents.push_back(evaluateCount(text.substr(start, at - start), macros));
            start = at + 1;
        }
        at += std::max<std::size_t>(name, 1);
    }
    return extents;
}

} // namespace

Quantities macroQuantities(const KernelSetup& setup, std::size_t combination) {
    Quantities quantities;
    for (const Define& define : combinationOf(setup, combination)) {
        try {
            const double value = evaluateAmount(define.values.front(), quantities);
            quantities[define.name] = value;
        } catch (const InputError&) {
            // A macro may stand for anything, such as a type.
        }
    }
    return quantities;
}

std::vector<std::size_t> globalSizeOf(const KernelSetup& setup, std::size_t combination) {
    constexpr std::string_view advice = "Give one to three extents, such as 1048576 or 1920x1080.";
    const std::string_view text = trimmed(setup.global);
    if (text.empty())
        throw InputError(fmt::format("The global size is missing. {}", advice));
    try {
        std::vector<std::size_t> global = extentsIn(text, macroQuantities(setup, combination));
        double items = 1;
        for (const std::size_t extent : global)
            items *= static_cast<double>(extent);
        if (items > 0x1p32)
            throw InputError("It has more than the limit of 4294967296 work-items.");
        return global;
    } catch (const InputError& error) {
        throw InputError(fmt::format("Cannot use the global size \"{}\". {} {}", text, error.what(), advice));
    }
}

std::vector<std::size_t> largestGlobalSize(const KernelSetup& setup) {
    // Each combination of a search asks this again.
    thread_local KernelSetup latest;
    thread_local std::vector<std::size_t> remembered;
    if (!remembered.empty() && setup.global == latest.global && haveSameCombinations(setup, latest))
        return remembered;
    std::vector<std::size_t> largest = globalSizeOf(setup, firstCombination(setup));
    for (const std::size_t index : combinationsVarying(setup, setup.global)) {
        const std::vector<std::size_t> global = globalSizeOf(setup, index);
        for (std::size_t axis = 0; axis < std::min(global.size(), largest.size()); ++axis)
            largest[axis] = std::max(largest[axis], global[axis]);
    }
    latest = {.defines = setup.defines, .global = setup.global, .local = setup.local, .where = setup.where};
    return remembered = largest;
}

void setLocalSizes(KernelSetup& setup, const std::vector<std::string>& words) {
    std::vector<LocalSizeRequest> requests;
    std::string local;
    for (const std::string& word : words) {
        try {
            addOnce(requests, parseLocalSizeRequest(word));
        } catch (const InputError&) {
            const auto named = [&](const Define& define) {
                return word.find(define.name) != std::string::npos;
            };
            if (std::ranges::none_of(setup.defines, named))
                throw;
            if (words.size() > 1)
                throw InputError(
                    fmt::format("The local size {} follows the macros, so it has to be the only one.", word));
            local = trimmed(word);
        }
    }
    setup.localSizes = std::move(requests);
    setup.local = std::move(local);
}

std::vector<LocalSizeRequest> localSizesOf(const KernelSetup& setup, std::size_t combination) {
    if (setup.local.empty())
        return setup.localSizes;
    try {
        return {parseLocalSizeRequest(toString(extentsIn(setup.local, macroQuantities(setup, combination))))};
    } catch (const InputError& error) {
        throw InputError(fmt::format("Cannot use the local size \"{}\". {}", setup.local, error.what()));
    }
}

} // namespace clgauge
