#pragma once

#include <string>

namespace clgauge {

/// A vendor's or the system's library. It stays loaded, because a thread may be stuck in it.
class SensorLibrary {
public:
    explicit SensorLibrary(const std::string& name);

    /// Leaves it null, and returns false, where the library or the function is missing.
    template <class Function>
    bool bind(Function*& function, const char* name) const {
        function = reinterpret_cast<Function*>(find(name));
        return function != nullptr;
    }

private:
    void* find(const char* name) const;

    void* handle_ = nullptr;
};

} // namespace clgauge
