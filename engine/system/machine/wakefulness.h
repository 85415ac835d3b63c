#pragma once

#include <memory>

namespace clgauge {

/// Keeps the machine from sleeping while this object and its process live, where the system grants that. The
/// screen may still go dark.
class Wakefulness {
public:
    Wakefulness();

private:
    std::shared_ptr<void> request_;
};

} // namespace clgauge
