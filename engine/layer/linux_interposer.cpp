// Where the program's loader has no layers, this library is found in its place, as libOpenCL.so.1. It exports
// all that a loader does, and passes each call on to the program's own.
#include <cstdlib>

#ifdef __GLIBC__

#include "layer/interposed.h"
#include "layer/opencl_functions.h"
#include "recording/log/log_format.h"

#include <dlfcn.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace clgauge::layer {
namespace {

void* displaced = nullptr;

// Not at the first call, by when the recording may have ended and its links have gone.
__attribute__((constructor)) void openDisplacedLoader() {
    // Once loaded, the loader would answer to this name. A program that came by way of libOpenCL.so has not
    // yet given it to this library.
    dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD);
    displaced = dlopen(logged::displacedLoader, RTLD_LAZY | RTLD_LOCAL);
    dlerror();
}

} // namespace

cl_icd_dispatch functionsBeneath() {
    cl_icd_dispatch loader{};
    if (!displaced)
        return loader;
#define CLGAUGE_TAKE(name, version)                                                                          \
    loader.name = reinterpret_cast<decltype(loader.name)>(dlsym(displaced, #name));
    CLGAUGE_OPENCL_FUNCTIONS(CLGAUGE_TAKE)
#undef CLGAUGE_TAKE
    // Looking for what an older loader lacks has left an error, which the program might take for its own.
    dlerror();
    return loader;
}

// An indirect function lets a template's instance bear a name, without its parameters being spelt out.
#define CLGAUGE_EXPORT(name, version)                                                                        \
    extern "C" decltype(cl_icd_dispatch::name) name##Resolver() {                                            \
        return Interposed<&cl_icd_dispatch::name>::call;                                                     \
    }                                                                                                        \
    extern "C" __attribute__((visibility("default"), ifunc(#name "Resolver")))                               \
    std::remove_pointer_t<decltype(cl_icd_dispatch::name)>                                                   \
        name##Exported;                                                                                      \
    __asm__(".symver " #name "Exported, " #name "@@OPENCL_" #version);
CLGAUGE_OPENCL_FUNCTIONS(CLGAUGE_EXPORT)
#undef CLGAUGE_EXPORT

// OpenCL 3.1's one new function, which the table of older headers lacks. There is nothing to record in it.
extern "C" __attribute__((visibility("default"))) cl_int
suggestLocalSizeExported(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                         const std::size_t* offset, const std::size_t* global, std::size_t* local) {
    const auto suggest = reinterpret_cast<decltype(&suggestLocalSizeExported)>(
        displaced ? dlsym(displaced, "clGetKernelSuggestedLocalWorkSize") : nullptr);
    return suggest ? suggest(queue, kernel, dimensions, offset, global, local) : CL_INVALID_OPERATION;
}
__asm__(".symver suggestLocalSizeExported, clGetKernelSuggestedLocalWorkSize@@OPENCL_3.1");

} // namespace clgauge::layer

#pragma GCC diagnostic pop

#endif
