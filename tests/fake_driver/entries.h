#pragma once

#include "objects.h"

/// The entry points that do more than forward to PoCL. Each has the signature of its namesake.
namespace fake {

cl_int getPlatformIDs(cl_uint capacity, cl_platform_id* found, cl_uint* count);
cl_int getPlatformInfo(cl_platform_id platform, cl_uint query, size_t size, void* value, size_t* needed);
cl_int getDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id* found,
                    cl_uint* count);
cl_int getDeviceInfo(cl_device_id device, cl_uint query, size_t size, void* value, size_t* needed);
cl_context createContext(const cl_context_properties* properties, cl_uint count, const cl_device_id* list,
                         Notify notify, void* notifyData, cl_int* error);

cl_command_queue createCommandQueue(cl_context context, cl_device_id device, cl_bitfield flags,
                                    cl_int* error);
cl_command_queue createCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                  const cl_queue_properties* properties, cl_int* error);
cl_int releaseMemObject(cl_mem memory);
cl_mem createBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* error);
cl_mem createSubBuffer(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
                       cl_int* error);
cl_program createProgramWithSource(cl_context context, cl_uint count, const char** parts,
                                   const size_t* lengths, cl_int* error);
cl_kernel createKernel(cl_program program, const char* name, cl_int* error);
cl_int createKernelsInProgram(cl_program program, cl_uint capacity, cl_kernel* kernels, cl_uint* count);
cl_int setKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value);
cl_int enqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                            const size_t* offset, const size_t* global, const size_t* local, cl_uint count,
                            const cl_event* after, cl_event* event);
cl_int enqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                         void* host, cl_uint count, const cl_event* after, cl_event* event);
cl_int finish(cl_command_queue queue);
cl_int waitForEvents(cl_uint count, const cl_event* events);
cl_int getEventProfilingInfo(cl_event event, cl_uint query, size_t size, void* value, size_t* needed);

/// The CL_QUEUE_PROPERTIES of a property list.
cl_bitfield flagsIn(const cl_queue_properties* properties);

/// Answers a query with these bytes, by the rules of the specification.
cl_int answerWith(std::string_view bytes, size_t size, void* value, size_t* needed);

} // namespace fake
