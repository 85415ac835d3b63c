// What a loader calls. They are declared here, since CL/cl_layer.h neither exports them nor, before 2025,
// knows the last.

#include "layer/dispatch.h"

#include <cstring>
#include <string_view>

#ifdef _WIN32
#define CLGAUGE_ENTRY_POINT extern "C" __declspec(dllexport) cl_int CL_API_CALL
#else
#define CLGAUGE_ENTRY_POINT extern "C" __attribute__((visibility("default"))) cl_int
#endif

CLGAUGE_ENTRY_POINT clGetLayerInfo(cl_uint query, std::size_t room, void* value, std::size_t* size) {
    constexpr cl_uint versionQuery = 0x4240;
    constexpr cl_uint nameQuery = 0x4241;
    constexpr cl_uint version = 100;
    constexpr std::string_view name = "clgauge";
    const std::size_t bytes = query == versionQuery ? sizeof version : name.size() + 1;
    if ((query != versionQuery && query != nameQuery) || (value && room < bytes))
        return CL_INVALID_VALUE;
    if (value)
        std::memcpy(value, query == versionQuery ? static_cast<const void*>(&version) : name.data(), bytes);
    if (size)
        *size = bytes;
    return CL_SUCCESS;
}

CLGAUGE_ENTRY_POINT clInitLayer(cl_uint entries, const cl_icd_dispatch* beneath, cl_uint* ownEntries,
                                const cl_icd_dispatch** own) {
    if (!beneath || !ownEntries || !own)
        return CL_INVALID_VALUE;
    const cl_icd_dispatch* table = clgauge::layer::dispatchOver(*beneath, entries);
    *own = table ? table : beneath;
    *ownEntries = table ? static_cast<cl_uint>(sizeof *table / sizeof(void*)) : entries;
    return CL_SUCCESS;
}

// The Khronos loader passes over a layer that lacks this.
CLGAUGE_ENTRY_POINT clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch* beneath,
                                              cl_uint* ownEntries, const cl_icd_dispatch** own,
                                              const void* /*properties*/) {
    return clInitLayer(entries, beneath, ownEntries, own);
}
