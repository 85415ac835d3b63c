#include "supervisor/recording/layer_variables.h"

#include "recording/log/log_format.h"
#include "system/files/file_contents.h"
#include "system/files/utf8_path.h"
#include "system/machine/environment.h"
#include "system/system_text.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#ifdef _WIN32
#include <uv.h>
#elif !defined(__APPLE__)
#include <array>
#include <climits>
#include <cstdio>
#include <memory>
#endif

namespace clgauge {
namespace {

#if defined(_WIN32)
constexpr const char* layerFileName = "clgauge-layer.dll";
constexpr char pathListSeparator = ';';
#elif defined(__APPLE__)
constexpr const char* layerFileName = "clgauge-layer.dylib";
constexpr char pathListSeparator = ':';
#else
constexpr const char* layerFileName = "clgauge-layer.so";
constexpr char pathListSeparator = ':';
#endif

constexpr const char* unseenOpening = "No OpenCL call was seen.";
constexpr const char* unseenCauses = "The program may not have used OpenCL, or may have left that to a "
                                     "process that lacks its environment or outlives it.";

std::filesystem::path findLayer(const ProgramRequest& request) {
    std::error_code ignored;
    std::filesystem::path layer = request.layer;
    if (layer.empty()) {
        const std::filesystem::path folder = thisProgram().parent_path();
        const std::filesystem::path installed = folder.parent_path() / "lib" / "clgauge" / layerFileName;
        layer = folder / layerFileName;
        if (!std::filesystem::exists(layer, ignored) && std::filesystem::exists(installed, ignored))
            layer = installed;
    }
    if (std::filesystem::is_directory(layer, ignored))
        layer /= layerFileName;
    layer = std::filesystem::absolute(layer, ignored);
    if (!std::filesystem::is_regular_file(layer, ignored))
        refuseFile("record without", layer, "it is missing. It comes with clgauge, so install that again");
    if (toUtf8(layer).find(pathListSeparator) != std::string::npos)
        refuseFile(
            "record with", layer,
            fmt::format("a library cannot be loaded from a path with \"{}\" in it", pathListSeparator));
    return layer;
}

std::string programVariable(const LayerLoading& loading, const char* name) {
    const auto given = loading.variables.find(name);
    return given != loading.variables.end() ? given->second : systemVariable(name);
}

// The last layer is the nearest to the program. Where clgauge records itself, the layer is there already.
void addLayerTo(LayerLoading& loading, const char* name, const std::filesystem::path& layer) {
    const std::string present = programVariable(loading, name);
    std::string list;
    for (const std::string_view item : split(present, pathListSeparator)) {
        if (!item.empty() && fileNameIn(item) != layerFileName)
            list += std::string(item) + pathListSeparator;
    }
    loading.variables[name] = list + toUtf8(layer);
}

#ifndef __APPLE__

constexpr const char* layersVariable = "OPENCL_LAYERS";

// A loader cannot be asked what it supports without starting its drivers.
bool loaderReads(const std::filesystem::path& loader, const char* variable) {
    try {
        return readFile(loader, std::uintmax_t{64} << 20).find(variable) != std::string::npos;
    } catch (const InputError&) {
        return false;
    }
}

#endif

#if defined(_WIN32)

bool isElevated() {
    HANDLE token = nullptr;
    TOKEN_ELEVATION elevation{};
    DWORD size = 0;
    if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
        GetTokenInformation(token, TokenElevation, &elevation, sizeof elevation, &size);
        CloseHandle(token);
    }
    return elevation.TokenIsElevated != 0;
}

void planForSystem(LayerLoading& loading, const std::filesystem::path& layer,
                   const std::filesystem::path& /*logs*/) {
    addLayerTo(loading, layersVariable, layer);
    if (!loaderReads(pathFromUtf8(systemVariable("SystemRoot")) / "System32" / "OpenCL.dll", layersVariable))
        loading.whyUnseen = "This system's OpenCL.dll cannot load layers. Update the graphics driver, or put "
                            "the Khronos loader's OpenCL.dll beside the program.";
    else if (isElevated())
        loading.whyUnseen = "OpenCL.dll loads no layers into a program that runs as administrator. Record it "
                            "from an ordinary terminal.";
    else
        loading.whyUnseen =
            fmt::format("{} A 32-bit program cannot be recorded, nor one with an old OpenCL.dll beside it.",
                        unseenCauses);
}

#elif defined(__APPLE__)

void planForSystem(LayerLoading& loading, const std::filesystem::path& layer,
                   const std::filesystem::path& /*logs*/) {
    addLayerTo(loading, "DYLD_INSERT_LIBRARIES", layer);
    loading.whyUnseen = fmt::format("{} macOS keeps the recorder out of programs with the hardened runtime, "
                                    "and out of its own, such as /bin/sh, with all that they start.",
                                    unseenCauses);
}

#else

constexpr const char* loaderFileName = "libOpenCL.so.1";

// Asked of the dynamic linker for a plain program, since clgauge may have a loader of its own, as from conda.
std::filesystem::path systemLoader() {
    const char* command = "LD_LIBRARY_PATH= LD_PRELOAD=libOpenCL.so.1 LD_TRACE_LOADED_OBJECTS=1 /bin/sh "
                          "</dev/null 2>/dev/null";
    const std::unique_ptr<FILE, int (*)(FILE*)> trace(popen(command, "re"), pclose);
    const std::string_view lead = "\tlibOpenCL.so.1 => ";
    for (std::array<char, PATH_MAX> text{}; trace && std::fgets(text.data(), PATH_MAX, trace.get());) {
        if (const std::string_view line = text.data(); line.starts_with(lead))
            return line.substr(lead.size(), line.rfind(" (0x") - lead.size());
    }
    return {};
}

// The one that a program gets unless it names a folder of its own.
std::filesystem::path usualLoader(const std::string& searchPath) {
    std::error_code ignored;
    for (const std::string_view folder : split(searchPath, ':')) {
        if (auto file = pathFromUtf8(folder) / loaderFileName;
            !folder.empty() && std::filesystem::exists(file, ignored))
            return file;
    }
    return systemLoader();
}

// NVIDIA's toolkit has a loader without layers, as do older systems. Links in a folder of their own put the
// layer in its place, also for a program that opens it by name. Another loader would not do, since each finds
// and orders the drivers in its own way.
void planForSystem(LayerLoading& loading, const std::filesystem::path& layer,
                   const std::filesystem::path& logs) {
    addLayerTo(loading, layersVariable, layer);
    const std::string searchPath = programVariable(loading, "LD_LIBRARY_PATH");
    const std::filesystem::path usual = usualLoader(searchPath);
    if (usual.empty()) {
        loading.whyUnseen =
            "This system has no OpenCL loader. Install ocl-icd, which Debian calls ocl-icd-libopencl1.";
        return;
    }
    loading.whyUnseen = fmt::format(
        "{} If it brings its own {}, without layers, name one of ocl-icd 2.3 or later in LD_PRELOAD.",
        unseenCauses, loaderFileName);
    std::error_code ignored;
    // Where clgauge records itself, the layer is in its place already.
    if (loaderReads(usual, layersVariable) ||
        std::filesystem::exists(usual.parent_path() / logged::displacedLoader, ignored))
        return;
    const std::filesystem::path links = logs / "loader";
    std::filesystem::create_directory(links, ignored);
    std::filesystem::create_symlink(std::filesystem::absolute(usual, ignored),
                                    links / logged::displacedLoader, ignored);
    for (const char* name : {loaderFileName, "libOpenCL.so"})
        std::filesystem::create_symlink(layer, links / name, ignored);
    loading.variables["LD_LIBRARY_PATH"] = toUtf8(links) + (searchPath.empty() ? "" : ":" + searchPath);
}

#endif

} // namespace

LayerLoading planLayerLoading(const ProgramRequest& request, const std::filesystem::path& logs) {
    LayerLoading loading{request.variables};
    planForSystem(loading, findLayer(request), logs);
    loading.whyUnseen = fmt::format("{} {}", unseenOpening, loading.whyUnseen);
    loading.variables[logged::folderVariable] = toUtf8(logs);
    std::string& sizes = loading.variables[logged::localSizesVariable];
    for (const auto& [kernel, size] : request.localSizes)
        sizes += fmt::format("{}={} ", kernel, toString(size));
    return loading;
}

} // namespace clgauge
