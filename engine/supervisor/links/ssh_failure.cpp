#include "supervisor/links/ssh_failure.h"

#include "text/strings.h"

#include <array>

namespace clgauge {
namespace {

struct SshPhrase {
    std::string_view text;
    SshFailure failure;
};

// OpenSSH's own from 8.0 to 10.5, and the system's words for errors. Within a line the first row counts.
constexpr auto sshPhrases = std::to_array<SshPhrase>({
    {"Host key verification failed", SshFailure::KeyUnknown},
    {": Permission denied (", SshFailure::LoginRefused},
    {"Too many authentication failures", SshFailure::LoginRefused},
    {"Could not resolve hostname", SshFailure::NameUnknown},
    {"Name or service not known", SshFailure::NameUnknown},
    {": Connection refused", SshFailure::PortClosed},
    {": No route to host", SshFailure::NoRoute},
    {": Network is unreachable", SshFailure::NoRoute},
    {"Connection timed out", SshFailure::TimedOut},
    {"Operation timed out", SshFailure::TimedOut},
    {"Unable to negotiate with", SshFailure::NoCommonAlgorithm},
    {"_exchange_identification: ", SshFailure::Dropped},
    {"banner exchange: ", SshFailure::Dropped},
    {"Connection closed by", SshFailure::Dropped},
    {"Connection reset by", SshFailure::Dropped},
    {"ssh: ", SshFailure::Unexplained},
});

} // namespace

std::optional<SshFailure> sshFailureIn(std::string_view printed) {
    std::optional<SshFailure> found;
    // The last line counts, since a banner comes first and may say anything. But a jump host's failure is
    // followed by the news that the connection has closed.
    for (const std::string_view line : split(printed, '\n')) {
        for (const SshPhrase& phrase : sshPhrases) {
            if (line.find(phrase.text) == std::string_view::npos)
                continue;
            if (!found || mayPass(*found) || !mayPass(phrase.failure))
                found = phrase.failure;
            break;
        }
    }
    if (found == SshFailure::KeyUnknown &&
        printed.find("REMOTE HOST IDENTIFICATION HAS CHANGED") != std::string_view::npos)
        return SshFailure::KeyChanged;
    return found;
}

bool mayPass(SshFailure failure) {
    return failure == SshFailure::Dropped || failure == SshFailure::Unexplained;
}

} // namespace clgauge
