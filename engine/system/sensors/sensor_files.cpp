#include "system/sensors/sensor_files.h"

#include "system/files/utf8_path.h"
#include "system/sensors/sensor.h"
#include "text/strings.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <sstream>

namespace clgauge {

std::string sensorText(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

std::optional<double> sensorNumber(const std::filesystem::path& file) {
    const std::string text = sensorText(file);
    std::int64_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc())
        return std::nullopt;
    return static_cast<double>(number);
}

std::vector<std::filesystem::path> entriesStartingWith(const std::filesystem::path& folder,
                                                       std::string_view prefix) {
    std::vector<std::filesystem::path> found;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (toUtf8(entry->path().filename()).starts_with(prefix))
            found.push_back(entry->path());
    }
    std::sort(found.begin(), found.end());
    return found;
}

Hwmon::Hwmon(const std::filesystem::path& device) {
    if (const auto folders = entriesStartingWith(device / "hwmon", "hwmon"); !folders.empty())
        folder_ = folders.front();
}

std::string Hwmon::channel(std::string_view kind, std::string_view label, std::string_view usual) const {
    if (folder_) {
        for (const std::filesystem::path& file : entriesStartingWith(*folder_, kind)) {
            const std::string name = toUtf8(file.filename());
            if (name.ends_with("_label") && trimmed(sensorText(file)) == label)
                return name.substr(0, name.find('_'));
        }
    }
    return std::string(usual);
}

std::optional<double> Hwmon::value(const std::string& name, double factor) const {
    return folder_ ? ifPositive(sensorNumber(*folder_ / name), factor) : std::nullopt;
}

} // namespace clgauge
