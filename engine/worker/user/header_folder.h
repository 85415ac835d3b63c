#pragma once

#include "model/protocol/kernel_messages.h"

#include <filesystem>

namespace clgauge {

/// A temporary folder with a source's headers, which is the working folder for as long as it lasts. So "-I ."
/// finds them: a longer path might have spaces, which drivers treat each in their own way.
class HeaderFolder {
public:
    /// Throws InputError.
    explicit HeaderFolder(const SourceFiles& files);
    ~HeaderFolder();

    HeaderFolder(const HeaderFolder&) = delete;
    HeaderFolder& operator=(const HeaderFolder&) = delete;

private:
    void leave() const;

    std::filesystem::path previous_;
    std::filesystem::path root_;
};

} // namespace clgauge
