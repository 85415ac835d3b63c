#include "model/spec/property_table_rows.h"

namespace clgauge::rows {
namespace {

constexpr auto cacheKinds = std::to_array<NamedValue>({
    {CLGAUGE_NAMED(CL_NONE), "none"},
    {CLGAUGE_NAMED(CL_READ_ONLY_CACHE), "read-only"},
    {CLGAUGE_NAMED(CL_READ_WRITE_CACHE), "read and write"},
});

constexpr auto localKinds = std::to_array<NamedValue>({
    {CLGAUGE_NAMED(CL_NONE), "none"},
    {CLGAUGE_NAMED(CL_LOCAL), "dedicated"},
    {CLGAUGE_NAMED(CL_GLOBAL), "part of global memory"},
});

constexpr Promise images = withImages(always);
constexpr Promise imagesFromBuffers = withImages(since(2, 0, "cl_khr_image2d_from_buffer"));

constexpr auto memoryEntries = std::to_array<PropertyEntry>({
    {CLGAUGE_QUERY(CL_DEVICE_GLOBAL_MEM_SIZE), ulongBytes, Group::Memory, always, "Global memory",
     "All that buffers and images can take, including what is in use."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_MEM_ALLOC_SIZE), ulongBytes, Group::Memory, always, "Largest allocation",
     "The limit for one buffer, often a quarter of global memory."},
    {CLGAUGE_QUERY(CL_DEVICE_HOST_UNIFIED_MEMORY), flag, Group::Memory, since(1, 1),
     "Shares the host's memory", "If so, mapping a buffer can avoid a copy."},
    {CLGAUGE_QUERY(CL_DEVICE_ERROR_CORRECTION_SUPPORT), flag, Group::Memory, always, "Error correction",
     "Whether the device's memory has ECC."},
    {CLGAUGE_QUERY(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE), named(Type::Choice, cacheKinds), Group::Memory, always,
     "Cache", "Which accesses to global memory are cached."},
    {CLGAUGE_QUERY(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE), ulongBytes, Group::Memory, always, "Cache size",
     "Drivers differ in which level they report, so the last cache may be much larger."},
    {CLGAUGE_QUERY(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE), uintBytes, Group::Memory, always, "Cache line",
     "Memory moves in pieces of this size, so neighbours should be read together."},
    {CLGAUGE_QUERY(CL_DEVICE_LOCAL_MEM_TYPE), named(Type::Choice, localKinds), Group::Memory, always,
     "Local memory type", "Dedicated local memory is much faster than global memory."},
    {CLGAUGE_QUERY(CL_DEVICE_LOCAL_MEM_SIZE), ulongBytes, Group::Memory, always, "Local memory",
     "What one work-group can share. Using much of it leaves room for fewer groups."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), ulongBytes, Group::Memory, always,
     "Largest constant buffer", "The limit for a buffer passed as __constant."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_CONSTANT_ARGS), count, Group::Memory, always, "Constant arguments",
     "How many __constant arguments one kernel can take."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), sizeBytes, Group::Memory, since(2, 0),
     "Largest global variable", "The limit for one variable at program scope. Zero where there are none."},
    {CLGAUGE_QUERY(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE), sizeBytes, Group::Memory, since(2, 0),
     "Preferred total of global variables", "Beyond this, variables at program scope may be slower."},
    {CLGAUGE_QUERY(CL_DEVICE_MEM_BASE_ADDR_ALIGN),
     {Type::Uint, Unit::Bits},
     Group::Memory,
     always,
     "Buffer alignment",
     "A sub-buffer must start at a multiple of this. It is in bits, not bytes."},
    {CLGAUGE_QUERY(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE), uintBytes, Group::Memory, always,
     "Data type alignment", "An alignment that suits every built-in type."},

    {CLGAUGE_QUERY(CL_DEVICE_SVM_CAPABILITIES), bits(svmBits), Group::SharedMemory, since(2, 0, "cl_amd_svm"),
     "Shared virtual memory (SVM)",
     "Pointers that host and device both use. Coarse-grained memory must be mapped for the host."},

    {CLGAUGE_QUERY(CL_DEVICE_IMAGE_SUPPORT), flag, Group::Images, always, "Images",
     "Whether kernels can use images and samplers."},
    {CLGAUGE_QUERY(CL_DEVICE_IMAGE2D_MAX_WIDTH), pixels, Group::Images, images, "Widest 2-D image",
     "Also the limit for a 1-D image that is not made from a buffer."},
    {CLGAUGE_QUERY(CL_DEVICE_IMAGE2D_MAX_HEIGHT), pixels, Group::Images, images, "Tallest 2-D image",
     "The most rows. The largest allocation limits an image too."},
    {CLGAUGE_QUERY(CL_DEVICE_IMAGE3D_MAX_WIDTH), pixels, Group::Images, images, "Widest 3-D image",
     "The most pixels in a row of a volume."},
    {CLGAUGE_QUERY(CL_DEVICE_IMAGE3D_MAX_HEIGHT), pixels, Group::Images, images, "Tallest 3-D image",
     "The most rows in a slice of a volume."},
    {CLGAUGE_QUERY(CL_DEVICE_IMAGE3D_MAX_DEPTH), pixels, Group::Images, images, "Deepest 3-D image",
     "The most slices in a volume."},
    {CLGAUGE_QUERY(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), pixels, Group::Images, withImages(since(1, 2)),
     "Longest buffer image", "The limit for a 1-D image that is a view of a buffer."},
    {CLGAUGE_QUERY(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), size, Group::Images, withImages(since(1, 2)),
     "Images in an array", "The most layers of a 1-D or 2-D image array."},
    {CLGAUGE_QUERY(CL_DEVICE_IMAGE_PITCH_ALIGNMENT),
     {Type::Uint, Unit::Pixels},
     Group::Images,
     imagesFromBuffers,
     "Row alignment",
     "Rows of a 2-D image made from a buffer must be a multiple of this long."},
    {CLGAUGE_QUERY(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT),
     {Type::Uint, Unit::Pixels},
     Group::Images,
     imagesFromBuffers,
     "Start alignment",
     "Host memory under such an image must start at a multiple of this."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_READ_IMAGE_ARGS), count, Group::Images, images, "Images read",
     "How many read_only images one kernel can take."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_WRITE_IMAGE_ARGS), count, Group::Images, images, "Images written",
     "How many write_only images one kernel can take."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS), count, Group::Images, withImages(since(2, 0)),
     "Images read and written",
     "How many writable images a kernel with read_write ones can take. Zero where it has none."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_SAMPLERS), count, Group::Images, images, "Samplers",
     "How many samplers one kernel can use."},
});

constexpr PropertyShape formats{Type::Strings};
constexpr Promise newerImages = withImages(since(1, 2));

constexpr auto formatEntries = std::to_array<PropertyEntry>({
    {CLGAUGE_QUERY(CL_MEM_OBJECT_IMAGE2D), formats, Group::ImageFormats, images, "2-D image formats",
     "The channel orders and types of pictures."},
    {CLGAUGE_QUERY(CL_MEM_OBJECT_IMAGE3D), formats, Group::ImageFormats, images, "3-D image formats",
     "The channel orders and types of volumes."},
    {CLGAUGE_QUERY(CL_MEM_OBJECT_IMAGE2D_ARRAY), formats, Group::ImageFormats, newerImages,
     "2-D image array formats", "The channel orders and types of stacks of pictures."},
    {CLGAUGE_QUERY(CL_MEM_OBJECT_IMAGE1D), formats, Group::ImageFormats, newerImages, "1-D image formats",
     "The channel orders and types of single rows."},
    {CLGAUGE_QUERY(CL_MEM_OBJECT_IMAGE1D_ARRAY), formats, Group::ImageFormats, newerImages,
     "1-D image array formats", "The channel orders and types of stacks of rows."},
    {CLGAUGE_QUERY(CL_MEM_OBJECT_IMAGE1D_BUFFER), formats, Group::ImageFormats, newerImages,
     "Buffer image formats", "The channel orders and types under which a buffer can be an image."},
});

} // namespace

std::span<const PropertyEntry> memoryRows() {
    return memoryEntries;
}

} // namespace clgauge::rows

namespace clgauge {

std::span<const PropertyEntry> imageFormatProperties() {
    return rows::formatEntries;
}

} // namespace clgauge
