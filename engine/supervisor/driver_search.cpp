#include "supervisor/driver_search.h"

#include "model/text.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace clgauge {
namespace {

#if defined(_WIN32) || defined(__APPLE__)
std::vector<Driver> registeredDrivers() {
    return {};
}
#else
namespace fs = std::filesystem;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

Driver fromIcdFile(const fs::path& file) {
    Driver driver{.origin = file.string()};
    std::array<char, 4096> start{};
    std::ifstream stream(file, std::ios::binary);
    if (stream.is_open())
        stream.read(start.data(), start.size());
    driver.library = trimmed(split(trimmed({start.data(), start.size()}), '\n').front());
    if (driver.library.empty())
        driver.problem = stream.is_open() ? "The file names no library." : "The file cannot be read.";
    return driver;
}

std::vector<Driver> vendorDrivers() {
    const std::string chosen = variable("OCL_ICD_VENDORS");
    const std::string moved = variable("OPENCL_VENDOR_PATH");
    const fs::path usual = moved.empty() ? "/etc/OpenCL/vendors" : moved;
    const fs::path place = chosen.empty() ? usual : fs::path(chosen);
    std::error_code ignored;
    // ocl-icd also takes one .icd file or one library there.
    if (!chosen.empty() && !fs::is_directory(place, ignored)) {
        if (place.extension() != ".icd")
            return {{.library = chosen, .origin = "OCL_ICD_VENDORS"}};
        return {fromIcdFile(fs::exists(usual / place, ignored) ? usual / place : place)};
    }
    std::vector<Driver> drivers;
    for (const fs::directory_entry& entry : fs::directory_iterator(place, ignored)) {
        if (entry.path().extension() == ".icd")
            drivers.push_back(fromIcdFile(entry.path()));
    }
    std::sort(drivers.begin(), drivers.end(),
              [](const Driver& a, const Driver& b) { return a.origin < b.origin; });
    return drivers;
}

std::vector<Driver> registeredDrivers() {
    std::vector<Driver> drivers;
    const std::string listed = variable("OCL_ICD_FILENAMES");
    for (const std::string_view library : split(listed, ':')) {
        if (!library.empty())
            drivers.push_back({.library = std::string(library), .origin = "OCL_ICD_FILENAMES"});
    }
    for (Driver& driver : vendorDrivers())
        drivers.push_back(std::move(driver));
    return drivers;
}
#endif

} // namespace

std::vector<Driver> findDrivers() {
    std::vector<Driver> drivers = registeredDrivers();
    for (auto driver = drivers.begin(); driver != drivers.end(); ++driver) {
        const auto first = std::find_if(
            drivers.begin(), driver, [&](const Driver& other) { return other.library == driver->library; });
        if (first != driver && driver->problem.empty())
            driver->problem = "The same library is already registered by " + first->origin + ".";
    }
    return drivers.empty() ? std::vector<Driver>(1) : drivers;
}

} // namespace clgauge
