#pragma once

#include "system/sensors/sensor_library.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace clgauge {

/// A Core Foundation object, released with its last copy.
using AppleObject = std::shared_ptr<const void>;

/// What the sensors of macOS need of IOKit and of Core Foundation, which IOKit's library also leads to. A
/// function that is given null, or an object of another type, returns nothing.
class AppleRegistry {
public:
    explicit AppleRegistry(const std::string& library);

    /// Nothing else may be called without it.
    bool loaded() const { return loaded_; }

    /// Of that class and its subclasses. They are held for the life of the process.
    std::vector<std::uint32_t> services(const char* kind) const;
    AppleObject property(std::uint32_t service, const char* key) const;

    AppleObject owned(const void* object) const;
    AppleObject text(const char* characters) const;

    /// These two results live as long as their container.
    const void* member(const void* dictionary, const char* key) const;
    std::vector<const void*> items(const void* array) const;

    std::optional<double> numberIn(const void* number) const;
    std::string textIn(const void* string) const;
    std::vector<std::uint32_t> wordsIn(const void* data) const;

private:
    template <class Returned, class... Arguments>
    Returned call(const char* name, Arguments... arguments) const;
    bool isA(const void* object, const char* typeFunction) const;

    SensorLibrary library_;
    bool loaded_ = false;
};

} // namespace clgauge
