#include "worker/opencl/loader.h"

#include "text/lists.h"

// First, because it needs winsock2.h before the windows.h that cl_icd.h brings in.
#include <uv.h>

#include <CL/cl_icd.h>

#include <algorithm>
#include <filesystem>

#ifdef __linux__
#include <dlfcn.h>
#include <link.h>
#endif

namespace clgauge::cl {
namespace {

constexpr cl_uint mostObjects = 256;

void* open(const std::string& library) {
    uv_lib_t opened{};
    if (uv_dlopen(library.c_str(), &opened) == 0)
        return opened.handle;
    const std::string message = uv_dlerror(&opened);
    uv_dlclose(&opened);
    // Windows ends its messages with a full stop and a line break.
    throw LoadError(message.substr(0, message.find_last_not_of(". \r\n") + 1));
}

void* symbol(void* library, const char* name) {
    uv_lib_t opened{static_cast<decltype(uv_lib_t::handle)>(library), nullptr};
    void* address = nullptr;
    uv_dlsym(&opened, name, &address);
    opened.handle = nullptr;
    uv_dlclose(&opened);
    return address;
}

// One call with room to spare, so that a count that is nonsense or changes between calls does no harm.
template <class Object, class List>
std::vector<Object> listed(const char* call, cl_int noneFound, List list) {
    std::vector<Object> found(mostObjects);
    cl_uint count = 0;
    const cl_int status = list(found.data(), &count);
    if (status == noneFound)
        return {};
    if (status != CL_SUCCESS)
        throw Error(call, status);
    found.resize(std::min(count, mostObjects));
    std::vector<Object> distinct;
    for (Object object : found) {
        if (object)
            addOnce(distinct, object);
    }
    return distinct;
}

} // namespace

const char* Loader::systemLibrary() {
#if defined(_WIN32)
    return "OpenCL.dll";
#elif defined(__APPLE__)
    return "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#else
    return "libOpenCL.so.1";
#endif
}

Loader Loader::system() {
    Loader loader;
    loader.library_ = open(systemLibrary());
    loader.listPlatforms_.bind(symbol(loader.library_, "clGetPlatformIDs"));
    if (!loader.listPlatforms_)
        throw LoadError(std::string(systemLibrary()) + " has no clGetPlatformIDs");
    return loader;
}

Loader Loader::direct(const std::string& library) {
    Entry<decltype(&::clGetExtensionFunctionAddress)> lookUp("clGetExtensionFunctionAddress");
    lookUp.bind(symbol(open(library), lookUp.name()));
    Loader loader;
    if (lookUp)
        loader.listPlatforms_.bind(lookUp("clIcdGetPlatformIDsKHR"));
    if (!loader.listPlatforms_)
        throw LoadError("it has no clIcdGetPlatformIDsKHR, so it is no OpenCL driver");
    return loader;
}

std::vector<cl_platform_id> Loader::platforms() const {
    return listed<cl_platform_id>(
        listPlatforms_.name(), CL_PLATFORM_NOT_FOUND_KHR,
        [&](cl_platform_id* found, cl_uint* count) { return listPlatforms_(mostObjects, found, count); });
}

Loader::Describe Loader::describe() const {
    Entry<decltype(&::clGetExtensionFunctionAddress)> lookUp("clGetExtensionFunctionAddress");
    lookUp.bind(library_ ? symbol(library_, lookUp.name()) : nullptr);
    Describe entry("clGetICDLoaderInfoOCLICD");
    entry.bind(lookUp ? lookUp(entry.name()) : nullptr);
    return entry;
}

void Loader::use(cl_platform_id platform, OpenClVersion version) const {
    // Only an ICD's objects begin with a dispatch table. Those of Apple's framework do not.
    const cl_icd_dispatch* table =
        library_ ? nullptr : *reinterpret_cast<const cl_icd_dispatch* const*>(platform);
#define CLGAUGE_BIND(name, majorNumber, minorNumber)                                                         \
    if (version < OpenClVersion{majorNumber, minorNumber})                                                   \
        api.name.bind(nullptr);                                                                              \
    else                                                                                                     \
        api.name.bind(table ? reinterpret_cast<const void*>(table->name) : symbol(library_, #name));
    CLGAUGE_ENTRY_POINTS(CLGAUGE_BIND)
#undef CLGAUGE_BIND
}

std::string fileOfLoaded([[maybe_unused]] const std::string& library) {
#ifdef __linux__
    void* handle = library.empty() ? nullptr : dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    const link_map* map = nullptr;
    if (std::error_code ignored; handle && dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0)
        return std::filesystem::canonical(map->l_name, ignored).string();
#endif
    return {};
}

std::vector<cl_device_id> devicesOf(cl_platform_id platform) {
    return listed<cl_device_id>(
        api.clGetDeviceIDs.name(), CL_DEVICE_NOT_FOUND, [&](cl_device_id* found, cl_uint* count) {
            return api.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, mostObjects, found, count);
        });
}

} // namespace clgauge::cl
