// Apple's framework has no layers. DYLD_INSERT_LIBRARIES loads this library instead, and dyld then sends
// every other library's calls to the functions that the section __interpose pairs with the framework's.
#ifdef __APPLE__

#include "layer/interposed.h"
#include "layer/opencl_functions.h"

namespace clgauge::layer {

cl_icd_dispatch functionsBeneath() {
    cl_icd_dispatch framework{};
#define CLGAUGE_TAKE(name, version) framework.name = ::name;
    CLGAUGE_OPENCL_1_2_FUNCTIONS(CLGAUGE_TAKE)
#undef CLGAUGE_TAKE
    return framework;
}

namespace {

template <class Function>
struct Interposition {
    Function* replacement;
    Function* original;
};

template <auto Entry, class Result, class... Arguments>
constexpr Interposition<Result(Arguments...)> interposition(Result (*original)(Arguments...)) {
    return {Interposed<Entry>::call, original};
}

#define CLGAUGE_INTERPOSE(name, version)                                                                     \
    __attribute__((used, section("__DATA,__interpose"))) constexpr auto name##Interposition =                \
        interposition<&cl_icd_dispatch::name>(::name);
CLGAUGE_OPENCL_1_2_FUNCTIONS(CLGAUGE_INTERPOSE)
#undef CLGAUGE_INTERPOSE

} // namespace
} // namespace clgauge::layer

#endif
