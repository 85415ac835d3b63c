#include "worker/inspect/probes/probe.h"

#include "embedded/language_cl.h"
#include "embedded/precision_cl.h"
#include "worker/measure/bench/failure.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

bool advertisesLanguage(const DeviceFacts& device, OpenClVersion version) {
    const auto highest = parseOpenClVersion(textOf(device.properties(), "CL_DEVICE_OPENCL_C_VERSION"));
    const auto listed = device.properties().find("CL_DEVICE_OPENCL_C_ALL_VERSIONS");
    const auto* all = listed == device.properties().end()
                          ? nullptr
                          : std::get_if<std::vector<std::string>>(&listed->second.value);
    if (all && std::any_of(all->begin(), all->end(),
                           [&](const std::string& one) { return parseOpenClVersion(one) == version; }))
        return true;
    // OpenCL C 3.0 does not imply 2.0, whose features it made optional.
    return highest >= version && (version.majorNumber != 2 || highest < OpenClVersion{3, 0});
}

Probe languageProbe(const DeviceFacts& device, OpenClVersion version) {
    const std::string number = fmt::format("{}.{}", version.majorNumber, version.minorNumber);
    const auto macro = static_cast<cl_uint>(100 * version.majorNumber + 10 * version.minorNumber);
    return featureProbe("opencl-c." + number, "OpenCL C " + number, advertisesLanguage(device, version),
                        [number, macro](Testbed& testbed, std::string&) {
                            const cl::Program program =
                                testbed.bench().build(embedded::language_cl,
                                                      fmt::format("-cl-std=CL{} -DWANTED={}", number, macro));
                            const cl::Kernel kernel(program, "language");
                            const cl::Memory out = testbed.poisoned(2);
                            const cl_uint salt = testbed.salt();
                            kernel.setArguments(out, salt);
                            testbed.runOnce(kernel);
                            const Words found = testbed.read(out, 2);
                            expectWords({found[0]}, {salt + 1});
                            if (found[1] != macro)
                                throw WrongOutput(fmt::format("It compiles, but as OpenCL C {}.{}.",
                                                              found[1] / 100, found[1] / 10 % 10));
                            return "Compiles and runs.";
                        });
}

Attempt arithmetic(const char* options, cl_uint large, const Words& expected) {
    return [=](Testbed& testbed, std::string& progress) {
        const cl::Program program = testbed.bench().build(embedded::precision_cl, options);
        progress = "Compiles.";
        const cl::Kernel kernel(program, "precision");
        const cl::Memory out = testbed.poisoned(expected.size());
        kernel.setArguments(out, large, cl_uint{1});
        testbed.runOnce(kernel);
        expectWords(testbed.read(out, expected.size()), expected);
        return "Compiles, and computes at that precision.";
    };
}

} // namespace

Probes languageProbes(const DeviceFacts& device) {
    Probes probes;
    // -cl-std has no value for 1.0.
    for (const OpenClVersion version : {OpenClVersion{1, 1}, {1, 2}, {2, 0}, {3, 0}, {3, 1}})
        probes.push_back(languageProbe(device, version));
    const bool doubles = device.has("cl_khr_fp64") || device.number("CL_DEVICE_DOUBLE_FP_CONFIG") != 0;
    probes.push_back(featureProbe("precision.fp16", "Half precision (FP16)", device.has("cl_khr_fp16"),
                                  arithmetic("-DHALF", 2048, {2048, 2047})));
    probes.push_back(featureProbe("precision.fp64", "Double precision (FP64)", doubles,
                                  arithmetic("", 1U << 26U, {1, 1U << 26U})));
    return probes;
}

} // namespace clgauge
