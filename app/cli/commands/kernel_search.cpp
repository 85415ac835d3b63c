#include "cli/commands/kernel_search.h"

#include "cli/session/speed_limit.h"
#include "kernel/expressions/expression.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <cstdint>

namespace clgauge::cli {

void applySearchOptions(KernelSetup& setup, const Arguments& arguments) {
    const KernelOptions& options = arguments.kernel;
    if (!options.where.empty())
        setup.where = options.where;
    try {
        if (arguments.budget)
            setup.budget = evaluate(*arguments.budget);
    } catch (const InputError&) {
        throw InputError(
            fmt::format("--budget takes seconds, such as 60, but got \"{}\".", *arguments.budget));
    }
    if (!options.seed)
        return;
    const auto seed = parseInteger<std::uint32_t>(trimmed(*options.seed), "");
    if (!seed)
        throw InputError(fmt::format("--seed takes a whole number from 0 to {}, but got \"{}\".", UINT32_MAX,
                                     *options.seed));
    setup.seed = *seed;
}

std::optional<double> versionLimitFrom(const Arguments& arguments) {
    if (arguments.failIfSlower && !arguments.against)
        throw InputError("--fail-if-slower needs a version to compare with. Add --against OLD.cl.");
    if (arguments.against && (arguments.kernel.inspect || arguments.kernel.oclgrind))
        throw InputError("--inspect and --oclgrind measure nothing, so there is no use for --against.");
    return limitFrom(arguments);
}

} // namespace clgauge::cli
