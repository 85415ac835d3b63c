#pragma once

#include "model/spec/property_table.h"

#include <CL/cl.h>

#include <array>

// A core constant's name and value. Those of extensions are written out, since many are missing from
// the headers that distributions ship.
#define CLGAUGE_QUERY(constant) #constant, constant
#define CLGAUGE_NAMED(constant) constant, #constant

/// The vocabulary that the property_table_*.cpp files are written in.
namespace clgauge::rows {

using Group = PropertyGroup;
using Type = PropertyType;
using Unit = PropertyUnit;

constexpr PropertyShape text{Type::Text};
constexpr PropertyShape flag{Type::Flag};
constexpr PropertyShape count{Type::Uint};
constexpr PropertyShape size{Type::Size};
constexpr PropertyShape version{Type::Version};
constexpr PropertyShape namedVersions{Type::NamedVersions};
constexpr PropertyShape identifier{Type::Uint, Unit::Hexadecimal};
constexpr PropertyShape pixels{Type::Size, Unit::Pixels};
constexpr PropertyShape uintBytes{Type::Uint, Unit::Bytes};
constexpr PropertyShape sizeBytes{Type::Size, Unit::Bytes};
constexpr PropertyShape ulongBytes{Type::Ulong, Unit::Bytes};

constexpr PropertyShape named(Type type, std::span<const NamedValue> names) {
    return {type, Unit::None, names};
}

constexpr PropertyShape bits(std::span<const NamedValue> names) {
    return named(Type::Bits, names);
}

constexpr Promise since(int majorNumber, int minorNumber, std::string_view orWith = {}) {
    return {OpenClVersion{majorNumber, minorNumber}, orWith};
}

constexpr Promise with(std::string_view extensions) {
    return {std::nullopt, extensions};
}

constexpr Promise withRevision(std::string_view extension, Revision revision) {
    return {.extensions = extension, .revision = revision};
}

constexpr Promise gated(Promise promise, std::string_view gate, std::uint64_t gateBits = ~std::uint64_t{0}) {
    return {promise.version, promise.extensions, gate, gateBits, promise.revision};
}

constexpr Promise onGpus(Promise promise) {
    return gated(promise, "CL_DEVICE_TYPE", CL_DEVICE_TYPE_GPU);
}

constexpr Promise withImages(Promise promise) {
    return gated(promise, "CL_DEVICE_IMAGE_SUPPORT");
}

constexpr Promise always = since(1, 0);
constexpr Promise versioned = since(3, 0, "cl_khr_extended_versioning");

constexpr auto queueBits = std::to_array<NamedValue>({
    {CLGAUGE_NAMED(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), "out-of-order"},
    {CLGAUGE_NAMED(CL_QUEUE_PROFILING_ENABLE), "profiling"},
    {CLGAUGE_NAMED(CL_QUEUE_ON_DEVICE), "on-device"},
    {CLGAUGE_NAMED(CL_QUEUE_ON_DEVICE_DEFAULT), "default on-device"},
    {1U << 31U, "CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL", "on the calling thread"},
});

constexpr auto svmBits = std::to_array<NamedValue>({
    {CLGAUGE_NAMED(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER), "coarse-grained buffers"},
    {CLGAUGE_NAMED(CL_DEVICE_SVM_FINE_GRAIN_BUFFER), "fine-grained buffers"},
    {CLGAUGE_NAMED(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM), "any host memory"},
    {CLGAUGE_NAMED(CL_DEVICE_SVM_ATOMICS), "atomics"},
});

std::span<const PropertyEntry> identityRows();
std::span<const PropertyEntry> executionRows();
std::span<const PropertyEntry> arithmeticRows();
std::span<const PropertyEntry> memoryRows();
std::span<const PropertyEntry> sharingRows();
std::span<const PropertyEntry> vendorRows();

} // namespace clgauge::rows
