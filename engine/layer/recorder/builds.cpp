#include "layer/recorder/builds.h"

#include "layer/recorder/devices.h"
#include "layer/recorder/ledger.h"
#include "text/digest.h"

#include <algorithm>

namespace clgauge::layer {
namespace {

using logged::BuildStep;
using logged::ProgramOrigin;
using BuildCallback = void(CL_CALLBACK*)(cl_program, void*);

std::uint64_t withWord(std::uint64_t digest, std::uint64_t word) {
    return scrambled(digest + 1) ^ word;
}

std::uint64_t withBytes(std::uint64_t digest, const void* start, std::size_t bytes) {
    for (std::size_t at = 0; start && at < bytes; at += sizeof digest) {
        std::uint64_t word = 0;
        std::memcpy(&word, static_cast<const char*>(start) + at, std::min(sizeof word, bytes - at));
        digest = withWord(digest, word);
    }
    return withWord(digest, bytes);
}

std::uint64_t withText(std::uint64_t digest, const char* text) {
    return withBytes(digest, text, text ? std::strlen(text) : 0);
}

KnownProgram findProgram(cl_program program) {
    const LockedLedger ledger;
    const auto found = ledger->programs.find(program);
    return found != ledger->programs.end() ? found->second : KnownProgram{};
}

cl_program noteProgram(cl_program program, const KnownProgram& facts) {
    quietly([&] {
        const LockedLedger ledger;
        boundEntries(ledger->programs);
        if (program)
            ledger->programs[program] = facts;
    });
    return program;
}

cl_program createFromSource(cl_context context, cl_uint count, const char** texts, const std::size_t* lengths,
                            cl_int* status) {
    cl_program made = driver.clCreateProgramWithSource(context, count, texts, lengths, status);
    std::uint64_t code = 0;
    for (cl_uint index = 0; made && index < count; ++index)
        code = lengths && lengths[index] > 0 ? withBytes(code, texts[index], lengths[index])
                                             : withText(code, texts[index]);
    return noteProgram(made, {ProgramOrigin::Source, code});
}

cl_program createFromBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                            const std::size_t* lengths, const unsigned char** binaries, cl_int* statuses,
                            cl_int* status) {
    cl_program made =
        driver.clCreateProgramWithBinary(context, count, devices, lengths, binaries, statuses, status);
    std::uint64_t code = 0;
    for (cl_uint index = 0; made && index < count; ++index)
        code = withBytes(code, binaries[index], lengths[index]);
    return noteProgram(made, {ProgramOrigin::Binary, code});
}

cl_program createFromIl(cl_context context, const void* il, std::size_t bytes, cl_int* status) {
    cl_program made = driver.clCreateProgramWithIL(context, il, bytes, status);
    return noteProgram(made, {ProgramOrigin::Il, made ? withBytes(0, il, bytes) : 0});
}

cl_program createFromBuiltIns(cl_context context, cl_uint count, const cl_device_id* devices,
                              const char* names, cl_int* status) {
    return noteProgram(driver.clCreateProgramWithBuiltInKernels(context, count, devices, names, status), {});
}

cl_int specialise(cl_program program, cl_uint id, std::size_t bytes, const void* value) {
    const cl_int status = driver.clSetProgramSpecializationConstant(program, id, bytes, value);
    if (KnownProgram facts = findProgram(program); status == CL_SUCCESS && facts.code != 0) {
        facts.code = withBytes(withWord(facts.code, id), value, bytes);
        noteProgram(program, facts);
    }
    return status;
}

struct BuildRequest {
    BuildStep step = BuildStep::Build;
    cl_program program = nullptr; ///< For a link, its first input.
    cl_uint deviceCount = 0;
    const cl_device_id* devices = nullptr;
    const char* options = nullptr;
};

std::uint64_t buildDigest(const BuildRequest& request, std::uint64_t code) {
    if (code == 0)
        return 0;
    std::uint64_t digest =
        withText(withWord(code, static_cast<std::uint64_t>(request.step)), request.options);
    quietly([&] {
        std::vector<cl_device_id> devices;
        if (request.devices) {
            devices.assign(request.devices, request.devices + request.deviceCount);
        } else {
            devices.resize(
                queried<cl_uint>(driver.clGetProgramInfo, request.program, CL_PROGRAM_NUM_DEVICES));
            driver.clGetProgramInfo(request.program, CL_PROGRAM_DEVICES,
                                    devices.size() * sizeof(cl_device_id), devices.data(), nullptr);
        }
        for (cl_device_id device : devices)
            digest = withWord(
                withText(digest, queriedText(driver.clGetDeviceInfo, device, CL_DEVICE_NAME).c_str()),
                placeOnPlatform(device));
    });
    return digest;
}

void logBuild(CallTime spent, BuildStep step, const KnownProgram& facts, cl_int status) {
    spent.end();
    quietly([&] {
        LockedLedger()
            ->log.begin(logged::Tag::Build)
            .call(spent)
            .numbers(step, facts.origin, facts.built, status == CL_SUCCESS)
            .commit();
    });
}

cl_int buildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                    BuildCallback callback, void* data) {
    KnownProgram facts = findProgram(program);
    facts.built = buildDigest({BuildStep::Build, program, count, devices, options}, facts.code);
    // First, because the callback may launch its kernels.
    noteProgram(program, facts);
    const CallTime spent;
    const cl_int status = driver.clBuildProgram(program, count, devices, options, callback, data);
    logBuild(spent, BuildStep::Build, facts, status);
    return status;
}

cl_int compileProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      cl_uint headerCount, const cl_program* headers, const char** names,
                      BuildCallback callback, void* data) {
    KnownProgram facts = findProgram(program);
    std::uint64_t code = facts.code;
    for (cl_uint index = 0; code != 0 && headers && names && index < headerCount; ++index)
        code = withText(withWord(code, findProgram(headers[index]).code), names[index]);
    facts.built = buildDigest({BuildStep::Compile, program, count, devices, options}, code);
    noteProgram(program, facts);
    const CallTime spent;
    const cl_int status = driver.clCompileProgram(program, count, devices, options, headerCount, headers,
                                                  names, callback, data);
    logBuild(spent, BuildStep::Compile, facts, status);
    return status;
}

cl_program linkProgram(cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
                       cl_uint inputCount, const cl_program* inputs, BuildCallback callback, void* data,
                       cl_int* status) {
    KnownProgram facts{ProgramOrigin::Linked};
    for (cl_uint index = 0; inputs && index < inputCount; ++index) {
        const KnownProgram input = findProgram(inputs[index]);
        if (input.code == 0) {
            facts.code = 0;
            break;
        }
        facts.code = withWord(withWord(facts.code, input.code), input.built);
    }
    facts.built = buildDigest(
        {BuildStep::Link, facts.code != 0 ? inputs[0] : nullptr, count, devices, options}, facts.code);
    cl_int own = CL_SUCCESS;
    cl_int* result = status ? status : &own;
    const CallTime spent;
    cl_program made =
        driver.clLinkProgram(context, count, devices, options, inputCount, inputs, callback, data, result);
    logBuild(spent, BuildStep::Link, facts, *result);
    return noteProgram(made, facts);
}

} // namespace

void hookBuilds(cl_icd_dispatch& table) {
    hook<createFromSource>(table.clCreateProgramWithSource);
    hook<createFromBinary>(table.clCreateProgramWithBinary);
    hook<createFromIl>(table.clCreateProgramWithIL);
    hook<createFromBuiltIns>(table.clCreateProgramWithBuiltInKernels);
    hook<specialise>(table.clSetProgramSpecializationConstant);
    hook<buildProgram>(table.clBuildProgram);
    hook<compileProgram>(table.clCompileProgram);
    hook<linkProgram>(table.clLinkProgram);
}

} // namespace clgauge::layer
