#include "worker/measure/bench/failure.h"

#include "model/spec/error_table.h"
#include "text/strings.h"
#include "wording/skip_wording.h"
#include "worker/measure/bench/bench.h"

#include <fmt/core.h>

namespace clgauge {
namespace {

constexpr std::string_view unprovenFailed =
    "clgauge's kernel has never run on such a device, so this says nothing against the driver.";

std::string firstErrorIn(const std::string& log) {
    for (const std::string_view line : split(log, '\n')) {
        if (line.find("error") == std::string_view::npos)
            continue;
        // What precedes the last colon is the place, in a temporary file.
        const std::size_t colon = line.rfind(": ");
        return fmt::format(" The compiler said \"{}\".",
                           trimmed(line.substr(colon == std::string_view::npos ? 0 : colon + 1, 200)));
    }
    return {};
}

std::string whereToLookUp(const cl::Error& error) {
    return findError(error.code())
               ? fmt::format(" \"clgauge explain {}\" gives the usual causes.", error.code())
               : "";
}

Finding findingFor(const cl::Error& error, std::string kind, std::string message) {
    return {.kind = std::move(kind),
            .severity = Severity::Error,
            .message = std::move(message),
            .advice =
                "Close other programs that use the device, and update the driver." + whereToLookUp(error),
            .call = error.call(),
            .error = errorName(error.code())};
}

std::string adviceOnBuild(const cl::BuildError& error) {
    if (!error.log().empty())
        return "Read the build log in the details (--verbose). If it names a missing file, reinstall the "
               "driver; otherwise update it.";
    const bool wantsMemory = error.code() == CL_OUT_OF_HOST_MEMORY || error.code() == CL_OUT_OF_RESOURCES;
    return (wantsMemory ? "Check the free memory and this process's limits, then reinstall the driver."
                        : "Reinstall or update the driver.") +
           whereToLookUp(error);
}

} // namespace

Result failed(Result result, const Failure& failure) {
    result.status = failure.status;
    result.reason = failure.reason;
    std::erase(result.marks, Mark::Unadvertised);
    std::erase(result.marks, Mark::TimerDistrusted);
    if (failure.mark)
        result.marks.push_back(*failure.mark);
    return result;
}

Failure ifWorkerDies(const Bench& bench, bool attempt) {
    if (bench.unproven)
        return {Status::Skipped, std::string(unprovenFailed)};
    return attempt ? Failure{Status::Skipped, std::string(attemptFailed)} : Failure{Status::Cancelled};
}

Failure currentFailure(const Bench& bench) {
    try {
        throw;
    } catch (const Unsupported& unsupported) {
        return {Status::Skipped, unsupported.what(), unsupported.mark};
    } catch (const WrongOutput& wrong) {
        return {Status::Wrong, wrong.what()};
    } catch (const cl::BuildError& error) {
        if (error.code() == CL_COMPILER_NOT_AVAILABLE)
            return {Status::Skipped, fmt::format("The device has no compiler: {}.", error.what())};
        return {Status::Failed,
                fmt::format("The kernel did not compile: {}.{}", error.what(), firstErrorIn(error.log()))};
    } catch (const cl::Error& error) {
        return {Status::Failed, bench.context().explain(error)};
    } catch (const std::bad_alloc&) {
        return {Status::Failed, "The host ran out of memory."};
    }
}

Failure reportCurrentFailure(Bench& bench, std::string_view subject) {
    Failure failure = currentFailure(bench);
    if (bench.unproven && wentWrong(failure.status)) {
        // What else such a kernel did to the driver is not known.
        bench.spoil();
        return {Status::Skipped, fmt::format("{} {}", unprovenFailed, failure.reason)};
    }
    try {
        throw;
    } catch (const WrongOutput&) {
        bench.report(
            {.kind = "wrong-result",
             .severity = Severity::Error,
             .message = fmt::format(
                 "Every call succeeded in {}, but its output is wrong. {} clgauge gives no figure for it.",
                 subject, failure.reason),
             .advice = "Distrust this driver's results until it is updated. On overclocked hardware, go back "
                       "to the standard clocks."});
    } catch (const cl::BuildError& error) {
        const bool absent = failure.status == Status::Skipped;
        Finding finding = findingFor(
            error, absent ? "no-compiler" : "build-failed",
            absent ? failure.reason + " clgauge skipped all that needs a kernel."
                   : fmt::format("The driver could not build {}: {}{}. clgauge went on without it.", subject,
                                 error.what(), error.log().empty() ? ", and no log" : ""));
        finding.advice =
            absent ? "Install the driver's compiler, if its vendor has one." : adviceOnBuild(error);
        finding.details = error.log();
        bench.report(std::move(finding));
    } catch (const cl::Error& error) {
        bench.spoil();
        bench.report(
            findingFor(error, "call-failed",
                       fmt::format("In {}, {} clgauge gives no figure for it and went on in a new worker.",
                                   subject, failure.reason)));
    } catch (const std::exception&) {
        // The result's reason says all there is.
    }
    return failure;
}

} // namespace clgauge
