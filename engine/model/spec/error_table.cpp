#include "model/spec/error_table.h"

#include "text/strings.h"

#include <algorithm>
#include <array>

namespace clgauge {
namespace {

// clang-format off
constexpr auto errors = std::to_array<ErrorEntry>({
    {0, "CL_SUCCESS", "Not an error. For an enqueue call it means only that the command was accepted.",
     "If the result is wrong all the same, check what clFinish returns and the status of the command's event."},
    {-1, "CL_DEVICE_NOT_FOUND", "The platform has no device of the type asked for, as when a CPU-only platform is asked for GPUs.",
     "Go on to the next platform, or ask for CL_DEVICE_TYPE_ALL. 'clgauge devices' shows what each platform has."},
    {-2, "CL_DEVICE_NOT_AVAILABLE", "The device is listed but cannot be used now: it is held exclusively, was removed, or has been reset.",
     "CL_DEVICE_AVAILABLE, the device's compute mode, and whether another program holds it."},
    {-3, "CL_COMPILER_NOT_AVAILABLE", "The driver has no compiler for source code, as on many embedded devices and FPGAs.",
     "CL_DEVICE_COMPILER_AVAILABLE. Install the driver's compiler, or load a prebuilt binary."},
    {-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE", "Device memory ran out. Many drivers allocate at first use, so this can come from a launch or a transfer.",
     "The total size of live buffers, buffers never released, and the memory that other programs hold."},
    {-5, "CL_OUT_OF_RESOURCES", "Often a kernel that went out of bounds or was stopped by a watchdog; otherwise too many registers or too much local memory.",
     "The indexing and run time of the last kernel enqueued, since a later call often reports the fault. Then try a smaller local size."},
    {-6, "CL_OUT_OF_HOST_MEMORY", "The driver could not allocate on the host. Some drivers also answer so when they cannot open the device.",
     "Leaked events, commands enqueued without ever waiting, the process's memory limits, and access to the device files."},
    {-7, "CL_PROFILING_INFO_NOT_AVAILABLE", "The queue was made without profiling, the command has not finished, or the event is a user event.",
     "Create the queue with CL_QUEUE_PROFILING_ENABLE and wait for the event before asking."},
    {-8, "CL_MEM_COPY_OVERLAP", "The source and the destination of a copy share bytes.",
     "Offsets and sizes, including those of sub-buffers of one buffer. Copy through a second buffer."},
    {-9, "CL_IMAGE_FORMAT_MISMATCH", "The two images of a copy differ in channel order or channel type.",
     "Give both one format, or convert in a kernel."},
    {-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED", "The device lacks this channel order and type for this kind of image and access.",
     "The image formats in 'clgauge info'. Three-channel formats are rare; RGBA is the safe choice."},
    {-11, "CL_BUILD_PROGRAM_FAILURE", "The source did not compile or link for a device.",
     "The build log (CL_PROGRAM_BUILD_LOG), the -cl-std option, and the extensions that the source needs."},
    {-12, "CL_MAP_FAILURE", "The region could not be mapped into the host's address space.",
     "Map a smaller region, unmap earlier ones, or create the buffer with CL_MEM_ALLOC_HOST_PTR."},
    {-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET", "A sub-buffer starts at an offset that the device cannot address.",
     "The origin must be a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, which is in bits, not bytes."},
    {-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", "A command that this call waited for has failed.",
     "CL_EVENT_COMMAND_EXECUTION_STATUS of each event: a negative status is the real error."},
    {-15, "CL_COMPILE_PROGRAM_FAILURE", "clCompileProgram could not compile the source.",
     "The build log, and the names given to embedded headers."},
    {-16, "CL_LINKER_NOT_AVAILABLE", "The driver cannot link separately compiled programs.",
     "CL_DEVICE_LINKER_AVAILABLE. Build one source with clBuildProgram instead."},
    {-17, "CL_LINK_PROGRAM_FAILURE", "A function is missing from, or defined twice in, the programs being linked.",
     "The build log of the linked program, and the list of inputs."},
    {-18, "CL_DEVICE_PARTITION_FAILED", "The way of partitioning is supported, but the device cannot be divided further.",
     "CL_DEVICE_PARTITION_MAX_SUB_DEVICES and the affinity domains that the device lists."},
    {-19, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE", "The program kept no argument names and types.",
     "Build it from source with -cl-kernel-arg-info."},
    {-30, "CL_INVALID_VALUE", "An argument is wrong: an unknown query or flag, too small a result buffer, or a region outside its buffer.",
     "Sizes in bytes rather than elements, offsets, and whether the device's version has the query. Apple also refuses queue modes with it."},
    {-31, "CL_INVALID_DEVICE_TYPE", "The device type is no combination of CL_DEVICE_TYPE bits.",
     "The type argument; zero is not a type."},
    {-32, "CL_INVALID_PLATFORM", "The platform handle is not valid, or is null where the loader picks no default.",
     "Pass a handle from clGetPlatformIDs, also as CL_CONTEXT_PLATFORM."},
    {-33, "CL_INVALID_DEVICE", "The device handle is not valid, or does not belong to this context or program.",
     "That the context, the queue and the program were made for the same device of the same platform."},
    {-34, "CL_INVALID_CONTEXT", "The context was released or never made, or objects of two contexts meet in one call.",
     "The result of clCreateContext, and the context of each buffer, kernel and event in the call."},
    {-35, "CL_INVALID_QUEUE_PROPERTIES", "The device does not offer this kind of queue, most often an out-of-order one.",
     "CL_DEVICE_QUEUE_PROPERTIES. 'clgauge doctor' tries each kind."},
    {-36, "CL_INVALID_COMMAND_QUEUE", "The queue was released or never made. On NVIDIA's driver it also follows a kernel that went out of bounds.",
     "The result of creating the queue, then the memory accesses of the last kernel."},
    {-37, "CL_INVALID_HOST_PTR", "A host pointer came without CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR, or one of those without a pointer.",
     "That the flags and the pointer agree."},
    {-38, "CL_INVALID_MEM_OBJECT", "The buffer or image was released, never made, or is of the wrong kind.",
     "That clSetKernelArg gets the address of the cl_mem, and that the object is still alive."},
    {-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", "The format is null, or its channel order and type cannot go together.",
     "Both members of cl_image_format. CL_RGB takes packed types only."},
    {-40, "CL_INVALID_IMAGE_SIZE", "An image's extent or pitch is zero or beyond the device's limits.",
     "The CL_DEVICE_IMAGE limits, and that the row pitch is in bytes."},
    {-41, "CL_INVALID_SAMPLER", "The sampler was released or never made.",
     "That a sampler_t argument gets the address of a live cl_sampler."},
    {-42, "CL_INVALID_BINARY", "The binary is cut short, or was built for another device or driver version.",
     "Clear cached binaries and rebuild from source; read binaries in binary mode."},
    {-43, "CL_INVALID_BUILD_OPTIONS", "The compiler does not know one of the options.",
     "Options of another vendor, a -cl-std that the device lacks, and include paths with spaces."},
    {-44, "CL_INVALID_PROGRAM", "The program was released or never made.",
     "The result of the clCreateProgram call."},
    {-45, "CL_INVALID_PROGRAM_EXECUTABLE", "The program has not been built successfully for this device.",
     "The result of clBuildProgram, also after loading a binary, and its list of devices."},
    {-46, "CL_INVALID_KERNEL_NAME", "The program has no kernel of that name.",
     "The spelling, the __kernel qualifier, and preprocessor conditions around the function."},
    {-47, "CL_INVALID_KERNEL_DEFINITION", "The kernel's arguments differ between the devices that the program was built for.",
     "Preprocessor conditions that change its signature."},
    {-48, "CL_INVALID_KERNEL", "The kernel was released or never made.",
     "The result of clCreateKernel."},
    {-49, "CL_INVALID_ARG_INDEX", "The kernel has fewer arguments than this index needs.",
     "Indices start at zero; compare with CL_KERNEL_NUM_ARGS."},
    {-50, "CL_INVALID_ARG_VALUE", "The value does not suit the argument: data for a __local pointer, or null for a scalar.",
     "A __local argument takes a size and a null value. An image's access flags must suit its qualifier."},
    {-51, "CL_INVALID_ARG_SIZE", "The size given is not that of the argument's type.",
     "sizeof(cl_mem) for a buffer, the cl_ types for scalars, the padding of structs, and a __local size above zero."},
    {-52, "CL_INVALID_KERNEL_ARGS", "At least one argument has not been set.",
     "That every clSetKernelArg was called and succeeded."},
    {-53, "CL_INVALID_WORK_DIMENSION", "The number of dimensions is zero or more than the device has.",
     "That work_dim is 1, 2 or 3."},
    {-54, "CL_INVALID_WORK_GROUP_SIZE", "The local size does not divide the global size, holds more work-items than this kernel allows, or is not its reqd_work_group_size.",
     "CL_KERNEL_WORK_GROUP_SIZE, which can be far below the device's limit. Round the global size up, or pass null as the local size."},
    {-55, "CL_INVALID_WORK_ITEM_SIZE", "The local size is too large in one dimension.",
     "CL_DEVICE_MAX_WORK_ITEM_SIZES: the second and third limits can be as low as 1."},
    {-56, "CL_INVALID_GLOBAL_OFFSET", "Offset plus global size overflows the device's size_t, or the device has OpenCL 1.0, which has no offsets.",
     "The offset and CL_DEVICE_ADDRESS_BITS; pass null for none."},
    {-57, "CL_INVALID_EVENT_WAIT_LIST", "The wait list and its count disagree, or it holds an event that is not valid.",
     "That an empty list is null with a count of zero, and that no event was released too early."},
    {-58, "CL_INVALID_EVENT", "The event was released, or the call that was to make it failed.",
     "The result of that call, and the balance of retains and releases."},
    {-59, "CL_INVALID_OPERATION", "The device lacks the feature (OpenCL 3.0 makes SVM, pipes and more optional), or the object's state forbids the call.",
     "The feature in 'clgauge info', a buffer's host access flags, and kernels still attached to a program being rebuilt."},
    {-60, "CL_INVALID_GL_OBJECT", "The OpenGL object does not exist, has no storage, or is of another kind.",
     "That it is complete, and that the OpenCL context shares with its OpenGL context."},
    {-61, "CL_INVALID_BUFFER_SIZE", "The size is zero or more than one allocation may hold.",
     "CL_DEVICE_MAX_MEM_ALLOC_SIZE, often a quarter of the memory, and overflow in computing the size."},
    {-62, "CL_INVALID_MIP_LEVEL", "The texture has no such mipmap level, or the driver shares only level zero.",
     "The level, and the extension cl_khr_mipmap_image."},
    {-63, "CL_INVALID_GLOBAL_WORK_SIZE", "The global size is beyond the device's size_t or, before OpenCL 2.1, null or zero.",
     "That the sizes are an array of size_t, not of int, and that empty launches are skipped."},
    {-64, "CL_INVALID_PROPERTY", "A property list holds an unknown name, a bad value or one name twice.",
     "That the list is name and value pairs ending in zero."},
    {-65, "CL_INVALID_IMAGE_DESCRIPTOR", "The members of cl_image_desc do not fit together.",
     "Zero the struct first. Pitches must be zero without a host pointer or buffer."},
    {-66, "CL_INVALID_COMPILER_OPTIONS", "clCompileProgram does not know one of the options.",
     "Options of another vendor, and linker options given to the compiler."},
    {-67, "CL_INVALID_LINKER_OPTIONS", "clLinkProgram does not know one of the options.",
     "Compiler options, such as -D, given to the linker."},
    {-68, "CL_INVALID_DEVICE_PARTITION_COUNT", "More sub-devices or compute units were asked for than the device has.",
     "CL_DEVICE_PARTITION_MAX_SUB_DEVICES and CL_DEVICE_MAX_COMPUTE_UNITS."},
    {-69, "CL_INVALID_PIPE_SIZE", "The packet size or the number of packets is zero, or a packet is too large.",
     "CL_DEVICE_PIPE_MAX_PACKET_SIZE."},
    {-70, "CL_INVALID_DEVICE_QUEUE", "A queue_t argument was given something other than an on-device queue.",
     "That the queue was made with CL_QUEUE_ON_DEVICE."},
    {-71, "CL_INVALID_SPEC_ID", "The SPIR-V module has no specialisation constant of that number.",
     "The SpecId decorations in the module."},
    {-72, "CL_MAX_SIZE_RESTRICTION_EXCEEDED", "An argument is larger than the limit that the kernel declares for it.",
     "The MaxByteOffset decoration in the SPIR-V module."},
    {-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR", "The OpenGL context to share with is not valid, or runs on another device.",
     "That it is current, and that OpenGL and OpenCL use the same GPU and driver."},
    {-1001, "CL_PLATFORM_NOT_FOUND_KHR", "The loader found no driver that it could load.",
     "That a driver is installed and registered, in a container too. 'clgauge doctor' says why each one fails."},
    {-1002, "CL_INVALID_D3D10_DEVICE_KHR", "The Direct3D 10 device cannot share with this OpenCL device.", "That both are the same adapter."},
    {-1003, "CL_INVALID_D3D10_RESOURCE_KHR", "The Direct3D 10 resource cannot be shared.", "That it belongs to the context's device and is not immutable."},
    {-1004, "CL_D3D10_RESOURCE_ALREADY_ACQUIRED_KHR", "The Direct3D 10 resource was acquired twice.", "That each acquire has its release."},
    {-1005, "CL_D3D10_RESOURCE_NOT_ACQUIRED_KHR", "The Direct3D 10 resource was used or released without being acquired.", "That clEnqueueAcquireD3D10ObjectsKHR comes first."},
    {-1006, "CL_INVALID_D3D11_DEVICE_KHR", "The Direct3D 11 device cannot share with this OpenCL device.", "That both are the same adapter."},
    {-1007, "CL_INVALID_D3D11_RESOURCE_KHR", "The Direct3D 11 resource cannot be shared.", "That it belongs to the context's device and is not immutable."},
    {-1008, "CL_D3D11_RESOURCE_ALREADY_ACQUIRED_KHR", "The Direct3D 11 resource was acquired twice.", "That each acquire has its release."},
    {-1009, "CL_D3D11_RESOURCE_NOT_ACQUIRED_KHR", "The Direct3D 11 resource was used or released without being acquired.", "That clEnqueueAcquireD3D11ObjectsKHR comes first."},
    {-1010, "CL_INVALID_DX9_MEDIA_ADAPTER_KHR", "The DirectX 9 adapter cannot share with this OpenCL device.", "That both are the same adapter."},
    {-1011, "CL_INVALID_DX9_MEDIA_SURFACE_KHR", "The DirectX 9 surface cannot be shared.", "Its format, its memory pool and the adapter that made it."},
    {-1012, "CL_DX9_MEDIA_SURFACE_ALREADY_ACQUIRED_KHR", "The DirectX 9 surface was acquired twice.", "That each acquire has its release."},
    {-1013, "CL_DX9_MEDIA_SURFACE_NOT_ACQUIRED_KHR", "The DirectX 9 surface was used or released without being acquired.", "That clEnqueueAcquireDX9MediaSurfacesKHR comes first."},
    {-1018, "CL_INVALID_PROPERTY_EXT", "A property list holds an unknown name or a bad value.", "That the list is name and value pairs ending in zero."},
    {-1021, "CL_INVALID_D3D9_DEVICE_AMD", "The Direct3D 9 device cannot share with this OpenCL device.", "That both are the same GPU."},
    {-1022, "CL_INVALID_D3D9_RESOURCE_AMD", "The Direct3D 9 resource cannot be shared.", "That it belongs to the context's device."},
    {-1023, "CL_D3D9_RESOURCE_ALREADY_ACQUIRED_AMD", "The Direct3D 9 resource was acquired twice.", "That each acquire has its release."},
    {-1024, "CL_D3D9_RESOURCE_NOT_ACQUIRED_AMD", "The Direct3D 9 resource was used or released without being acquired.", "That it is acquired first."},
    {-1057, "CL_DEVICE_PARTITION_FAILED_EXT", "The device cannot be divided in this way.", "CL_DEVICE_PARTITION_TYPES_EXT."},
    {-1058, "CL_INVALID_PARTITION_COUNT_EXT", "More compute units were asked for than the device has.", "CL_DEVICE_MAX_COMPUTE_UNITS."},
    {-1059, "CL_INVALID_PARTITION_NAME_EXT", "The list names a compute unit that the device lacks.", "The numbers in the list, and its terminator."},
    {-1092, "CL_EGL_RESOURCE_NOT_ACQUIRED_KHR", "The EGL image was used without being acquired.", "That clEnqueueAcquireEGLObjectsKHR comes first."},
    {-1093, "CL_INVALID_EGL_OBJECT_KHR", "The object is not a valid EGL image, or was not made from one.", "The EGL display and image handles."},
    {-1094, "CL_INVALID_ACCELERATOR_INTEL", "The accelerator was released or never made.", "The result of clCreateAcceleratorINTEL."},
    {-1095, "CL_INVALID_ACCELERATOR_TYPE_INTEL", "The type of accelerator is unknown, or not the one that the kernel's argument takes.", "The type given to clCreateAcceleratorINTEL."},
    {-1096, "CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL", "The descriptor does not suit the type of accelerator.", "Its members, and the size given with it."},
    {-1097, "CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL", "The context has no device with this type of accelerator.", "That the device lists the accelerator's extension."},
    {-1098, "CL_INVALID_VA_API_MEDIA_ADAPTER_INTEL", "The VA-API display cannot share with this OpenCL device.", "That both are the same GPU."},
    {-1099, "CL_INVALID_VA_API_MEDIA_SURFACE_INTEL", "The VA-API surface cannot be shared.", "Its format, and that it belongs to the context's display."},
    {-1100, "CL_VA_API_MEDIA_SURFACE_ALREADY_ACQUIRED_INTEL", "The VA-API surface was acquired twice.", "That each acquire has its release."},
    {-1101, "CL_VA_API_MEDIA_SURFACE_NOT_ACQUIRED_INTEL", "The VA-API surface was used or released without being acquired.", "That clEnqueueAcquireVA_APIMediaSurfacesINTEL comes first."},
    {-1106, "CL_PIPE_FULL_INTEL", "The host wrote to a pipe that has no room.", "That a kernel reads from it. Then write again."},
    {-1107, "CL_PIPE_EMPTY_INTEL", "The host read from a pipe that holds no packet.", "That a kernel writes to it. Then read again."},
    {-1108, "CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM", "The kernel called arm_terminate_kernel with ARM_TERMINATION_FAILURE.", "What leads the kernel to that call."},
    {-1121, "CL_CONTEXT_TERMINATED_KHR", "The context was ended with clTerminateContextKHR.", "Release its objects and make a new context."},
    {-1122, "CL_ERROR_RESERVED0_IMG", "A code that Imagination's driver keeps for itself.", "What the driver printed, and its documentation."},
    {-1123, "CL_ERROR_RESERVED1_IMG", "A code that Imagination's driver keeps for itself.", "What the driver printed, and its documentation."},
    {-1124, "CL_ERROR_RESERVED2_IMG", "A code that Imagination's driver keeps for itself.", "What the driver printed, and its documentation."},
    {-1125, "CL_ERROR_RESERVED3_IMG", "A code that Imagination's driver keeps for itself.", "What the driver printed, and its documentation."},
    {-1126, "CL_CANCELLED_IMG", "The command, or one that it waits for, was cancelled before it ran.", "The events given to clCancelCommandsIMG."},
    {-1127, "CL_PAGE_FAULT_IMG", "A page fault happened while the command ran.", "That the kernels keep within their buffers."},
    {-1128, "CL_SAFETY_FAULT_IMG", "Work-group protection found an error while the command ran.", "Whether it happens again. Discard the command's output."},
    {-1129, "CL_GENERAL_FAULT_IMG", "The device had a fault while the command ran.", "What the driver printed, and its documentation."},
    {-1130, "CL_ECC_UNRECOVERED_IMG", "Memory had an error that ECC could not correct while the command ran.", "Whether it happens again. Discard the command's output."},
    {-1138, "CL_INVALID_COMMAND_BUFFER_KHR", "The command buffer was released or never made.", "The result of clCreateCommandBufferKHR."},
    {-1139, "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR", "The list of sync points and its count disagree, or one is unknown.", "That each comes from the same command buffer."},
    {-1140, "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR", "The queue's properties do not suit the command buffer.", "The queue properties that the device requires for command buffers."},
    {-1141, "CL_INVALID_MUTABLE_COMMAND_KHR", "The handle names no changeable command of this command buffer.", "The handle that recording the command gave."},
    {-1142, "CL_INVALID_SEMAPHORE_KHR", "The semaphore was released or never made.", "The result of clCreateSemaphoreWithPropertiesKHR."},
});
// clang-format on

template <class Predicate>
const ErrorEntry* firstError(Predicate matches) {
    const auto found = std::find_if(errors.begin(), errors.end(), matches);
    return found == errors.end() ? nullptr : &*found;
}

} // namespace

std::span<const ErrorEntry> errorTable() {
    return errors;
}

const ErrorEntry* findError(int code) {
    return firstError([&](const ErrorEntry& entry) { return entry.code == code; });
}

const ErrorEntry* findError(std::string_view codeOrName) {
    const std::string wanted = lowerCase(trimmed(codeOrName));
    // No error is positive, so "54" can only mean -54.
    return firstError([&](const ErrorEntry& entry) {
        const std::string name = lowerCase(entry.name);
        const std::string code = std::to_string(entry.code);
        return name == wanted || name == "cl_" + wanted || code == wanted || code == "-" + wanted;
    });
}

std::string errorName(int code) {
    const ErrorEntry* entry = findError(code);
    return entry ? std::string(entry->name) : "error " + std::to_string(code);
}

} // namespace clgauge
