#pragma once

#include <optional>
#include <string_view>

namespace clgauge {

/// The exit status of an ssh that failed itself. Any other is its command's.
inline constexpr int sshFailureStatus = 255;

enum class SshFailure {
    KeyChanged,
    KeyUnknown,
    LoginRefused,
    NameUnknown,
    PortClosed,
    NoRoute,
    TimedOut,
    NoCommonAlgorithm,
    Dropped, ///< As by an sshd that has too many logins under way.
    Unexplained,
};

/// Why ssh ended with sshFailureStatus. Nothing where the text holds none of its messages.
std::optional<SshFailure> sshFailureIn(std::string_view printed);

/// Whether another try may succeed. Each release words a dropped connection in its own way, so this holds
/// for every failure that is not known to last.
bool mayPass(SshFailure failure);

} // namespace clgauge
