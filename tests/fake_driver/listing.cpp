#include "entries.h"
#include "forward.h"
#include "queries.h"

#include <algorithm>
#include <cstring>

namespace fake {
namespace {

template <Handle Type>
cl_int answerList(const std::vector<Object*>& objects, cl_uint capacity, Type* found, cl_uint* count) {
    for (std::size_t index = 0; found && index < std::min<std::size_t>(capacity, objects.size()); ++index)
        found[index] = reinterpret_cast<Type>(objects[index]);
    if (count)
        *count = effect().garbage ? 0xA5A5A5A5 : static_cast<cl_uint>(objects.size());
    return CL_SUCCESS;
}

bool isTooNew(const Object& object, cl_uint query) {
    return predates(script().platforms.at(object.scope.platform.value()).version, query);
}

} // namespace

cl_int answerWith(std::string_view bytes, size_t size, void* value, size_t* needed) {
    if (value && size < bytes.size())
        return CL_INVALID_VALUE;
    if (value)
        std::memcpy(value, bytes.data(), bytes.size());
    if (needed)
        *needed = bytes.size();
    return CL_SUCCESS;
}

cl_int getPlatformIDs(cl_uint capacity, cl_platform_id* found, cl_uint* count) {
    return answerList(platforms(), capacity, found, count);
}

cl_int getPlatformInfo(cl_platform_id platform, cl_uint query, size_t size, void* value, size_t* needed) {
    if (isTooNew(*objectOf(platform), query))
        return CL_INVALID_VALUE;
    return FORWARD(clGetPlatformInfo)(platform, query, size, value, needed);
}

cl_int getDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id* found,
                    cl_uint* count) {
    std::vector<Object*> matching;
    for (Object* device : devices()) {
        if (device->scope.platform == objectOf(platform)->scope.platform &&
            (type & (device->device().type | CL_DEVICE_TYPE_DEFAULT)))
            matching.push_back(device);
    }
    answerList(matching, capacity, found, count);
    return matching.empty() ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

cl_int getDeviceInfo(cl_device_id device, cl_uint query, size_t size, void* value, size_t* needed) {
    if (isTooNew(*objectOf(device), query))
        return CL_INVALID_VALUE;
    if (query == CL_DEVICE_PLATFORM) {
        const void* platform = platforms().at(objectOf(device)->device().platform);
        return answerWith({reinterpret_cast<const char*>(&platform), sizeof platform}, size, value, needed);
    }
    return FORWARD(clGetDeviceInfo)(device, query, size, value, needed);
}

cl_context createContext(const cl_context_properties* /*properties*/, cl_uint count, const cl_device_id* list,
                         Notify notify, void* notifyData, cl_int* error) {
    // The properties name this driver's platform, which PoCL would refuse.
    cl_context context = FORWARD(clCreateContext)(nullptr, count, list, notify, notifyData, error);
    if (context) {
        objectOf(context)->notify = notify;
        objectOf(context)->notifyData = notifyData;
    }
    return context;
}

} // namespace fake
