#include "layer/capture/program_origins.h"

#include "layer/capture/driver_calls.h"

#include <filesystem>
#include <mutex>
#include <string_view>
#include <utility>

namespace clgauge::layer::capture {
namespace {

using BuildCallback = void(CL_CALLBACK*)(cl_program, void*);

struct Origin {
    std::vector<captured::Unit> units;
    std::string linkOptions;
    bool compiled = false; ///< Later options are not those of its sources.
    const char* obstacle =
        "its program was made in a way that clgauge does not see, or is built into the device";
};

// An entry stays until its handle is used again. The whole is never destroyed, since a program may call
// OpenCL while it exits.
struct Origins {
    std::mutex mutex;
    std::map<cl_program, Origin> ofProgram;
    std::map<std::pair<std::size_t, std::size_t>, Origin> ofBinary;
};

Origins& origins() {
    static auto* const all = new Origins;
    return *all;
}

std::pair<std::size_t, std::size_t> keyOfBinary(const unsigned char* binary, std::size_t size) {
    return {size, std::hash<std::string_view>()({reinterpret_cast<const char*>(binary), size})};
}

cl_program withOrigin(cl_program program, Origin origin) {
    const std::scoped_lock lock(origins().mutex);
    if (program)
        origins().ofProgram[program] = std::move(origin);
    return program;
}

Origin originOf(cl_program program) {
    const std::scoped_lock lock(origins().mutex);
    const auto found = origins().ofProgram.find(program);
    return found == origins().ofProgram.end() ? Origin{} : found->second;
}

cl_program CL_API_CALL fromSource(cl_context context, cl_uint count, const char** strings,
                                  const std::size_t* lengths, cl_int* status) {
    cl_program program = below.clCreateProgramWithSource(context, count, strings, lengths, status);
    captured::Unit unit;
    for (cl_uint index = 0; program && index < count; ++index) {
        const std::string_view text = lengths && lengths[index] > 0
                                          ? std::string_view(strings[index], lengths[index])
                                          : std::string_view(strings[index]);
        // Some programs count the final NUL.
        unit.source += text.substr(0, text.find('\0'));
    }
    return withOrigin(program, {.units = {std::move(unit)}, .obstacle = nullptr});
}

cl_program CL_API_CALL fromBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                  const std::size_t* lengths, const unsigned char** binaries,
                                  cl_int* statuses, cl_int* status) {
    cl_program program =
        below.clCreateProgramWithBinary(context, count, devices, lengths, binaries, statuses, status);
    Origin origin{.obstacle = "the program loaded it as a binary, and never showed its source. If it keeps a "
                              "cache of binaries, empty that or turn it off, and capture again. Many keep it "
                              "under XDG_CACHE_HOME, which can name an empty folder for one run"};
    if (program && count > 0) {
        const std::scoped_lock lock(origins().mutex);
        const auto known = origins().ofBinary.find(keyOfBinary(binaries[0], lengths[0]));
        if (known != origins().ofBinary.end())
            origin = known->second;
    }
    origin.compiled = true;
    return withOrigin(program, std::move(origin));
}

cl_program CL_API_CALL fromIl(cl_context context, const void* il, std::size_t length, cl_int* status) {
    return withOrigin(below.clCreateProgramWithIL(context, il, length, status),
                      {.obstacle =
                           "its program is SPIR-V or another intermediate language, and a set-up needs "
                           "OpenCL C"});
}

cl_program CL_API_CALL fromBuiltIns(cl_context context, cl_uint count, const cl_device_id* devices,
                                    const char* names, cl_int* status) {
    return withOrigin(below.clCreateProgramWithBuiltInKernels(context, count, devices, names, status), {});
}

// Before the call, since its callback may launch the kernel already. What is noted has to be taken back if
// the driver will not start, as for a program that has kernels.
template <class Call>
cl_int compiling(cl_program program, const char* options, std::map<std::string, std::string> headers,
                 const Call& call) {
    const Origin earlier = originOf(program);
    if (earlier.compiled || earlier.obstacle)
        return call();
    std::error_code ignored;
    const std::u8string folder = std::filesystem::current_path(ignored).u8string();
    withOrigin(program, {.units = {{earlier.units.front().source, options ? options : "",
                                    std::string(folder.begin(), folder.end()), std::move(headers)}},
                         .obstacle = nullptr});
    const cl_int status = call();
    if (status != CL_SUCCESS)
        withOrigin(program, earlier);
    return status;
}

cl_int CL_API_CALL buildNoting(cl_program program, cl_uint count, const cl_device_id* devices,
                               const char* options, BuildCallback callback, void* data) {
    return compiling(program, options, {},
                     [&] { return below.clBuildProgram(program, count, devices, options, callback, data); });
}

cl_int CL_API_CALL compileNoting(cl_program program, cl_uint count, const cl_device_id* devices,
                                 const char* options, cl_uint headerCount, const cl_program* headers,
                                 const char** names, BuildCallback callback, void* data) {
    std::map<std::string, std::string> texts;
    for (cl_uint index = 0; headers && names && index < headerCount; ++index) {
        // Of several with one name, the first counts.
        if (const Origin header = originOf(headers[index]); names[index] && !header.obstacle)
            texts.try_emplace(names[index], header.units.front().source);
    }
    return compiling(program, options, std::move(texts), [&] {
        return below.clCompileProgram(program, count, devices, options, headerCount, headers, names, callback,
                                      data);
    });
}

cl_program CL_API_CALL linkNoting(cl_context context, cl_uint count, const cl_device_id* devices,
                                  const char* options, cl_uint inputCount, const cl_program* inputs,
                                  BuildCallback callback, void* data, cl_int* status) {
    cl_program program =
        below.clLinkProgram(context, count, devices, options, inputCount, inputs, callback, data, status);
    Origin linked{.linkOptions = options ? options : "", .compiled = true, .obstacle = nullptr};
    for (cl_uint index = 0; program && index < inputCount; ++index) {
        const Origin input = originOf(inputs[index]);
        linked.units.insert(linked.units.end(), input.units.begin(), input.units.end());
        if (input.obstacle)
            linked.obstacle = input.obstacle;
    }
    return withOrigin(program, std::move(linked));
}

cl_int CL_API_CALL programInfoNoting(cl_program program, cl_program_info name, std::size_t size, void* value,
                                     std::size_t* needed) {
    const cl_int status = below.clGetProgramInfo(program, name, size, value, needed);
    if (status != CL_SUCCESS || name != CL_PROGRAM_BINARIES || !value)
        return status;
    const Origin origin = originOf(program);
    std::vector<std::size_t> sizes(size / sizeof(void*));
    if (origin.obstacle ||
        below.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizes.size() * sizeof(std::size_t),
                               sizes.data(), nullptr) != CL_SUCCESS)
        return status;
    const std::scoped_lock lock(origins().mutex);
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        if (const unsigned char* binary =
                sizes[index] > 0 ? static_cast<unsigned char**>(value)[index] : nullptr)
            origins().ofBinary[keyOfBinary(binary, sizes[index])] = origin;
    }
    return status;
}

} // namespace

void followPrograms(cl_icd_dispatch& table) {
    table.clCreateProgramWithSource = fromSource;
    table.clCreateProgramWithBinary = fromBinary;
    table.clCreateProgramWithIL = fromIl;
    table.clCreateProgramWithBuiltInKernels = fromBuiltIns;
    table.clBuildProgram = buildNoting;
    table.clCompileProgram = compileNoting;
    table.clLinkProgram = linkNoting;
    table.clGetProgramInfo = programInfoNoting;
}

void describeProgram(cl_program program, captured::Launch& launch) {
    Origin origin = originOf(program);
    if (origin.obstacle)
        throw Obstacle(origin.obstacle);
    launch.units = std::move(origin.units);
    launch.linkOptions = std::move(origin.linkOptions);
}

} // namespace clgauge::layer::capture
