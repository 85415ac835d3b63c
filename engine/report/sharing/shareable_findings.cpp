#include "report/sharing/shareable_findings.h"

#include "kernel/building/build_log.h"
#include "kernel/setup/shareable_setup.h"
#include "model/run_summary.h"
#include "report/sharing/shareable_kernel.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

/// What a kind's message is made of.
enum class Wording {
    Own,       ///< clgauge's sentences, with any other's words in quotation marks.
    Relayed,   ///< They may also go on, after a colon, in the words of a linker, a login or an exception.
    Compiler,  ///< Likewise, and the details are a log about the user's source.
    Opening,   ///< One sentence of clgauge's, and then anybody's.
    Diagnostic ///< A place in the user's source, and what Oclgrind or its compiler says of it.
};

struct ClearedKind {
    std::string_view kind;
    Wording wording = Wording::Own;
    std::string_view instead = {}; ///< Where the message would break off before it has said anything.
};

constexpr auto clearedKinds = std::to_array<ClearedKind>({
    {"no-loader", Wording::Relayed},
    {"no-driver"},
    {"no-device"},
    {"bad-registration"},
    {"untidy-registration"},
    {"driver-unloadable", Wording::Relayed},
    {"driver-empty"},
    {"platform-empty"},
    {"driver-failed"},
    {"device-file-denied"},
    {"gpu-unlisted"},
    {"folder-unwritable", Wording::Own,
     "A folder of the drivers cannot be written. A driver that compiles kernels there then lists no device, "
     "or fails."},
    {"duplicate-driver"},
    {"duplicate-device"},

    {"driver-crashed"},
    {"driver-hung"},
    {"device-unusable", Wording::Relayed},
    {"call-failed"},
    {"no-compiler"},
    {"build-failed"},
    {"out-of-memory"},
    {"queue-refused"},
    {"group-refused"},
    {"worker-garbled", Wording::Relayed},

    {"device-busy"},
    {"device-restricted"},

    {"wrong-result"},
    {"bad-memory"},
    {"timer-scale"},
    {"timer-absent"},
    {"timer-coarse"},
    {"timer-order"},
    {"timer-transfers"},
    {"launch-widened"},
    {"profiling-refused"},
    {"out-of-order-no-gain"},

    {"kernel-build-failed", Wording::Compiler},
    {"kernel-invalid-size"},
    {"kernel-crashed"},
    {"kernel-hung"},
    {"kernel-out-of-bounds"},
    {"kernel-wrong-output"},
    {"kernel-prints"},
    {"kernel-no-output"},
    {"kernel-unconfirmed"},
    {"kernel-unrepeatable"},
    {"kernel-depends-on-local-size"},
    {"kernel-depends-on-defines"},
    {"kernel-depends-on-device"},
    {"kernel-differs-from-old"},
    {"kernel-search-resumed"},
    {"oclgrind-ran"},
    {"oclgrind-failed", Wording::Relayed},
    {"oclgrind-found", Wording::Diagnostic},

    {"host-unreachable", Wording::Relayed},
    {"host-refused", Wording::Relayed},
    {"host-key-untrusted", Wording::Relayed},
    {"host-lost", Wording::Relayed},
    {"host-changed", Wording::Relayed},
    {"worker-missing", Wording::Relayed},
    {"worker-mismatch", Wording::Relayed},
    {"launcher-failed", Wording::Relayed},
    {"same-machine"},
    {"cores-withheld"},
    {"detail-limited"},

    {"run-continued"},
    {runInterrupted},
    {runFailed, Wording::Opening},
});

/// How those of Oclgrind's reports begin that tell of sizes and address spaces, and quote nothing.
constexpr auto oclgrindHeadings = std::to_array<std::string_view>({
    "Invalid read ",
    "Invalid write ",
    "Invalid memory ",
    "Invalid wait event",
    "Read-write data race",
    "Write-write data race",
    "Work-group divergence",
    "Work-item finished without waiting",
    "Index (",
});

std::string shareableDiagnostic(const std::string& message, Disclosure disclosure) {
    const std::vector<Diagnostic> found = parseBuildLog(message);
    if (found.empty())
        return std::string(leftOut);
    Diagnostic diagnostic = found.front();
    if (!disclosure.source && std::ranges::none_of(oclgrindHeadings, [&](std::string_view heading) {
            return diagnostic.message.starts_with(heading);
        }))
        diagnostic.message = leftOut;
    return shareableDiagnostics(toString(diagnostic));
}

std::string shareableMessage(const std::string& message, Wording wording, const ShareableWords& words,
                             Disclosure disclosure) {
    switch (wording) {
    case Wording::Own:
        return words.of(message, Quoting::InMarks);
    case Wording::Diagnostic:
        return shareableDiagnostic(message, disclosure);
    case Wording::Opening:
        return fmt::format(
            "{}. {}", words.of(message.substr(0, message.find_first_of(".:")), Quoting::AfterColon), leftOut);
    case Wording::Relayed:
    case Wording::Compiler:
        break;
    }
    return words.of(message, Quoting::AfterColon);
}

} // namespace

Finding shareable(const Finding& finding, const ShareableWords& words, Disclosure disclosure) {
    Finding shared{.kind = words.of(finding.kind, Quoting::InMarks),
                   .severity = finding.severity,
                   .driver = std::string(fileNameIn(finding.driver)),
                   .device = finding.device,
                   .call = words.of(finding.call, Quoting::InMarks),
                   .error = words.of(finding.error, Quoting::InMarks),
                   .host = finding.host,
                   .claim = words.of(finding.claim, Quoting::InMarks)};
    const auto cleared = std::find_if(clearedKinds.begin(), clearedKinds.end(),
                                      [&](const ClearedKind& one) { return one.kind == finding.kind; });
    if (cleared == clearedKinds.end()) {
        shared.message = fmt::format("A finding of the kind {} {}", shared.kind, leftOut);
        return shared;
    }
    shared.message = cleared->instead.empty()
                         ? shareableMessage(finding.message, cleared->wording, words, disclosure)
                         : std::string(cleared->instead);
    shared.advice = words.of(finding.advice, Quoting::Never);
    if (cleared->wording == Wording::Compiler && disclosure.source)
        shared.details = shareableDiagnostics(finding.details);
    return shared;
}

} // namespace clgauge
