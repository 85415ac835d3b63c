#include "cli/session/speed_limit.h"

#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

namespace clgauge::cli {

std::optional<double> limitFrom(const Arguments& arguments) {
    if (!arguments.failIfSlower)
        return std::nullopt;
    std::string_view text = trimmed(*arguments.failIfSlower);
    text.remove_suffix(text.ends_with('%') ? 1 : 0);
    const std::string number(trimmed(text));
    char* end = nullptr;
    const double percent = std::strtod(number.c_str(), &end);
    if (number.empty() || *end != '\0' || number.find_first_not_of("0123456789.") != std::string::npos ||
        !std::isfinite(percent))
        throw InputError(fmt::format("--fail-if-slower takes a percentage such as 5 or 2.5%, not \"{}\".",
                                     *arguments.failIfSlower));
    return percent / 100;
}

ExitStatus statusOf(GateOutcome outcome) {
    return outcome == GateOutcome::Passed   ? ExitStatus::Done
           : outcome == GateOutcome::Slower ? ExitStatus::WentWrong
                                            : ExitStatus::CannotJudge;
}

} // namespace clgauge::cli
