#include "worker/inspect/properties/image_formats.h"

#include "model/spec/error_table.h"
#include "model/spec/property_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace clgauge {
namespace {

// Each list runs on from its first constant without a gap.
constexpr auto orders =
    std::to_array<std::string_view>({"CL_R",    "CL_A",     "CL_RG",    "CL_RA",        "CL_RGB",
                                     "CL_RGBA", "CL_BGRA",  "CL_ARGB",  "CL_INTENSITY", "CL_LUMINANCE",
                                     "CL_Rx",   "CL_RGx",   "CL_RGBx",  "CL_DEPTH",     "CL_DEPTH_STENCIL",
                                     "CL_sRGB", "CL_sRGBx", "CL_sRGBA", "CL_sBGRA",     "CL_ABGR"});
constexpr auto types = std::to_array<std::string_view>(
    {"CL_SNORM_INT8", "CL_SNORM_INT16", "CL_UNORM_INT8", "CL_UNORM_INT16", "CL_UNORM_SHORT_565",
     "CL_UNORM_SHORT_555", "CL_UNORM_INT_101010", "CL_SIGNED_INT8", "CL_SIGNED_INT16", "CL_SIGNED_INT32",
     "CL_UNSIGNED_INT8", "CL_UNSIGNED_INT16", "CL_UNSIGNED_INT32", "CL_HALF_FLOAT", "CL_FLOAT",
     "CL_UNORM_INT24", "CL_UNORM_INT_101010_2"});
static_assert(CL_R + orders.size() - 1 == CL_ABGR &&
              CL_SNORM_INT8 + types.size() - 1 == CL_UNORM_INT_101010_2);

std::string nameIn(std::span<const std::string_view> names, cl_uint first, cl_uint value) {
    return value >= first && value - first < names.size() ? std::string(names[value - first])
                                                          : fmt::format("{:#x}", value);
}

struct Access {
    cl_mem_flags flags;
    std::string_view name;
};

Property formatsOf(const Bench& bench, cl_mem_object_type imageType) {
    constexpr cl_uint mostFormats = 1024;
    std::vector<Access> accesses{{CL_MEM_READ_ONLY, "read"}, {CL_MEM_WRITE_ONLY, "write"}};
    if (bench.device().number("CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS") > 0)
        accesses.push_back({CL_MEM_KERNEL_READ_AND_WRITE, "read-write"});

    std::map<std::pair<cl_uint, cl_uint>, std::set<std::size_t>> found;
    for (std::size_t access = 0; access < accesses.size(); ++access) {
        std::vector<cl_image_format> formats(mostFormats);
        cl_uint count = 0;
        const cl_int status = cl::api.clGetSupportedImageFormats(
            bench.context().get(), accesses[access].flags, imageType, mostFormats, formats.data(), &count);
        if (status != CL_SUCCESS)
            return {.error = errorName(status)};
        for (const cl_image_format& format : std::span(formats).first(std::min(count, mostFormats))) {
            if (format.image_channel_order != 0)
                found[{format.image_channel_order, format.image_channel_data_type}].insert(access);
        }
    }

    std::vector<std::string> lines;
    for (const auto& [format, allowed] : found) {
        std::string& line = lines.emplace_back(nameIn(orders, CL_R, format.first) + " " +
                                               nameIn(types, CL_SNORM_INT8, format.second));
        for (const std::size_t access : allowed)
            line.append(" ").append(accesses[access].name);
    }
    return {.value = std::move(lines)};
}

} // namespace

Properties readImageFormats(const Bench& bench) {
    Properties properties;
    if (flagOf(bench.device().properties(), "CL_DEVICE_IMAGE_SUPPORT") != true)
        return properties;
    for (const PropertyEntry& entry : imageFormatProperties()) {
        if (bench.device().version() >= entry.promise.version)
            properties.emplace(entry.name, formatsOf(bench, entry.code));
    }
    return properties;
}

} // namespace clgauge
