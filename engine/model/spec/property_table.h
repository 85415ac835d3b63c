#pragma once

#include "model/spec/opencl_version.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// How an answer lies in the driver's buffer, and so what Property::value holds.
enum class PropertyType {
    Text,          ///< A string.
    Flag,          ///< A cl_bool, as bool.
    Uint,          ///< A cl_uint, as a number.
    Size,          ///< A size_t, as a number.
    Ulong,         ///< A cl_ulong, as a number.
    Version,       ///< A cl_version, as a number with "3.0.0" as text.
    IntelIp,       ///< Intel's IP version, likewise.
    Bits,          ///< A cl_bitfield, as a number with its names as text.
    Choice,        ///< An enumerator, as a number with its name as text.
    Uints,         ///< An array, as numbers; with their names as text where they have any.
    Sizes,         ///< Likewise.
    Ulongs,        ///< Likewise.
    Switches,      ///< A struct of cl_bool, as a number with a bit for each and their names as text.
    NamedVersions, ///< An array of cl_name_version, as strings such as "cl_khr_fp64 1.0.0".
    Strings,       ///< An array of pointers to strings, as strings.
    QueueFamilies, ///< An array of cl_queue_family_properties_intel, as strings.
    Uuid,          ///< As a string.
    Luid,          ///< As a string.
    PciAddress,    ///< A cl_device_pci_bus_info_khr, as "dddd:bb:dd.f".
    AmdTopology,   ///< A cl_device_topology_amd, as "bb:dd.f".
};

enum class PropertyUnit {
    None,
    Hexadecimal,
    Bytes,
    Kibibytes,
    Bits,
    Megahertz,
    Time, ///< In nanoseconds.
    Pixels,
    Celsius
};

/// In the order in which a sheet shows them.
enum class PropertyGroup {
    Identity,
    Hardware,
    Queues,
    WorkGroups,
    Arithmetic,
    Memory,
    SharedMemory,
    Atomics,
    Images,
    ImageFormats,
    Compiler,
    Execution,
    Partitioning,
    Sharing,
    Extensions,
    Platform,
    Loader,
};

/// One bit of a bit field, or one enumerator.
struct NamedValue {
    std::uint64_t value;
    std::string_view name;
    std::string_view meaning; ///< In plain words.
};

struct PropertyShape {
    PropertyType type;
    PropertyUnit unit = PropertyUnit::None;
    std::span<const NamedValue> names = {};
    /// How many Sizes there are, where that is fixed, or the earlier row that tells it.
    std::size_t length = 0;
    std::string_view countedBy = {};
};

/// An extension's version, such as 0.9.6.
using Revision = std::array<std::size_t, 3>;

/// When a driver has promised to answer a query: from a version on, or with any of some extensions.
struct Promise {
    std::optional<OpenClVersion> version;
    std::string_view extensions; ///< Between spaces.
    /// Where not empty, an earlier row of the table whose answer must also have one of `gateBits` set.
    std::string_view gate;
    std::uint64_t gateBits = 0;
    std::optional<Revision> revision = {}; ///< The first of its one extension that has the query.
};

struct PropertyEntry {
    std::string_view name;
    std::uint32_t code;
    PropertyShape shape;
    PropertyGroup group;
    Promise promise;
    std::string_view title;
    std::string_view explanation;
};

/// What clGetDeviceInfo, clGetPlatformInfo and the loader's clGetICDLoaderInfoOCLICD can be asked.
std::span<const PropertyEntry> deviceProperties();
std::span<const PropertyEntry> platformProperties();
std::span<const PropertyEntry> loaderProperties();

/// One entry for each type of image, whose code is that type. The value is a string for each format:
/// its channel order, its channel type and what kernels can do with it, as in "CL_RGBA CL_FLOAT read write".
std::span<const PropertyEntry> imageFormatProperties();

/// Looks in all of them. Null for a name that none has.
const PropertyEntry* findProperty(std::string_view name);

/// Takes `NamedValue::name` or `NamedValue::meaning` of each number or, in a bit field, of each bit
/// that is set. What has no name is given in hexadecimal.
std::vector<std::string> decode(const PropertyShape& shape, std::span<const std::uint64_t> numbers,
                                std::string_view NamedValue::*wording);

} // namespace clgauge
