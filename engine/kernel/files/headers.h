#pragma once

#include "model/protocol/kernel_messages.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// The files that a source may include, each read once, for a compiler that may be on another machine. What
/// is included, and how often, is left to that compiler. Everything here throws InputError.
class KernelHeaders {
public:
    struct Header {
        std::filesystem::path path;
        std::string name; ///< As it was first included, for messages.
        std::string text;
        bool included = true; ///< Else it is one of the sources that come before the set-up's own.
    };

    /// Reads those that are named in so many words, under whatever condition.
    explicit KernelHeaders(const KernelSetup& setup);

    /// Reads the one that a compiler has missed, whose name came from a macro. `includer` is what messages
    /// call the file that asked. Returns whether there is such a file.
    bool provide(const std::string& name, std::string_view includer);

    const SourceFiles& files() const { return files_; }
    /// The same to be kept and edited: for one folder, each header under its file's name where that is free.
    SourceFiles filesUnderOwnNames(const std::string& sourceName) const;
    const std::vector<Header>& headers() const { return headers_; }

private:
    std::filesystem::path find(std::string_view name, const std::filesystem::path& beside) const;
    std::string readCounting(const std::filesystem::path& file);
    std::string copyOf(const std::filesystem::path& file, std::string_view name);
    std::string redirected(const std::string& text, std::string_view name,
                           const std::filesystem::path& folder);
    void copyNewHeaders();
    bool isMeantAsHeader(const std::string& name) const;

    std::vector<std::filesystem::path> folders_;
    std::filesystem::path ownFolder_;
    std::string macros_;
    std::vector<Header> headers_;
    std::size_t copied_ = 0;
    std::size_t bytes_ = 0;
    SourceFiles files_;
};

} // namespace clgauge
