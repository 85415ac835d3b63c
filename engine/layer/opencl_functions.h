#pragma once

// Each function comes with the version that Linux's loaders give its symbol.

// clang-format off

/// What Apple's framework has too: OpenCL 1.2, without extensions.
#define CLGAUGE_OPENCL_1_2_FUNCTIONS(X) \
    X(clBuildProgram, 1.0) X(clCreateBuffer, 1.0) X(clCreateCommandQueue, 1.0) X(clCreateContext, 1.0) \
    X(clCreateContextFromType, 1.0) X(clCreateImage2D, 1.0) X(clCreateImage3D, 1.0) X(clCreateKernel, 1.0) \
    X(clCreateKernelsInProgram, 1.0) X(clCreateProgramWithBinary, 1.0) X(clCreateProgramWithSource, 1.0) \
    X(clCreateSampler, 1.0) X(clEnqueueBarrier, 1.0) X(clEnqueueCopyBuffer, 1.0) \
    X(clEnqueueCopyBufferToImage, 1.0) X(clEnqueueCopyImage, 1.0) X(clEnqueueCopyImageToBuffer, 1.0) \
    X(clEnqueueMapBuffer, 1.0) X(clEnqueueMapImage, 1.0) X(clEnqueueMarker, 1.0) \
    X(clEnqueueNDRangeKernel, 1.0) X(clEnqueueNativeKernel, 1.0) X(clEnqueueReadBuffer, 1.0) \
    X(clEnqueueReadImage, 1.0) X(clEnqueueTask, 1.0) X(clEnqueueUnmapMemObject, 1.0) \
    X(clEnqueueWaitForEvents, 1.0) X(clEnqueueWriteBuffer, 1.0) X(clEnqueueWriteImage, 1.0) \
    X(clFinish, 1.0) X(clFlush, 1.0) X(clGetCommandQueueInfo, 1.0) X(clGetContextInfo, 1.0) \
    X(clGetDeviceIDs, 1.0) X(clGetDeviceInfo, 1.0) X(clGetEventInfo, 1.0) X(clGetEventProfilingInfo, 1.0) \
    X(clGetExtensionFunctionAddress, 1.0) X(clGetImageInfo, 1.0) X(clGetKernelInfo, 1.0) \
    X(clGetKernelWorkGroupInfo, 1.0) X(clGetMemObjectInfo, 1.0) X(clGetPlatformIDs, 1.0) \
    X(clGetPlatformInfo, 1.0) X(clGetProgramBuildInfo, 1.0) X(clGetProgramInfo, 1.0) \
    X(clGetSamplerInfo, 1.0) X(clGetSupportedImageFormats, 1.0) X(clReleaseCommandQueue, 1.0) \
    X(clReleaseContext, 1.0) X(clReleaseEvent, 1.0) X(clReleaseKernel, 1.0) X(clReleaseMemObject, 1.0) \
    X(clReleaseProgram, 1.0) X(clReleaseSampler, 1.0) X(clRetainCommandQueue, 1.0) X(clRetainContext, 1.0) \
    X(clRetainEvent, 1.0) X(clRetainKernel, 1.0) X(clRetainMemObject, 1.0) X(clRetainProgram, 1.0) \
    X(clRetainSampler, 1.0) X(clSetKernelArg, 1.0) X(clUnloadCompiler, 1.0) X(clWaitForEvents, 1.0) \
    X(clCreateSubBuffer, 1.1) X(clCreateUserEvent, 1.1) X(clEnqueueCopyBufferRect, 1.1) \
    X(clEnqueueReadBufferRect, 1.1) X(clEnqueueWriteBufferRect, 1.1) X(clSetEventCallback, 1.1) \
    X(clSetMemObjectDestructorCallback, 1.1) X(clSetUserEventStatus, 1.1) X(clCompileProgram, 1.2) \
    X(clCreateImage, 1.2) X(clCreateProgramWithBuiltInKernels, 1.2) X(clCreateSubDevices, 1.2) \
    X(clEnqueueBarrierWithWaitList, 1.2) X(clEnqueueFillBuffer, 1.2) X(clEnqueueFillImage, 1.2) \
    X(clEnqueueMarkerWithWaitList, 1.2) X(clEnqueueMigrateMemObjects, 1.2) \
    X(clGetExtensionFunctionAddressForPlatform, 1.2) X(clGetKernelArgInfo, 1.2) X(clLinkProgram, 1.2) \
    X(clReleaseDevice, 1.2) X(clRetainDevice, 1.2) X(clUnloadPlatformCompiler, 1.2)

/// All that a loader exports, up to OpenCL 3.0.
#define CLGAUGE_OPENCL_FUNCTIONS(X) \
    CLGAUGE_OPENCL_1_2_FUNCTIONS(X) X(clCreateEventFromEGLSyncKHR, 1.0) X(clCreateFromEGLImageKHR, 1.0) \
    X(clCreateFromGLBuffer, 1.0) X(clCreateFromGLRenderbuffer, 1.0) X(clCreateFromGLTexture2D, 1.0) \
    X(clCreateFromGLTexture3D, 1.0) X(clEnqueueAcquireEGLObjectsKHR, 1.0) \
    X(clEnqueueAcquireGLObjects, 1.0) X(clEnqueueReleaseEGLObjectsKHR, 1.0) \
    X(clEnqueueReleaseGLObjects, 1.0) X(clGetGLContextInfoKHR, 1.0) X(clGetGLObjectInfo, 1.0) \
    X(clGetGLTextureInfo, 1.0) X(clSetCommandQueueProperty, 1.0) X(clCreateEventFromGLsyncKHR, 1.1) \
    X(clCreateSubDevicesEXT, 1.1) X(clReleaseDeviceEXT, 1.1) X(clRetainDeviceEXT, 1.1) \
    X(clCreateFromGLTexture, 1.2) X(clCreateCommandQueueWithProperties, 2.0) X(clCreatePipe, 2.0) \
    X(clCreateSamplerWithProperties, 2.0) X(clEnqueueSVMFree, 2.0) X(clEnqueueSVMMap, 2.0) \
    X(clEnqueueSVMMemFill, 2.0) X(clEnqueueSVMMemcpy, 2.0) X(clEnqueueSVMUnmap, 2.0) \
    X(clGetKernelSubGroupInfoKHR, 2.0) X(clGetPipeInfo, 2.0) X(clSVMAlloc, 2.0) X(clSVMFree, 2.0) \
    X(clSetKernelArgSVMPointer, 2.0) X(clSetKernelExecInfo, 2.0) X(clCloneKernel, 2.1) \
    X(clCreateProgramWithIL, 2.1) X(clEnqueueSVMMigrateMem, 2.1) X(clGetDeviceAndHostTimer, 2.1) \
    X(clGetHostTimer, 2.1) X(clGetKernelSubGroupInfo, 2.1) X(clSetDefaultDeviceCommandQueue, 2.1) \
    X(clSetProgramReleaseCallback, 2.2) X(clSetProgramSpecializationConstant, 2.2) \
    X(clCreateBufferWithProperties, 3.0) X(clCreateImageWithProperties, 3.0) \
    X(clSetContextDestructorCallback, 3.0)

// clang-format on
