#include "worker/inspect/properties/image_formats.h"

#include "model/spec/error_table.h"
#include "model/spec/image_format_table.h"
#include "model/spec/property_table.h"

#include <algorithm>
#include <map>
#include <set>

namespace clgauge {
namespace {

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
        std::string& line =
            lines.emplace_back(channelOrderName(format.first) + " " + channelTypeName(format.second));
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
