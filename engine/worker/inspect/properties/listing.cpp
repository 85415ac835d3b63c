#include "worker/inspect/properties/listing.h"

#include "model/device_name.h"
#include "model/spec/error_table.h"
#include "worker/inspect/properties/plausibility.h"
#include "worker/inspect/properties/property_reader.h"
#include "worker/opencl/loader.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {
namespace {

// Each lost query has cost a worker. Past this many, the object's other queries are not worth the risk.
constexpr int mostLostQueries = 4;

class Listing {
public:
    Listing(const protocol::ListDevices& request, const protocol::Send& send)
        : request_(request), send_(send) {}

    std::string run() const {
        std::optional<cl::Loader> loader;
        try {
            loader =
                request_.driver.direct ? cl::Loader::direct(request_.driver.library) : cl::Loader::system();
        } catch (const cl::LoadError& error) {
            return request_.driver.direct
                       ? unloadable(error)
                       : report("no-loader",
                                fmt::format("The OpenCL loader cannot be opened: {}.", error.what()));
        }
        if (!request_.driver.direct)
            send_(protocol::LoaderOpened{cl::Loader::systemLibrary()});

        std::vector<cl_platform_id> platforms;
        try {
            platforms = loader->platforms();
        } catch (const cl::Error& error) {
            return report("driver-failed",
                          fmt::format("{}, so the driver's platforms cannot be listed.", error.what()),
                          "Update or reinstall the driver.", &error);
        }
        for (std::size_t ordinal = 0; ordinal < platforms.size(); ++ordinal) {
            loader->use(platforms[ordinal], {});
            listPlatform(*loader, platforms[ordinal], ordinal);
        }
        return platforms.empty() ? explainEmptyDriver() : "";
    }

private:
    std::string report(std::string kind, const std::string& message, std::string advice = {},
                       const cl::Error* error = nullptr, Severity severity = Severity::Error) const {
        send_(protocol::Found{{.kind = std::move(kind),
                               .severity = severity,
                               .message = message,
                               .advice = std::move(advice),
                               .call = error ? error->call() : "",
                               .error = error ? errorName(error->code()) : ""}});
        return message;
    }

    std::string unloadable(const cl::LoadError& error) const {
        return report("driver-unloadable", fmt::format("The library cannot be loaded: {}.", error.what()),
                      "Reinstall the driver, or remove its registration if it is gone for good.");
    }

    // A loader passes over a broken driver in silence. Opening it again brings out the linker's message.
    std::string explainEmptyDriver() const {
        if (request_.driver.library.empty())
            return report("no-driver", "No OpenCL driver is installed: the loader found no platform.");
        constexpr std::string_view advice =
            "Check that its hardware is present and that its kernel module is loaded.";
        try {
            if (!cl::Loader::direct(request_.driver.library).platforms().empty())
                return report("driver-empty", "The driver has a platform, but the loader rejects it.",
                              "Update the driver and the loader.");
        } catch (const cl::LoadError& error) {
            return unloadable(error);
        } catch (const cl::Error& error) {
            return report("driver-failed", fmt::format("{}, so the driver offers no platform.", error.what()),
                          std::string(advice), &error);
        }
        return report("driver-empty", "The driver loads, but offers no platform.", std::string(advice),
                      nullptr, Severity::Warning);
    }

    // Announces a step, or returns how it ended an earlier worker.
    std::optional<std::string> enter(protocol::Phase phase, const std::string& key) const {
        if (const auto known = request_.avoid.find(key); known != request_.avoid.end())
            return known->second;
        send_(protocol::Step{phase, key});
        return std::nullopt;
    }

    QueryGuard guard(const std::string& prefix) const {
        return [this, prefix, lost = 0](std::string_view name) mutable -> std::optional<Property> {
            if (lost >= mostLostQueries)
                return Property{.error = "not asked"};
            const auto error = enter(protocol::Phase::Query, prefix + std::string(name));
            lost += error ? 1 : 0;
            return error ? std::optional(Property{.error = *error}) : std::nullopt;
        };
    }

    std::string explainEmptyPlatform(const Platform& platform) const {
        const bool rusticl = platform.name == "rusticl";
        const std::string advice = rusticl ? "Set RUSTICL_ENABLE to the Mesa driver of your GPU (radeonsi, "
                                             "iris, nouveau), or to llvmpipe for the CPU."
                                           : "If you have hardware for this platform, check its kernel "
                                             "module and your access to its device files.";
        const std::string message =
            report("platform-empty",
                   fmt::format("The platform \"{}\" has no devices (CL_DEVICE_NOT_FOUND).", platform.name),
                   advice, nullptr, Severity::Note);
        return rusticl ? message + " It shows only those that RUSTICL_ENABLE names." : message;
    }

    std::vector<cl_device_id> findDevices(cl_platform_id id, Platform& platform) const {
        if (const auto error = enter(protocol::Phase::Start, fmt::format("{}/devices", platform.ordinal))) {
            platform.problem = fmt::format("The driver {} in clGetDeviceIDs.", *error);
            return {};
        }
        try {
            std::vector<cl_device_id> devices = cl::devicesOf(id);
            if (devices.empty())
                platform.problem = explainEmptyPlatform(platform);
            return devices;
        } catch (const cl::Error& error) {
            platform.problem =
                report("driver-failed",
                       fmt::format("{}, so the devices of the platform \"{}\" cannot be listed.",
                                   error.what(), platform.name),
                       "Update or reinstall the driver.", &error);
            return {};
        }
    }

    void listPlatform(const cl::Loader& loader, cl_platform_id id, std::size_t ordinal) const {
        Platform platform{.ordinal = ordinal};
        platform.properties =
            readPlatformProperties([&](auto... query) { return cl::api.clGetPlatformInfo(id, query...); },
                                   guard(fmt::format("{}/", ordinal)));
        if (const cl::Loader::Describe describe = loader.describe())
            platform.properties.merge(readLoaderProperties(describe, guard(fmt::format("{}/", ordinal))));
        platform.name = textOf(platform.properties, "CL_PLATFORM_NAME");
        if (platform.name.empty())
            platform.name = "Unnamed platform";
        send_(protocol::PlatformListed{platform});
        const std::vector<cl_device_id> devices = findDevices(id, platform);
        if (devices.empty())
            send_(protocol::PlatformListed{platform});
        for (std::size_t index = 0; index < devices.size(); ++index) {
            Device device{.platform = ordinal, .ordinal = index};
            device.properties = readDeviceProperties(
                [&](auto... query) { return cl::api.clGetDeviceInfo(devices[index], query...); },
                guard(fmt::format("{}/{}/", ordinal, index)));
            flagPlaceholders(device.properties, platform.name);
            device.name = ownersName(device.properties);
            send_(protocol::DeviceListed{std::move(device)});
        }
    }

    const protocol::ListDevices& request_;
    const protocol::Send& send_;
};

} // namespace

std::string listDevices(const protocol::ListDevices& request, const protocol::Send& send) {
    return Listing(request, send).run();
}

} // namespace clgauge
