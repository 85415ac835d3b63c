#include "system/sensors/sensor_library.h"

#include <uv.h>

namespace clgauge {

SensorLibrary::SensorLibrary(const std::string& name) {
    uv_lib_t library{};
    if (uv_dlopen(name.c_str(), &library) == 0)
        handle_ = library.handle;
    else
        uv_dlclose(&library);
}

void* SensorLibrary::find(const char* name) const {
    if (!handle_)
        return nullptr;
    uv_lib_t library{static_cast<decltype(uv_lib_t::handle)>(handle_), nullptr};
    void* address = nullptr;
    uv_dlsym(&library, name, &address);
    // This frees only the message of a failure.
    library.handle = nullptr;
    uv_dlclose(&library);
    return address;
}

} // namespace clgauge
