#include "objects.h"

#include "dispatch.h"
#include "faults.h"

#include <dlfcn.h>

#include <mutex>
#include <set>

namespace fake {
namespace {

std::mutex objectsMutex;
std::set<const void*> objects;

cl_platform_id loadPocl() {
    void* library = dlopen("libpocl.so.2", RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        rejectScript(dlerror());
    const auto find = reinterpret_cast<decltype(&clGetExtensionFunctionAddress)>(
        dlsym(library, "clGetExtensionFunctionAddress"));
    cl_platform_id platform = nullptr;
    reinterpret_cast<decltype(&clGetPlatformIDs)>(find("clIcdGetPlatformIDsKHR"))(1, &platform, nullptr);
    return platform;
}

cl_platform_id poclPlatform() {
    static const cl_platform_id platform = loadPocl();
    return platform;
}

} // namespace

Object* newObject(void* real, const Object& owner) {
    auto* object = new Object{owner.dispatch, real, owner.scope, owner.notify, owner.notifyData};
    const std::lock_guard lock(objectsMutex);
    objects.insert(object);
    return object;
}

bool isObject(const void* address) {
    const std::lock_guard lock(objectsMutex);
    return objects.contains(address);
}

const std::vector<Object*>& platforms() {
    static const std::vector<Object*> all = [] {
        std::vector<Object*> made;
        for (const PlatformSpec& spec : script().platforms) {
            made.push_back(newObject(poclPlatform(), {.dispatch = new cl_icd_dispatch(dispatchTable(spec)),
                                                      .scope = {.platform = made.size()}}));
        }
        return made;
    }();
    return all;
}

const std::vector<Object*>& devices() {
    static const std::vector<Object*> all = [] {
        cl_device_id real = nullptr;
        pocl().clGetDeviceIDs(poclPlatform(), CL_DEVICE_TYPE_ALL, 1, &real, nullptr);
        std::vector<Object*> made;
        for (const DeviceSpec& spec : script().devices) {
            made.push_back(newObject(real, *platforms().at(spec.platform)));
            made.back()->scope.device = made.size() - 1;
        }
        return made;
    }();
    return all;
}

const cl_icd_dispatch& pocl() {
    return **reinterpret_cast<const cl_icd_dispatch* const*>(poclPlatform());
}

} // namespace fake
