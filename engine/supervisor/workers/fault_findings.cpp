#include "supervisor/workers/fault_findings.h"

#include "system/drivers/driver_obstacles.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

std::string whatHappened(const Outcome& outcome) {
    if (outcome.kind == Outcome::Kind::Garbled)
        return fmt::format("left its worker sending a message that cannot be read ({})", outcome.how);
    return fmt::format("{}{}{} ({})", outcome.kind == Outcome::Kind::Hung ? "hung" : "crashed",
                       outcome.call.empty() ? "" : " in ", outcome.call, outcome.how);
}

Finding faultFinding(const Outcome& outcome, std::string_view during, std::string_view consequence) {
    Finding finding{
        .kind = "driver-crashed",
        .severity = Severity::Error,
        .message = fmt::format("The driver {} while {}. {}", whatHappened(outcome), during, consequence),
        .advice =
            "Update the driver. If it still does this, send its vendor the output of \"clgauge doctor\".",
        .call = outcome.call,
        .details = outcome.log};
    if (outcome.kind == Outcome::Kind::Hung) {
        finding.kind = "driver-hung";
        finding.advice =
            "If the device is only slow, allow more time with --deadline. Otherwise update the driver.";
    } else if (outcome.kind == Outcome::Kind::Garbled) {
        finding.kind = "worker-garbled";
        finding.advice = "Check that clgauge and clgauge-worker come from one release.";
    }
    return finding;
}

Finding aboutUnclaimedFeature(Finding finding) {
    finding.severity = Severity::Note;
    finding.advice = "The device does not claim this feature. Check the claim before you use it.";
    return finding;
}

void leadWith(const Finding& cause, Finding& finding) {
    finding.advice = fmt::format("{} If that does not help: {}", cause.advice, finding.advice);
}

void addDriverOutput(Finding& finding, std::string_view printed) {
    printed = trimmed(printed);
    if (finding.details.find(printed) != std::string::npos)
        return;
    appendBounded(finding.details, fmt::format("{}{}", finding.details.empty() ? "" : "\n", printed));
    finding.advice += " What the driver printed is in the details (--verbose).";
}

Finding aboutDriver(Finding finding, const std::string& library, std::string_view version) {
    finding.driver = library;
    const std::string_view name = library.empty() ? "The system's OpenCL" : fileNameIn(library);
    finding.message = version.empty() ? fmt::format("{}: {}", name, finding.message)
                                      : fmt::format("{} ({}): {}", name, version, finding.message);
    return finding;
}

void addFinding(Run& run, const Device& device, Finding finding) {
    finding = aboutDriver(std::move(finding), driverOf(run, device).library,
                          textOf(device.properties, "CL_DRIVER_VERSION"));
    const Finding* cause = firstWhere(run.findings, [&](const Finding& other) {
        return other.device == device.id && other.kind == folderUnwritable;
    });
    if (cause && finding.severity == Severity::Error &&
        (!finding.call.empty() || finding.kind == "driver-crashed"))
        leadWith(*cause, finding);
    finding.device = device.id;
    finding.host = device.host;
    finding.message = fmt::format("{}{}{}, {}", device.name, device.host.empty() ? "" : " on ", device.host,
                                  finding.message);
    const bool known = std::ranges::any_of(run.findings, [&](const Finding& other) {
        return other.device == finding.device && other.message == finding.message;
    });
    if (!known)
        run.findings.push_back(std::move(finding));
}

} // namespace clgauge
