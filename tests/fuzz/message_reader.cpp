#include "fuzz/promises.h"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    if (!clgauge::test::readerKeepsItsPromise({data, size}))
        std::abort();
    return 0;
}
