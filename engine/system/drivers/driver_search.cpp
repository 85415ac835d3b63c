#include "system/drivers/driver_search.h"

#include "text/strings.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace clgauge {
namespace {

#if defined(_WIN32) || defined(__APPLE__)
std::vector<Registration> registeredDrivers() {
    return {};
}
#else
namespace fs = std::filesystem;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

Registration fromIcdFile(const fs::path& file) {
    Registration entry{.driver = {.origin = file.string()}};
    std::array<char, 4096> start{};
    std::ifstream stream;
    // Opening a named pipe would block.
    if (std::error_code ignored; fs::is_regular_file(file, ignored))
        stream.open(file, std::ios::binary);
    stream.read(start.data(), start.size());
    const std::string_view text(start.data(), static_cast<std::size_t>(stream.gcount()));

    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    const std::string_view unmarked = text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    const std::string_view library = trimmed(split(trimmed(unmarked), '\n').front());
    if (!stream.is_open())
        entry.driver.problem = "The file cannot be read.";
    else if (library.empty())
        entry.driver.problem = "The file names no library.";
    else if (library.find('\0') != std::string_view::npos)
        entry.driver.problem = "The file is not UTF-8 text.";
    else
        entry.driver.library = library;
    // Loaders take the first line exactly as it is.
    if (entry.driver.problem.empty() && split(text, '\n').front() != library)
        entry.flaw = "The library's name has a carriage return, white space or a byte-order mark beside it.";
    return entry;
}

std::vector<Registration> vendorDrivers() {
    const std::string chosen = variable("OCL_ICD_VENDORS");
    const std::string moved = variable("OPENCL_VENDOR_PATH");
    const fs::path usual = moved.empty() ? "/etc/OpenCL/vendors" : moved;
    const fs::path place = chosen.empty() ? usual : fs::path(chosen);
    std::error_code ignored;
    // ocl-icd also takes one .icd file or one library there.
    if (!chosen.empty() && !fs::is_directory(place, ignored)) {
        if (place.extension() != ".icd")
            return {{.driver = {.library = chosen, .origin = "OCL_ICD_VENDORS"}}};
        return {fromIcdFile(fs::exists(usual / place, ignored) ? usual / place : place)};
    }
    std::vector<Registration> drivers;
    for (const fs::directory_entry& entry : fs::directory_iterator(place, ignored)) {
        if (entry.path().extension() == ".icd")
            drivers.push_back(fromIcdFile(entry.path()));
    }
    std::sort(drivers.begin(), drivers.end(),
              [](const Registration& a, const Registration& b) { return a.driver.origin < b.driver.origin; });
    return drivers;
}

std::vector<Registration> registeredDrivers() {
    std::vector<Registration> drivers;
    const std::string listed = variable("OCL_ICD_FILENAMES");
    for (const std::string_view library : split(listed, ':')) {
        if (!library.empty())
            drivers.push_back({.driver = {.library = std::string(library), .origin = "OCL_ICD_FILENAMES"}});
    }
    for (Registration& entry : vendorDrivers())
        drivers.push_back(std::move(entry));
    return drivers;
}
#endif

} // namespace

std::vector<Registration> findDrivers() {
    std::vector<Registration> entries = registeredDrivers();
    return entries.empty() ? std::vector<Registration>(1) : entries;
}

} // namespace clgauge
