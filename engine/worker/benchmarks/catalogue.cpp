#include "worker/benchmarks/catalogue.h"

namespace clgauge {

const std::vector<Definition>& catalogue() {
    using namespace benchmarks;
    // clang-format off
    static const std::vector<Definition> all{
        fp32(), fp64(), fp16(), int64(), int32(), int16(), int8Dot(), special(),
        matrixUnits(Peak::MatrixFp16), matrixUnits(Peak::MatrixBf16), matrixUnits(Peak::MatrixTf32),
        matrixUnits(Peak::MatrixInt8), matrixUnits(Peak::MatrixFp8), matrixUnits(Peak::MatrixFp64), sustained(),
        memoryRead(), memoryWrite(), memoryCopy(), memoryTriad(), memoryLocal(), memoryImage(), memoryVolume(),
        memoryAtomics(), memoryStride(), memoryCache(), memoryLatency(), memoryIntegrity(),
        transferToDevice(), transferToHost(), transferBoth(),
        launchLatency(), launchRate(), launchBuild(),
        matmul(), stencil(), reduce(),
        queueOverlap(), queuePipeline(), queueBatching(), queueProfiling(),
    };
    // clang-format on
    return all;
}

const Definition* findDefinition(std::string_view id) {
    for (const Definition& definition : catalogue()) {
        if (definition.benchmark.id == id)
            return &definition;
    }
    return nullptr;
}

} // namespace clgauge
