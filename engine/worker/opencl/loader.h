#pragma once

#include "model/spec/opencl_version.h"
#include "worker/opencl/api.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace clgauge::cl {

/// A library cannot be opened or is no OpenCL library. what() holds the linker's message.
class LoadError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Where the entry points come from. Libraries stay loaded: drivers do not survive being unloaded.
class Loader {
public:
    /// The system's ICD loader, or Apple's framework. Throws LoadError.
    static Loader system();

    /// One driver without a loader, called through its platforms' dispatch tables. Throws LoadError.
    static Loader direct(const std::string& library);

    /// The file that the system's loader is looked for under.
    static const char* systemLibrary();

    /// Empty where there are none. Throws Error.
    std::vector<cl_platform_id> platforms() const;

    /// The loader's own clGetICDLoaderInfoOCLICD. Absent without a loader, and from older ones.
    using Describe = Entry<cl_int(CL_API_CALL*)(cl_uint, std::size_t, void*, std::size_t*)>;
    Describe describe() const;

    /// Binds `api` for this platform. A loader checks neither the length nor the entries of a driver's
    /// dispatch table, so whatever the version does not promise is left absent.
    void use(cl_platform_id platform, OpenClVersion version) const;

private:
    Loader() = default;

    void* library_ = nullptr; ///< Null for a driver that is opened directly.
    Entry<decltype(&::clGetPlatformIDs)> listPlatforms_{"clGetPlatformIDs"};
};

/// The file behind a library that this process has loaded, with links resolved. Empty where it is not loaded,
/// and on systems whose drivers are not registered by bare names.
std::string fileOfLoaded(const std::string& library);

/// Of the platform in use. Empty where there are none. Throws Error.
std::vector<cl_device_id> devicesOf(cl_platform_id platform);

} // namespace clgauge::cl
