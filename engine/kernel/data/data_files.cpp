#include "kernel/data/data_files.h"

#include "kernel/arguments/argument_notation.h"
#include "kernel/code/source_text.h"
#include "kernel/data/npy_array.h"
#include "kernel/data/text_array.h"
#include "kernel/setup/argument_text.h"
#include "system/files/file_contents.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace clgauge {
namespace {

// Nothing for bytes that no editor would show. Raw numbers soon have a control character among them.
std::optional<std::string> textIn(const std::string& bytes) {
    try {
        const std::string text = decodedText(bytes);
        const auto control = [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < ' '); };
        const auto ascii = std::ranges::count_if(text, [](unsigned char byte) { return byte < 0x80; });
        if (std::ranges::any_of(text, control) || 2 * static_cast<std::size_t>(ascii) < text.size())
            return std::nullopt;
        return withPlainLineEnds(text);
    } catch (const InputError&) {
        // Raw bytes that happen to start like a byte order mark.
        return std::nullopt;
    }
}

DataArray dataIn(const std::string& bytes, const std::string& ending) {
    if (isNpy(bytes))
        return readNpy(bytes);
    if (ending == ".npy")
        throw InputError("it does not start as a .npy file does");
    if (ending == ".npz")
        throw InputError("it is an archive of arrays; save the one that is meant with numpy.save()");

    const bool table = ending == ".csv" || ending == ".tsv";
    const bool calledRaw = ending == ".bin" || ending == ".raw";
    const std::optional<std::string> text = textIn(bytes);
    DataArray raw{.bytes = {bytes.begin(), bytes.end()}};
    // A few raw numbers may well be printable, but they hardly come in words or lines as well.
    if (!table && ending != ".txt" && (!text || text->find_first_of(" \t\n,;") == std::string::npos))
        return raw;
    try {
        if (!text)
            throw InputError("it has characters that no list of numbers has");
        DataArray numbers = readNumbers(*text);
        return calledRaw && numbers.bytes.size() == sizeof(double) ? std::move(raw) : std::move(numbers);
    } catch (const InputError& error) {
        if (table)
            throw;
        raw.notNumbers = calledRaw ? "" : error.what();
        return raw;
    }
}

} // namespace

void checkDataFilesExist(const KernelSetup& setup) {
    for (const KernelArgument& argument : setup.arguments) {
        const std::filesystem::path path = pathFromUtf8(dataFileOf(argument));
        if (std::error_code error; !path.empty() && !exists(std::filesystem::status(path, error)))
            refuseFile("read", path, error.message());
    }
}

KernelData readKernelData(const KernelSetup& setup) {
    KernelData data;
    std::size_t total = 0;
    std::map<std::string, bool> takenRaw;
    for (const KernelArgument& argument : setup.arguments) {
        const std::string file(dataFileOf(argument));
        if (file.empty())
            continue;
        const bool raw = parseArgumentNotation(argument.value).raw;
        try {
            if (takenRaw.try_emplace(file, raw).first->second != raw)
                throw InputError("one argument takes it as bytes, and another does not");
            if (data.contains(file))
                continue;
            const std::filesystem::path path = pathFromUtf8(file);
            const std::string bytes = readFile(path, largestKernelData);
            total += bytes.size();
            if (total > largestKernelData)
                throw InputError(fmt::format("with it the data files are larger than the limit of {} MiB",
                                             largestKernelData >> 20U));
            if (!bytes.empty())
                data[file] = raw ? DataArray{.bytes = {bytes.begin(), bytes.end()}}
                                 : dataIn(bytes, lowerCase(toUtf8(path.extension())));
            if (data[file].bytes.empty())
                throw InputError("it is empty");
        } catch (const InputError& error) {
            refuseFile("read", pathFromUtf8(file), error.what());
        }
    }
    return data;
}

} // namespace clgauge
