#include "worker/inspect/probes/probe.h"

#include "embedded/pipes_cl.h"
#include "worker/measure/bench/failure.h"

#include <memory>

namespace clgauge {
namespace {

constexpr std::size_t sharedWords = 2;
constexpr std::size_t sharedBytes = sharedWords * sizeof(cl_uint);

auto allocateShared(const Testbed& testbed, cl_svm_mem_flags flags) {
    cl_context context = testbed.bench().context().get();
    const auto release = [context](cl_uint* words) {
        if (!cl::driverLost)
            cl::api.clSVMFree(context, words);
    };
    void* memory = cl::api.clSVMAlloc(context, CL_MEM_READ_WRITE | flags, sharedBytes, 0);
    if (!memory)
        throw Unsupported("clSVMAlloc gave no memory.");
    return std::unique_ptr<cl_uint, decltype(release)>(static_cast<cl_uint*>(memory), release);
}

/// Runs "share" on words that begin with `salt`, and returns what they should then hold.
Words share(Testbed& testbed, cl_uint* words, cl_uint salt) {
    const cl::Kernel kernel(testbed.program(), "share");
    cl::api.clSetKernelArgSVMPointer.check(kernel.get(), 0, words);
    testbed.runOnce(kernel);
    return {salt * 31 + 1, static_cast<cl_uint>(reinterpret_cast<std::uintptr_t>(words))};
}

std::string tryCoarse(Testbed& testbed, std::string& /*progress*/) {
    const auto shared = allocateShared(testbed, 0);
    const cl::Queue& queue = testbed.bench().service();
    Words words{testbed.salt(), Testbed::poison};
    queue.copyShared(shared.get(), words.data(), sharedBytes);
    queue.finish();
    const Words expected = share(testbed, shared.get(), words[0]);
    queue.copyShared(words.data(), shared.get(), sharedBytes);
    queue.finish();
    expectWords(words, expected);
    return "A kernel sees the data at the host's address.";
}

void shareWithoutCopies(Testbed& testbed, cl_uint* words) {
    words[0] = testbed.salt();
    words[1] = Testbed::poison;
    const Words expected = share(testbed, words, words[0]);
    expectWords(Words(words, words + sharedWords), expected);
}

std::string tryFine(Testbed& testbed, std::string& /*progress*/) {
    shareWithoutCopies(testbed, allocateShared(testbed, CL_MEM_SVM_FINE_GRAIN_BUFFER).get());
    return "Host and kernel see each other's writes without mapping.";
}

std::string trySystem(Testbed& testbed, std::string& /*progress*/) {
    Words words(sharedWords);
    shareWithoutCopies(testbed, words.data());
    return "A kernel reads and writes ordinary host memory.";
}

std::string tryPipes(Testbed& testbed, std::string& progress) {
    constexpr cl_uint packets = 4;
    const cl::Program program = testbed.buildModern(embedded::pipes_cl);
    progress = "Compiles.";
    const cl::Memory pipe(cl::api.clCreatePipe.create(testbed.bench().context().get(), cl_mem_flags{0},
                                                      cl_uint{sizeof(cl_uint)}, packets, nullptr));
    const cl::Memory out = testbed.poisoned(packets);
    const cl_uint salt = testbed.salt();
    const cl::Kernel produce(program, "produce");
    const cl::Kernel consume(program, "consume");
    produce.setArguments(pipe, salt);
    consume.setArguments(pipe, out);
    testbed.runOnce(produce);
    testbed.runOnce(consume);
    expectWords(testbed.read(out, packets), {salt, salt + 1, salt + 2, salt + 3});
    return "Packets pass from one kernel to another, in order.";
}

} // namespace

Probes memoryProbes(const DeviceFacts& device) {
    const auto svm = [&](std::string id, std::string title, std::uint64_t capability, Attempt attempt) {
        const bool advertised = (device.number("CL_DEVICE_SVM_CAPABILITIES") & capability) != 0;
        const Probe probe = featureProbe(std::move(id), std::move(title), advertised, std::move(attempt));
        const bool safe = advertised || capability == CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
        return fromVersion(safe ? probe : untried(probe, "without it, the access would be a memory fault."),
                           device, {2, 0});
    };
    return {svm("svm.coarse", "SVM, coarse-grained", CL_DEVICE_SVM_COARSE_GRAIN_BUFFER, tryCoarse),
            svm("svm.fine", "SVM, fine-grained", CL_DEVICE_SVM_FINE_GRAIN_BUFFER, tryFine),
            svm("svm.system", "SVM, any host memory", CL_DEVICE_SVM_FINE_GRAIN_SYSTEM, trySystem),
            fromVersion(
                featureProbe("pipes", "Pipes", advertisesModern(device, "CL_DEVICE_PIPE_SUPPORT"), tryPipes),
                device, {2, 0})};
}

} // namespace clgauge
