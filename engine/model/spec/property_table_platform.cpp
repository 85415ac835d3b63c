#include "model/spec/property_table_rows.h"

namespace clgauge::rows {
namespace {

constexpr auto memoryHandles = std::to_array<NamedValue>({
    {0x2060, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR", "file descriptor"},
    {0x2061, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR", "Windows handle"},
    {0x2062, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR", "global Windows handle"},
    {0x2063, "CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KHR", "Direct3D 11 texture"},
    {0x2064, "CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KMT_KHR", "global Direct3D 11 texture"},
    {0x2065, "CL_EXTERNAL_MEMORY_HANDLE_D3D12_HEAP_KHR", "Direct3D 12 heap"},
    {0x2066, "CL_EXTERNAL_MEMORY_HANDLE_D3D12_RESOURCE_KHR", "Direct3D 12 resource"},
    {0x2067, "CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR", "dma-buf"},
    {0x2069, "CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_NAME_KHR", "named Windows object"},
    {0x2070, "CL_EXTERNAL_MEMORY_HANDLE_ANDROID_HARDWARE_BUFFER_KHR", "Android hardware buffer"},
});

constexpr auto semaphoreHandles = std::to_array<NamedValue>({
    {0x2055, "CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR", "file descriptor"},
    {0x2056, "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR", "Windows handle"},
    {0x2057, "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR", "global Windows handle"},
    {0x2058, "CL_SEMAPHORE_HANDLE_SYNC_FD_KHR", "sync file"},
    {0x2059, "CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR", "Direct3D 12 fence"},
    {0x2068, "CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_NAME_KHR", "named Windows object"},
});

constexpr auto semaphoreKinds = std::to_array<NamedValue>({
    {1, "CL_SEMAPHORE_TYPE_BINARY_KHR", "binary"},
});

constexpr auto platformCommandBufferBits = std::to_array<NamedValue>({
    {1, "CL_COMMAND_BUFFER_PLATFORM_UNIVERSAL_SYNC_KHR", "waiting across devices"},
    {2, "CL_COMMAND_BUFFER_PLATFORM_REMAP_QUEUES_KHR", "moving to other queues"},
    {4, "CL_COMMAND_BUFFER_PLATFORM_AUTOMATIC_REMAP_KHR", "moving automatically"},
});

constexpr Promise externalMemory = with("cl_khr_external_memory");
constexpr Promise semaphores = with("cl_khr_semaphore");
constexpr Promise externalSemaphores = with("cl_khr_external_semaphore");

// A device answers much the same questions about sharing as its platform does.
constexpr auto sharingEntries = std::to_array<PropertyEntry>({
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC), flag, Group::Sharing, since(1, 2),
     "Prefers explicit synchronisation",
     "Whether the program, not the driver, should order work on objects shared with graphics."},
    {"CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", 0x204F, named(Type::Uints, memoryHandles),
     Group::Sharing, externalMemory, "Imports memory from",
     "The handles through which another API's memory becomes a buffer or image."},
    {"CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR", 0x2052,
     named(Type::Uints, memoryHandles), Group::Sharing, externalMemory, "Imports linear images from",
     "The handles whose images are taken to lie row after row."},
    {"CL_DEVICE_SEMAPHORE_TYPES_KHR", 0x204C, named(Type::Uints, semaphoreKinds), Group::Sharing, semaphores,
     "Semaphores", "Unlike an event, a semaphore can be signalled again and again."},
    {"CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", 0x204D, named(Type::Uints, semaphoreHandles),
     Group::Sharing, externalSemaphores, "Imports semaphores from",
     "The handles through which another API's semaphore can be used."},
    {"CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", 0x204E, named(Type::Uints, semaphoreHandles),
     Group::Sharing, externalSemaphores, "Exports semaphores as",
     "The handles through which another API can use a semaphore."},
});

constexpr auto platformEntries = std::to_array<PropertyEntry>({
    {CLGAUGE_QUERY(CL_PLATFORM_NAME), text, Group::Platform, always, "Platform name",
     "A platform is one driver's set of devices. A context cannot span two."},
    {CLGAUGE_QUERY(CL_PLATFORM_VENDOR), text, Group::Platform, always, "Platform vendor",
     "Who wrote the driver."},
    {CLGAUGE_QUERY(CL_PLATFORM_VERSION), text, Group::Platform, always, "Platform version",
     "Decides which functions exist. Calling a newer one can crash."},
    {CLGAUGE_QUERY(CL_PLATFORM_NUMERIC_VERSION), version, Group::Platform, versioned,
     "Numeric platform version", "The platform's version in a form that needs no parsing."},
    {CLGAUGE_QUERY(CL_PLATFORM_PROFILE), text, Group::Platform, always, "Platform profile",
     "The full specification, or its subset for embedded systems."},
    {"CL_PLATFORM_ICD_SUFFIX_KHR", 0x0920, text, Group::Platform, with("cl_khr_icd"), "Function suffix",
     "The ending by which the loader finds this vendor's extension functions."},
    {CLGAUGE_QUERY(CL_PLATFORM_HOST_TIMER_RESOLUTION),
     {Type::Ulong, Unit::Time},
     Group::Platform,
     since(2, 1),
     "Host timer resolution",
     "The step of clGetHostTimer. Zero where device and host clocks cannot be matched."},
    {"CL_PLATFORM_UNLOADABLE_KHR", 0x0921, flag, Group::Platform, with("cl_khr_icd_unloadable"),
     "Can be unloaded", "Whether the loader may close the driver's library when it is done."},
    {"CL_PLATFORM_MAX_KEYS_AMD", 0x403C, size, Group::Platform, with("cl_amd_object_metadata"),
     "Metadata keys", "How many values a program can attach to an object."},
    {"CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR", 0x0908, bits(platformCommandBufferBits), Group::Platform,
     with("cl_khr_command_buffer_multi_device"), "Command buffers across devices",
     "What a recording that spans several devices can do."},
    {"CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR", 0x2044, named(Type::Uints, memoryHandles),
     Group::Platform, externalMemory, "All devices import memory from",
     "The memory handles that every device of the platform takes."},
    {"CL_PLATFORM_SEMAPHORE_TYPES_KHR", 0x2036, named(Type::Uints, semaphoreKinds), Group::Platform,
     semaphores, "Semaphores of all devices",
     "The kinds of semaphore that every device of the platform has."},
    {"CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR", 0x2037, named(Type::Uints, semaphoreHandles),
     Group::Platform, externalSemaphores, "All devices import semaphores from",
     "The semaphore handles that every device of the platform takes."},
    {"CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR", 0x2038, named(Type::Uints, semaphoreHandles),
     Group::Platform, externalSemaphores, "All devices export semaphores as",
     "The semaphore handles that every device of the platform gives."},
    {CLGAUGE_QUERY(CL_PLATFORM_EXTENSIONS), text, Group::Platform, always, "Platform extensions",
     "What every device of the platform offers beyond its version."},
    {CLGAUGE_QUERY(CL_PLATFORM_EXTENSIONS_WITH_VERSION), namedVersions, Group::Platform, versioned,
     "Platform extension versions", "The platform's extensions as a list, each with its version."},
});

constexpr auto loaderEntries = std::to_array<PropertyEntry>({
    {"CL_ICDL_NAME", 3, text, Group::Loader, always, "Loader name",
     "What the library that forwards calls to the drivers calls itself."},
    {"CL_ICDL_VENDOR", 4, text, Group::Loader, always, "Loader vendor",
     "Who wrote the loader. Any loader can serve any driver."},
    {"CL_ICDL_VERSION", 2, text, Group::Loader, always, "Loader release", "The loader's own release number."},
    {"CL_ICDL_OCL_VERSION", 1, text, Group::Loader, always, "Loader's OpenCL version",
     "Functions newer than this are out of reach, whatever the driver has."},
});

} // namespace

std::span<const PropertyEntry> sharingRows() {
    return sharingEntries;
}

} // namespace clgauge::rows

namespace clgauge {

std::span<const PropertyEntry> platformProperties() {
    return rows::platformEntries;
}

std::span<const PropertyEntry> loaderProperties() {
    return rows::loaderEntries;
}

} // namespace clgauge
