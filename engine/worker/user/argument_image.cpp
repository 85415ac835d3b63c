#include "worker/user/argument_image.h"

#include "text/figures.h"
#include "text/lists.h"
#include "worker/measure/bench/failure.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

namespace clgauge {
namespace {

cl_mem_flags accessToImage(const KernelParameter& parameter) {
    return parameter.readOnly    ? CL_MEM_READ_ONLY
           : parameter.writeOnly ? CL_MEM_WRITE_ONLY
                                 : CL_MEM_READ_WRITE;
}

bool hasLayers(const ImageType& type) {
    return type.memoryType == CL_MEM_OBJECT_IMAGE1D_ARRAY || type.memoryType == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

const char* limitOfExtent(const ImageType& type, std::size_t axis) {
    constexpr std::array volume{"CL_DEVICE_IMAGE3D_MAX_WIDTH", "CL_DEVICE_IMAGE3D_MAX_HEIGHT",
                                "CL_DEVICE_IMAGE3D_MAX_DEPTH"};
    if (type.memoryType == CL_MEM_OBJECT_IMAGE3D)
        return volume.at(axis);
    if (type.memoryType == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        return "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE";
    if (hasLayers(type) && axis + 1 == type.dimensions)
        return "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE";
    return axis == 0 ? "CL_DEVICE_IMAGE2D_MAX_WIDTH" : "CL_DEVICE_IMAGE2D_MAX_HEIGHT";
}

std::vector<ImageFormat> supportedFormats(const Bench& bench, const BoundArgument& argument) {
    constexpr cl_uint mostFormats = 1024;
    std::vector<cl_image_format> formats(mostFormats);
    cl_uint count = 0;
    cl::api.clGetSupportedImageFormats.check(bench.context().get(), accessToImage(argument.parameter),
                                             argument.image->type->memoryType, mostFormats, formats.data(),
                                             &count);
    formats.resize(std::min(count, mostFormats));
    return mapped(formats, [](const cl_image_format& format) {
        return ImageFormat{format.image_channel_order, format.image_channel_data_type};
    });
}

} // namespace

void checkImageArgument(const Bench& bench, const BoundArgument& argument) {
    const std::string& name = argument.parameter.name;
    const ImageShape& image = argument.image.value();
    if (flagOf(bench.device().properties(), "CL_DEVICE_IMAGE_SUPPORT") == false)
        throw Unsupported(
            fmt::format("{} is an image, and the device has none (CL_DEVICE_IMAGE_SUPPORT).", name));
    for (std::size_t axis = 0; axis < image.extents.size(); ++axis) {
        const char* query = limitOfExtent(*image.type, axis);
        if (const std::uint64_t most = bench.device().number(query); most > 0 && image.extents[axis] > most)
            throw Unsupported(fmt::format("The image {} has {} pixels, but the device allows {} ({}).", name,
                                          toString(image.extents), most, query));
    }
    const std::vector<ImageFormat> formats = supportedFormats(bench, argument);
    if (contains(formats, image.format))
        return;
    std::vector<std::string> near;
    for (const ImageFormat& format : formats) {
        if (format.channelType == image.format.channelType && format.order >= CL_R && format.order <= CL_ABGR)
            addOnce(near, toString(format));
    }
    throw Unsupported(fmt::format("The device has no {} in the format {}, which {} has. {}", image.type->name,
                                  toString(image.format), name,
                                  near.empty() ? "\"clgauge info\" lists its formats."
                                               : fmt::format("It has {}.", formatList(near))));
}

cl::Memory makeImageArgument(const Bench& bench, const BoundArgument& argument, const Buffer& pixels) {
    const ImageShape& image = argument.image.value();
    std::vector<std::size_t> extents = image.extents;
    cl_image_desc shape{};
    shape.image_type = image.type->memoryType;
    if (hasLayers(*image.type)) {
        shape.image_array_size = extents.back();
        extents.pop_back();
    }
    extents.resize(3);
    shape.image_width = extents[0];
    shape.image_height = extents[1];
    shape.image_depth = extents[2];
    if (shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        shape.buffer = pixels.get();
    return bench.context().image({image.format.order, image.format.channelType}, shape,
                                 accessToImage(argument.parameter));
}

Sampler makeSampler(const Bench& bench, const SamplerSettings& settings) {
    return Sampler(cl::api.clCreateSampler.create(bench.context().get(),
                                                  static_cast<cl_bool>(settings.normalised),
                                                  settings.addressing, settings.filter));
}

} // namespace clgauge
