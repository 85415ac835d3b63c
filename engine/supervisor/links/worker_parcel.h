#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace clgauge {

/// This machine's worker, for a machine that has none. It travels over the login that then runs it.
class WorkerParcel {
public:
    /// Throws InputError if the file cannot be read.
    explicit WorkerParcel(const std::filesystem::path& worker);

    /// For "sh -c" there. It starts its copy of this very worker, and first asks for one if it has none. Any
    /// login shell passes it on unchanged between single quotes.
    std::string script() const;

    /// Whether a line that the script printed asks for the bytes.
    static bool askedForIn(std::string_view line);
    const std::string& bytes() const { return bytes_; }

    /// What the script's output says against sending, to complete "The worker cannot be sent to HOST, because
    /// ...".
    std::optional<std::string> refusalIn(std::string_view printed) const;

private:
    std::string bytes_;
    std::string system_; ///< As "uname -sm" prints it.
};

} // namespace clgauge
