#pragma once

#include "recording/log/log_decoder.h"
#include "recording/log/log_reader.h"

#include <map>
#include <string>
#include <vector>

namespace clgauge::logged {

/// Accounts for the local sizes that were asked for in place of the program's.
class ResizeTally {
public:
    void ask(const AskedSize& asked);
    void count(const Command& launch, const Kernel& kernel);

    /// `kernels` are all that were launched.
    std::vector<Resizing> accounts(const std::vector<Kernel>& kernels) const;

private:
    struct Cases {
        std::uint64_t count = 0;
        std::string reason; ///< From the first.
    };
    struct Asked {
        LocalSize size;
        std::map<Resize, Cases> cases;
        bool usesLocalMemory = false;
    };

    std::map<std::string, Asked> asked_;
};

} // namespace clgauge::logged
