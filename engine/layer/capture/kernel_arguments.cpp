#include "layer/capture/kernel_arguments.h"

#include "layer/capture/driver_calls.h"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <optional>
#include <utility>

namespace clgauge::layer::capture {
namespace {

using ArgumentKind = captured::Argument::Kind;

struct GivenArgument {
    captured::Argument argument;
    void* handle = nullptr;
    const void* svm = nullptr;
};

struct KnownKernel {
    std::string name;
    std::map<cl_uint, GivenArgument> arguments;
    bool reachesOtherSvm = false;
};

// Handles stay until they are used again: no number that a program passes is the address of a dead object.
struct KnownObjects {
    std::mutex mutex;
    std::string wanted;
    std::map<cl_kernel, KnownKernel> kernels;
    std::map<const void*, ArgumentKind> handles;
    std::map<std::uintptr_t, std::size_t> svmSizes;

    /// The start and the size of the allocation that holds an address.
    std::optional<std::pair<std::uintptr_t, std::size_t>> svmAround(std::uintptr_t address) const {
        auto next = svmSizes.upper_bound(address);
        if (next == svmSizes.begin() || (--next, address - next->first >= next->second))
            return std::nullopt;
        return *next;
    }
};

KnownObjects& knownObjects() {
    static auto* const all = new KnownObjects;
    return *all;
}

void noteMade(const void* handle, ArgumentKind kind) {
    const std::scoped_lock lock(knownObjects().mutex);
    if (handle)
        knownObjects().handles[handle] = kind;
}

void noteMade(cl_mem memory) {
    noteMade(memory, ArgumentKind::Memory);
}

void noteMade(cl_sampler sampler) {
    noteMade(sampler, ArgumentKind::Sampler);
}

void noteMade(cl_kernel kernel) {
    if (!kernel)
        return;
    std::string name = askText(below.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
    const std::scoped_lock lock(knownObjects().mutex);
    knownObjects().kernels[kernel] = {std::move(name)};
}

template <auto entry, class Handle, class... Parameters>
Handle CL_API_CALL makeNoting(Parameters... parameters) {
    Handle made = (below.*entry)(parameters...);
    noteMade(made);
    return made;
}

template <auto... entries>
void noteWhatIsMadeBy(cl_icd_dispatch& table) {
    ((table.*entries = makeNoting<entries>), ...);
}

cl_int CL_API_CALL makeKernelsNoting(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
    cl_uint own = 0;
    count = count ? count : &own;
    const cl_int status = below.clCreateKernelsInProgram(program, room, kernels, count);
    for (cl_uint index = 0; status == CL_SUCCESS && kernels && index < std::min(room, *count); ++index)
        noteMade(kernels[index]);
    return status;
}

cl_kernel CL_API_CALL cloneNoting(cl_kernel original, cl_int* status) {
    cl_kernel clone = below.clCloneKernel(original, status);
    const std::scoped_lock lock(knownObjects().mutex);
    if (clone)
        knownObjects().kernels[clone] = knownObjects().kernels[original];
    return clone;
}

template <class Change>
cl_int changeIfWanted(cl_int status, cl_kernel kernel, const Change& change) {
    const std::scoped_lock lock(knownObjects().mutex);
    const auto found = knownObjects().kernels.find(kernel);
    if (status == CL_SUCCESS && found != knownObjects().kernels.end() &&
        found->second.name == knownObjects().wanted)
        change(found->second);
    return status;
}

cl_int CL_API_CALL setArgumentNoting(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
    return changeIfWanted(below.clSetKernelArg(kernel, index, size, value), kernel, [&](KnownKernel& known) {
        GivenArgument given{{.kind = value ? ArgumentKind::Value : ArgumentKind::SizeOnly, .size = size}};
        if (const auto* bytes = static_cast<const std::uint8_t*>(value))
            given.argument.value.assign(bytes, bytes + size);
        if (value && size == sizeof given.handle)
            std::memcpy(&given.handle, value, size);
        if (const auto found = knownObjects().handles.find(given.handle);
            found != knownObjects().handles.end())
            given.argument.kind = found->second;
        known.arguments[index] = std::move(given);
    });
}

cl_int CL_API_CALL setPointerNoting(cl_kernel kernel, cl_uint index, const void* pointer) {
    return changeIfWanted(
        below.clSetKernelArgSVMPointer(kernel, index, pointer), kernel, [&](KnownKernel& known) {
            known.arguments[index] = {{.kind = pointer ? ArgumentKind::Memory : ArgumentKind::Value,
                                       .value = std::vector<std::uint8_t>(sizeof pointer)},
                                      nullptr,
                                      pointer};
        });
}

cl_int CL_API_CALL setExecutionNoting(cl_kernel kernel, cl_kernel_exec_info name, std::size_t size,
                                      const void* value) {
    return changeIfWanted(below.clSetKernelExecInfo(kernel, name, size, value), kernel,
                          [&](KnownKernel& known) {
                              if (name == CL_KERNEL_EXEC_INFO_SVM_PTRS)
                                  known.reachesOtherSvm = size > 0;
                          });
}

void* CL_API_CALL allocateSvmNoting(cl_context context, cl_svm_mem_flags flags, std::size_t size,
                                    cl_uint alignment) {
    void* pointer = below.clSVMAlloc(context, flags, size, alignment);
    const auto start = reinterpret_cast<std::uintptr_t>(pointer);
    const std::scoped_lock lock(knownObjects().mutex);
    if (auto& sizes = knownObjects().svmSizes; pointer) {
        // What lay here has been freed by a command, which is not followed.
        if (const auto stale = knownObjects().svmAround(start))
            sizes.erase(stale->first);
        sizes.erase(sizes.lower_bound(start), sizes.lower_bound(start + size));
        sizes[start] = size;
    }
    return pointer;
}

void CL_API_CALL freeSvmNoting(cl_context context, void* pointer) {
    {
        const std::scoped_lock lock(knownObjects().mutex);
        knownObjects().svmSizes.erase(reinterpret_cast<std::uintptr_t>(pointer));
    }
    below.clSVMFree(context, pointer);
}

captured::Memory describeSvm(const void* pointer, const std::string& subject) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    const std::scoped_lock lock(knownObjects().mutex);
    const auto allocation = knownObjects().svmAround(address);
    if (!allocation)
        throw Obstacle(subject + " points to memory that is not from clSVMAlloc, so its length is unknown");
    const auto [start, size] = *allocation;
    return {start + size - address, start, address - start, true, CL_MEM_OBJECT_BUFFER};
}

void describeImage(cl_mem image, captured::Memory& memory) {
    const auto extent = [&](cl_image_info name) {
        return ask<std::size_t>(below.clGetImageInfo, image, name);
    };
    const auto format = ask<cl_image_format>(below.clGetImageInfo, image, CL_IMAGE_FORMAT);
    memory.order = format.image_channel_order;
    memory.channelType = format.image_channel_data_type;
    memory.extents = {extent(CL_IMAGE_WIDTH)};
    if (memory.type == CL_MEM_OBJECT_IMAGE2D || memory.type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
        memory.type == CL_MEM_OBJECT_IMAGE3D)
        memory.extents.push_back(extent(CL_IMAGE_HEIGHT));
    if (memory.type == CL_MEM_OBJECT_IMAGE3D)
        memory.extents.push_back(extent(CL_IMAGE_DEPTH));
    if (memory.type == CL_MEM_OBJECT_IMAGE1D_ARRAY || memory.type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        memory.extents.push_back(extent(CL_IMAGE_ARRAY_SIZE));
    memory.bytes = extent(CL_IMAGE_ELEMENT_SIZE);
    for (const std::size_t one : memory.extents)
        memory.bytes *= one;
}

captured::Memory describeMemory(cl_mem object, const std::string& subject) {
    captured::Memory memory{.bytes = ask<std::size_t>(below.clGetMemObjectInfo, object, CL_MEM_SIZE),
                            .type = ask<cl_mem_object_type>(below.clGetMemObjectInfo, object, CL_MEM_TYPE)};
    if (memory.type == CL_MEM_OBJECT_PIPE)
        throw Obstacle(subject + " is a pipe");
    if (memory.type != CL_MEM_OBJECT_BUFFER)
        describeImage(object, memory);
    for (cl_mem part = object; part;
         part = ask<cl_mem>(below.clGetMemObjectInfo, part, CL_MEM_ASSOCIATED_MEMOBJECT)) {
        memory.root = reinterpret_cast<std::uintptr_t>(part);
        memory.offset += ask<std::size_t>(below.clGetMemObjectInfo, part, CL_MEM_OFFSET);
    }
    return memory;
}

bool isSameMemory(const captured::Memory& one, const captured::Memory& other) {
    return one.root == other.root && one.offset == other.offset && one.bytes == other.bytes &&
           one.type == other.type && one.extents == other.extents && one.order == other.order &&
           one.channelType == other.channelType;
}

void describeSampler(cl_sampler sampler, captured::Argument& argument) {
    argument.normalised = ask<cl_bool>(below.clGetSamplerInfo, sampler, CL_SAMPLER_NORMALIZED_COORDS);
    argument.addressing =
        ask<cl_addressing_mode>(below.clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE);
    argument.filter = ask<cl_filter_mode>(below.clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE);
}

} // namespace

void followArguments(cl_icd_dispatch& table, const std::string& wanted) {
    using Table = cl_icd_dispatch;
    knownObjects().wanted = wanted;
    noteWhatIsMadeBy<&Table::clCreateBuffer, &Table::clCreateBufferWithProperties, &Table::clCreateSubBuffer,
                     &Table::clCreateImage, &Table::clCreateImageWithProperties, &Table::clCreateImage2D,
                     &Table::clCreateImage3D, &Table::clCreatePipe, &Table::clCreateFromGLBuffer,
                     &Table::clCreateFromGLTexture, &Table::clCreateFromGLTexture2D,
                     &Table::clCreateFromGLTexture3D, &Table::clCreateFromGLRenderbuffer,
                     &Table::clCreateSampler, &Table::clCreateSamplerWithProperties, &Table::clCreateKernel>(
        table);
    table.clCreateKernelsInProgram = makeKernelsNoting;
    table.clCloneKernel = cloneNoting;
    table.clSetKernelArg = setArgumentNoting;
    table.clSetKernelArgSVMPointer = setPointerNoting;
    table.clSetKernelExecInfo = setExecutionNoting;
    table.clSVMAlloc = allocateSvmNoting;
    table.clSVMFree = freeSvmNoting;
}

std::string nameOfKernel(cl_kernel kernel) {
    const std::scoped_lock lock(knownObjects().mutex);
    const auto found = knownObjects().kernels.find(kernel);
    return found == knownObjects().kernels.end() ? "" : found->second.name;
}

std::vector<MemorySource> describeArguments(cl_kernel kernel, captured::Launch& launch) {
    KnownKernel known = [&] {
        const std::scoped_lock lock(knownObjects().mutex);
        return knownObjects().kernels[kernel];
    }();
    if (known.reachesOtherSvm)
        throw Obstacle("it follows pointers into shared virtual memory that is no argument "
                       "(CL_KERNEL_EXEC_INFO_SVM_PTRS), and that would lie elsewhere in a replay");
    std::vector<MemorySource> sources;
    const auto count = ask<cl_uint>(below.clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
    for (cl_uint index = 0; index < count; ++index) {
        const std::string subject = "its argument " + std::to_string(index);
        if (!known.arguments.contains(index))
            throw Obstacle(subject + " was set through an extension, as Intel's unified shared memory is");
        auto& [argument, handle, svm] = known.arguments[index];
        if (argument.kind == ArgumentKind::Value && holdsSvmPointer(argument.value))
            throw Obstacle(subject +
                           " holds a pointer into shared virtual memory, which would lie elsewhere in "
                           "a replay");
        if (argument.kind == ArgumentKind::Sampler)
            describeSampler(static_cast<cl_sampler>(handle), argument);
        if (argument.kind == ArgumentKind::Memory) {
            const MemorySource source{static_cast<cl_mem>(handle), svm};
            const captured::Memory memory =
                svm ? describeSvm(svm, subject) : describeMemory(source.object, subject);
            while (argument.memory < sources.size() &&
                   !isSameMemory(launch.memories[argument.memory], memory))
                ++argument.memory;
            if (argument.memory == sources.size()) {
                launch.memories.push_back(memory);
                sources.push_back(source);
            }
        }
        launch.arguments.push_back(std::move(argument));
    }
    return sources;
}

bool holdsSvmPointer(const std::vector<std::uint8_t>& bytes) {
    const std::scoped_lock lock(knownObjects().mutex);
    std::uintptr_t word = 0;
    for (std::size_t at = 0; !knownObjects().svmSizes.empty() && at + sizeof word <= bytes.size();
         at += sizeof word) {
        std::memcpy(&word, &bytes[at], sizeof word);
        if (knownObjects().svmAround(word))
            return true;
    }
    return false;
}

} // namespace clgauge::layer::capture
