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
    QUERY(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, Uint),
    QUERY(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, Uint),
    QUERY(CL_DEVICE_LOCAL_MEM_TYPE, Uint),
    QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, Uint),
    QUERY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, Uint),
    QUERY(CL_DEVICE_SINGLE_FP_CONFIG, Ulong),
    QUERY(CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD, Uint),
    QUERY(CL_DEVICE_BOARD_NAME_AMD, Text),
    QUERY(CL_DEVICE_GFXIP_MAJOR_AMD, Uint),
    QUERY(CL_DEVICE_GFXIP_MINOR_AMD, Uint),
    QUERY(CL_DEVICE_GLOBAL_FREE_MEMORY_AMD, Size),
    QUERY(CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD, Uint),
    QUERY(CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD, Uint),
    QUERY(CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD, Uint),
    QUERY(CL_DEVICE_LOCAL_MEM_BANKS_AMD, Uint),
    QUERY(CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD, Uint),
    QUERY(CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD, Size),
    QUERY(CL_DEVICE_PCIE_ID_AMD, Uint),
    QUERY(CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD, Size),
    QUERY(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD, Size),
    QUERY(CL_DEVICE_PROFILING_TIMER_OFFSET_AMD, Ulong),
    QUERY(CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD, Uint),
    QUERY(CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD, Uint),
    QUERY(CL_DEVICE_SIMD_WIDTH_AMD, Uint),
    QUERY(CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD, Uint),
    QUERY(CL_DEVICE_WAVEFRONT_WIDTH_AMD, Uint),
    QUERY(CL_DEVICE_FEATURE_CAPABILITIES_INTEL, Ulong),
    QUERY(CL_DEVICE_ID_INTEL, Uint),
    QUERY(CL_DEVICE_IP_VERSION_INTEL, Uint),
    QUERY(CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL, Uint),
    QUERY(CL_DEVICE_NUM_SLICES_INTEL, Uint),
    QUERY(CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL, Uint),
    QUERY(CL_DEVICE_NUM_THREADS_PER_EU_INTEL, Uint),
    QUERY(CL_DEVICE_SUB_GROUP_SIZES_INTEL, Size),
    QUERY(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR, Uint),
    QUERY(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR, Uint),
    QUERY(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, Ulong),
    QUERY(CL_DEVICE_LUID_KHR, Byte),
    QUERY(CL_DEVICE_LUID_VALID_KHR, Uint),
    QUERY(CL_DEVICE_NODE_MASK_KHR, Uint),
    QUERY(CL_DRIVER_UUID_KHR, Byte),
    QUERY(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, Uint),
    QUERY(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, Uint),
    QUERY(CL_DEVICE_GPU_OVERLAP_NV, Uint),
    QUERY(CL_DEVICE_INTEGRATED_MEMORY_NV, Uint),
    QUERY(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, Uint),
    QUERY(CL_DEVICE_REGISTERS_PER_BLOCK_NV, Uint),
    QUERY(CL_DEVICE_WARP_SIZE_NV, Uint),
    // These are missing from the headers.
    {"CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV", 0x4007, Uint},
    {"CL_DEVICE_PCI_BUS_ID_NV", 0x4008, Uint},
    {"CL_DEVICE_PCI_SLOT_ID_NV", 0x4009, Uint},
    {"CL_DEVICE_PCI_DOMAIN_ID_NV", 0x400A, Uint},
    {"CL_DEVICE_MAX_REAL_TIME_COMPUTE_QUEUES_AMD", 0x404D, Uint},
    {"CL_DEVICE_MAX_REAL_TIME_COMPUTE_UNITS_AMD", 0x404E, Uint},
    {"CL_DEVICE_NUM_P2P_DEVICES_AMD", 0x4088, Uint},
    {"CL_DEVICE_P2P_DEVICES_AMD", 0x4089, Size},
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
