#include "system/drivers/driver_search.h"

#include "system/files/file_contents.h"
#include "system/machine/environment.h"
#include "system/system_text.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <algorithm>
#include <filesystem>
#include <iterator>

namespace clgauge {
namespace {

#if defined(_WIN32) || defined(__APPLE__)
std::vector<Registration> registeredDrivers() {
    return {};
}
#else
namespace fs = std::filesystem;

Registration fromIcdFile(const fs::path& file) {
    constexpr std::size_t largestFile = 1 << 20;
    constexpr std::size_t longestPath = 4096;
    const auto useless = [&](const char* problem) {
        return Registration{.driver = {.origin = file.string(), .problem = problem}};
    };
    const char* trouble = "The file cannot be read.";
    // Opening a named pipe would block.
    if (std::error_code ignored; !fs::is_regular_file(file, ignored))
        return useless(trouble);
    try {
        const std::string bytes = readFile(file, largestFile);
        trouble = "The file is not UTF-8 text.";
        const std::string text = decodedText(bytes).substr(0, longestPath);
        const std::string_view library = trimmed(split(trimmed(text), '\n').front());
        if (library.empty())
            return useless("The file names no library.");
        if (library.find('\0') != std::string_view::npos)
            return useless(trouble);
        Registration entry{.driver = {.library = std::string(library), .origin = file.string()}};
        // Loaders take the first line exactly as it is.
        if (split(bytes, '\n').front() != library)
            entry.flaw =
                "The library's name has a carriage return, white space or a byte-order mark beside it.";
        return entry;
    } catch (const InputError&) {
        return useless(trouble);
    }
}

std::vector<Registration> driversIn(const fs::path& folder) {
    std::vector<Registration> drivers;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == ".icd")
            drivers.push_back(fromIcdFile(entry.path()));
    }
    std::ranges::sort(drivers, {}, [](const Registration& entry) { return entry.driver.origin; });
    return drivers;
}

std::vector<Registration> vendorDrivers() {
    const std::string chosen = systemVariable("OCL_ICD_VENDORS");
    const std::string moved = systemVariable("OPENCL_VENDOR_PATH");
    const fs::path usual = moved.empty() ? "/etc/OpenCL/vendors" : moved;
    const fs::path place = chosen.empty() ? usual : fs::path(chosen);
    std::error_code ignored;
    // ocl-icd also takes one .icd file or one library there.
    if (!chosen.empty() && !fs::is_directory(place, ignored)) {
        if (place.extension() != ".icd")
            return {{.driver = {.library = chosen, .origin = "OCL_ICD_VENDORS"}}};
        return {fromIcdFile(fs::exists(usual / place, ignored) ? usual / place : place)};
    }
    std::vector<Registration> drivers = driversIn(place);
    // A conda environment registers its drivers within itself.
    const fs::path own = thisProgram().parent_path().parent_path() / "etc/OpenCL/vendors";
    if (chosen.empty() && moved.empty() && !fs::equivalent(own, place, ignored))
        std::ranges::move(driversIn(own), std::back_inserter(drivers));
    return drivers;
}

std::vector<Registration> registeredDrivers() {
    std::vector<Registration> drivers;
    const std::string listed = systemVariable("OCL_ICD_FILENAMES");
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
