#include "recording/log/log_file.h"

#include "system/files/utf8_path.h"

#include <algorithm>
#include <fstream>
#include <tuple>

namespace clgauge::logged {

std::vector<LogFile> listLogs(const std::filesystem::path& folder) {
    std::vector<LogFile> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path().extension() != logExtension)
            continue;
        LogFile& file = files.emplace_back(LogFile{entry->path()});
        std::ifstream stream(file.path, std::ios::binary);
        if (!stream.read(reinterpret_cast<char*>(&file.header), sizeof file.header) ||
            file.header.magic != logMagic)
            file.header = {};
    }
    if (error)
        refuseFile("read", folder, error.message());
    std::sort(files.begin(), files.end(), [](const LogFile& left, const LogFile& right) {
        return std::tie(left.header.began, left.path) < std::tie(right.header.began, right.path);
    });
    return files;
}

void LogNumbers::refill() {
    constexpr std::uint64_t mostAtOnce = 65536;
    if (atEnd())
        throw TornLog();
    buffer_.resize(static_cast<std::size_t>(std::min(mostAtOnce, file_->header.length - offset_)));
    std::ifstream stream(file_->path, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(offset_));
    stream.read(reinterpret_cast<char*>(buffer_.data()), static_cast<std::streamsize>(buffer_.size()));
    buffer_.resize(static_cast<std::size_t>(stream.gcount()));
    offset_ += buffer_.size();
    at_ = 0;
    if (buffer_.empty())
        throw TornLog();
}

std::uint64_t LogNumbers::next() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        if (at_ == buffer_.size())
            refill();
        const std::uint64_t byte = buffer_[at_++];
        value |= (byte & 0x7FU) << shift;
        if (byte < 0x80)
            return value;
    }
    throw TornLog();
}

} // namespace clgauge::logged
