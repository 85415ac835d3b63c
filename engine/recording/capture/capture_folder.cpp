#include "recording/capture/capture_folder.h"

#include "recording/capture/captured_launch_json.h"
#include "system/files/file_contents.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <fstream>
#include <set>
#include <utility>

namespace clgauge {
namespace {

bool isThere(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

std::string whyNotLaunched(const std::filesystem::path& folder, const CaptureRequest& request) {
    std::error_code error;
    if (const std::uintmax_t count = std::filesystem::file_size(folder / captured::countFile, error);
        !error && count > 0)
        return fmt::format("the program launched {} only {}, so there is no launch {}.", request.kernel,
                           count == 1 ? "once" : withThousands(std::to_string(count)) + " times",
                           request.launch);
    std::set<std::string> launched;
    std::ifstream stream(folder / captured::namesFile, std::ios::binary);
    for (std::string name; std::getline(stream, name);)
        launched.insert(name);
    launched.erase("");
    if (launched.contains(request.kernel))
        return fmt::format("the driver refused every launch of {}.", request.kernel);
    if (launched.empty())
        return "the program was not seen to launch any kernel.";
    constexpr std::size_t mostNames = 30;
    std::vector<std::string> names(launched.begin(), launched.end());
    if (names.size() > mostNames) {
        const std::string nearest(nearestWord(request.kernel, {names.begin(), names.end()}));
        std::erase(names, nearest);
        names.insert(names.begin(), nearest);
        names.resize(mostNames);
        names.back() = formatCount(launched.size() - mostNames + 1, "other");
    }
    return fmt::format("the program never launched {}. It launched {}.", request.kernel, formatList(names));
}

} // namespace

CaptureFolder::CaptureFolder(const std::filesystem::path& folder, CaptureRequest request)
    : folder_(folder / captured::launchFolder), request_(std::move(request)),
      finished_(isThere(folder_ / captured::finishedFile)) {
    if (!isThere(folder_))
        throw InputError("Nothing was captured: " + whyNotLaunched(folder, request_));
    if (isThere(folder_ / captured::problemFile))
        refuse(read(captured::problemFile));
    try {
        launch_ = nlohmann::json::from_cbor(
            isThere(folder_ / captured::launchFile) ? read(captured::launchFile) : "");
    } catch (const nlohmann::json::exception&) {
        refuse("the program ended before its inputs were saved");
    }
}

std::string CaptureFolder::read(const std::string& file) const {
    try {
        return readFile(folder_ / file, std::uintmax_t{2} << 30U);
    } catch (const InputError& error) {
        refuse(fmt::format("what was saved of it cannot be read ({})", error.what()));
    }
}

std::string CaptureFolder::readMemory(const std::string& file, std::size_t memory) const {
    std::string bytes = read(file);
    if (bytes.size() != launch_.memories.at(memory).bytes)
        refuse("its data was saved only in part");
    return bytes;
}

std::string CaptureFolder::before(std::size_t memory) const {
    return readMemory(captured::beforeFile(memory), memory);
}

std::string CaptureFolder::after(std::size_t memory) const {
    return readMemory(captured::afterFile(memory), memory);
}

std::string CaptureFolder::title() const {
    return fmt::format("Launch {} of {}", request_.launch, request_.kernel);
}

void CaptureFolder::refuse(std::string_view cause) const {
    throw InputError(
        fmt::format("{} cannot be replayed: {}.", title(), cause.empty() ? "the disk is full" : cause));
}

} // namespace clgauge
