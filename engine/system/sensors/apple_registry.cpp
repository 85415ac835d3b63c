#include "system/sensors/apple_registry.h"

#include <array>
#include <cstring>

namespace clgauge {
namespace {

using AppleIndex = std::intptr_t;

constexpr std::uint32_t appleUtf8 = 0x08000100;
constexpr AppleIndex appleDouble = 13;
constexpr const void* defaultAppleAllocator = nullptr;

} // namespace

template <class Returned, class... Arguments>
Returned AppleRegistry::call(const char* name, Arguments... arguments) const {
    Returned (*function)(Arguments...) = nullptr;
    return library_.bind(function, name) ? function(arguments...) : Returned();
}

AppleRegistry::AppleRegistry(const std::string& library) : library_(library) {
    void (*any)() = nullptr;
    loaded_ = library_.bind(any, "IOServiceMatching") && library_.bind(any, "CFRelease");
}

std::vector<std::uint32_t> AppleRegistry::services(const char* kind) const {
    constexpr std::uint32_t defaultPort = 0;
    std::uint32_t iterator = 0;
    std::vector<std::uint32_t> found;
    // This call takes over the dictionary.
    if (call<int>("IOServiceGetMatchingServices", defaultPort, call<const void*>("IOServiceMatching", kind),
                  &iterator) != 0)
        return found;
    while (const auto service = call<std::uint32_t>("IOIteratorNext", iterator))
        found.push_back(service);
    call<int>("IOObjectRelease", iterator);
    return found;
}

AppleObject AppleRegistry::property(std::uint32_t service, const char* key) const {
    return owned(call<const void*>("IORegistryEntryCreateCFProperty", service, text(key).get(),
                                   defaultAppleAllocator, std::uint32_t{0}));
}

AppleObject AppleRegistry::owned(const void* object) const {
    void (*release)(const void*) = nullptr;
    return object && library_.bind(release, "CFRelease") ? AppleObject(object, release) : nullptr;
}

AppleObject AppleRegistry::text(const char* characters) const {
    return owned(
        call<const void*>("CFStringCreateWithCString", defaultAppleAllocator, characters, appleUtf8));
}

bool AppleRegistry::isA(const void* object, const char* typeFunction) const {
    return object && call<std::uintptr_t>("CFGetTypeID", object) == call<std::uintptr_t>(typeFunction);
}

const void* AppleRegistry::member(const void* dictionary, const char* key) const {
    return isA(dictionary, "CFDictionaryGetTypeID")
               ? call<const void*>("CFDictionaryGetValue", dictionary, text(key).get())
               : nullptr;
}

std::vector<const void*> AppleRegistry::items(const void* array) const {
    const AppleIndex count = isA(array, "CFArrayGetTypeID") ? call<AppleIndex>("CFArrayGetCount", array) : 0;
    std::vector<const void*> found;
    for (AppleIndex index = 0; index < count; ++index)
        found.push_back(call<const void*>("CFArrayGetValueAtIndex", array, index));
    return found;
}

std::optional<double> AppleRegistry::numberIn(const void* number) const {
    double value = 0;
    if (isA(number, "CFNumberGetTypeID") &&
        call<std::uint8_t>("CFNumberGetValue", number, appleDouble, static_cast<void*>(&value)) != 0)
        return value;
    return std::nullopt;
}

std::string AppleRegistry::textIn(const void* string) const {
    std::array<char, 128> characters{};
    if (isA(string, "CFStringGetTypeID") &&
        call<std::uint8_t>("CFStringGetCString", string, characters.data(),
                           static_cast<AppleIndex>(characters.size()), appleUtf8) != 0)
        return characters.data();
    return {};
}

std::vector<std::uint32_t> AppleRegistry::wordsIn(const void* data) const {
    const AppleIndex bytes = isA(data, "CFDataGetTypeID") ? call<AppleIndex>("CFDataGetLength", data) : 0;
    std::vector<std::uint32_t> words(static_cast<std::size_t>(bytes) / sizeof(std::uint32_t));
    if (!words.empty())
        std::memcpy(words.data(), call<const void*>("CFDataGetBytePtr", data),
                    words.size() * sizeof words[0]);
    return words;
}

} // namespace clgauge
