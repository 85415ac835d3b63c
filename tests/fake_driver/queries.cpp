#include "queries.h"

#include <CL/cl_ext.h>

#include <sstream>
#include <string_view>

namespace fake {
namespace {

/// Bytes of each number in the answer, or one of these.
enum Width : std::size_t { Text = 0, Byte = 1, Uint = sizeof(cl_uint), Ulong = sizeof(cl_ulong) };
constexpr Width Size = Width{sizeof(std::size_t)};

struct Query {
    std::string_view name;
    cl_uint number;
    Width width;
};

#define QUERY(name, width)                                                                                   \
    Query {                                                                                                  \
#name, name, width                                                                                   \
    }
constexpr Query queries[] = {
    QUERY(CL_PLATFORM_NAME, Text),
    QUERY(CL_PLATFORM_VENDOR, Text),
    QUERY(CL_PLATFORM_VERSION, Text),
    QUERY(CL_PLATFORM_EXTENSIONS, Text),
    QUERY(CL_DEVICE_NAME, Text),
    QUERY(CL_DEVICE_VENDOR, Text),
    QUERY(CL_DEVICE_VERSION, Text),
    QUERY(CL_DRIVER_VERSION, Text),
    QUERY(CL_DEVICE_OPENCL_C_VERSION, Text),
    QUERY(CL_DEVICE_EXTENSIONS, Text),
    QUERY(CL_DEVICE_TYPE, Ulong),
    QUERY(CL_DEVICE_DOUBLE_FP_CONFIG, Ulong),
    QUERY(CL_DEVICE_AVAILABLE, Uint),
    QUERY(CL_DEVICE_COMPILER_AVAILABLE, Uint),
    QUERY(CL_DEVICE_IMAGE_SUPPORT, Uint),
    QUERY(CL_DEVICE_MAX_COMPUTE_UNITS, Uint),
    QUERY(CL_DEVICE_MAX_CLOCK_FREQUENCY, Uint),
    QUERY(CL_DEVICE_MAX_WORK_GROUP_SIZE, Size),
    QUERY(CL_DEVICE_MAX_WORK_ITEM_SIZES, Size),
    QUERY(CL_DEVICE_GLOBAL_MEM_SIZE, Ulong),
    QUERY(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, Ulong),
    QUERY(CL_DEVICE_MAX_MEM_ALLOC_SIZE, Ulong),
    QUERY(CL_DEVICE_LOCAL_MEM_SIZE, Ulong),
    QUERY(CL_DEVICE_HOST_UNIFIED_MEMORY, Uint),
    QUERY(CL_DEVICE_QUEUE_PROPERTIES, Ulong),
    QUERY(CL_DEVICE_PROFILING_TIMER_RESOLUTION, Size),
    QUERY(CL_DEVICE_UUID_KHR, Byte),
    QUERY(CL_DEVICE_PCI_BUS_INFO_KHR, Uint),
    QUERY(CL_DEVICE_TOPOLOGY_AMD, Byte),
    QUERY(CL_DEVICE_VENDOR_ID, Uint),
    QUERY(CL_DEVICE_HALF_FP_CONFIG, Ulong),
    QUERY(CL_KERNEL_WORK_GROUP_SIZE, Size),
    QUERY(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, Size),
    QUERY(CL_PROGRAM_BUILD_LOG, Text),
    QUERY(CL_EVENT_COMMAND_EXECUTION_STATUS, Uint),
    QUERY(CL_PROFILING_COMMAND_QUEUED, Ulong),
    QUERY(CL_PROFILING_COMMAND_SUBMIT, Ulong),
    QUERY(CL_PROFILING_COMMAND_START, Ulong),
    QUERY(CL_PROFILING_COMMAND_END, Ulong),
};
#undef QUERY

Width widthOf(cl_uint number) {
    for (const Query& query : queries) {
        if (query.number == number)
            return query.width;
    }
    return Uint;
}

} // namespace

std::optional<cl_uint> queryNumber(const std::string& name) {
    for (const Query& query : queries) {
        if (query.name == name)
            return query.number;
    }
    if (name.starts_with("0x"))
        return static_cast<cl_uint>(std::stoul(name, nullptr, 16));
    return std::nullopt;
}

std::string encodeAnswer(cl_uint query, const std::string& text) {
    const Width width = widthOf(query);
    if (width == Text)
        return unescaped(text) + '\0';
    std::string bytes;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        // Little-endian, as is every machine that the tests run on.
        const cl_ulong number = std::stoull(word, nullptr, 0);
        bytes.append(reinterpret_cast<const char*>(&number), width);
    }
    return bytes;
}

bool predates(int version, cl_uint query) {
    const auto within = [&](cl_uint first, cl_uint last) { return query >= first && query <= last; };
    // The UUID queries of an extension lie amid those of OpenCL 3.0.
    if (within(CL_DEVICE_UUID_KHR, CL_DEVICE_NODE_MASK_KHR))
        return false;
    const cl_uint firstUnknown = version < 110   ? CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF
                                 : version < 120 ? CL_DEVICE_LINKER_AVAILABLE
                                 : version < 200 ? CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS
                                 : version < 210 ? CL_DEVICE_IL_VERSION
                                                 : CL_DEVICE_NUMERIC_VERSION;
    return version < 300 && (within(firstUnknown, CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED) ||
                             within(CL_PLATFORM_NUMERIC_VERSION, CL_PLATFORM_EXTENSIONS_WITH_VERSION));
}

std::string unescaped(const std::string& text) {
    std::string plain = text;
    for (std::size_t at = plain.find("\\x"); at != std::string::npos; at = plain.find("\\x", at + 1))
        plain.replace(at, 4, 1, static_cast<char>(std::stoi(plain.substr(at + 2, 2), nullptr, 16)));
    return plain;
}

} // namespace fake
