#include "layer/capture/interpose.h"

#include "layer/capture/driver_calls.h"
#include "layer/capture/kernel_arguments.h"
#include "layer/capture/launch_saving.h"
#include "layer/capture/program_origins.h"
#include "layer/capture/safe_waiting.h"
#include "layer/host/surroundings.h"
#include "recording/log/log_format.h"

#include <cstdlib>
#include <fstream>
#include <mutex>
#include <set>

namespace clgauge::layer::capture {
namespace {

// Finds the wanted launch. Its count is kept in a file, which all of the program's processes share.
class LaunchChooser {
public:
    LaunchChooser(std::string kernel, std::uint64_t launch, std::filesystem::path folder,
                  void (*saved)(std::int64_t))
        : kernel_(std::move(kernel)), launch_(launch), folder_(std::move(folder)), saved_(saved) {}

    cl_int enqueue(const LaunchCall& call, cl_event* event, const auto& plainly) {
        const std::string name = nameOfKernel(call.kernel);
        const std::filesystem::path place = folder_ / captured::launchFolder;
        // Recursive, since a driver may run a callback that launches from within the call.
        std::unique_lock lock(mutex_);
        if (names_.insert(name).second)
            append(captured::namesFile, name + '\n');
        if (name != kernel_ || taken_) {
            lock.unlock();
            return plainly();
        }
        std::error_code error;
        const std::uintmax_t earlier = std::filesystem::file_size(folder_ / captured::countFile, error);
        if ((error ? 0 : earlier) + 1 < launch_) {
            const cl_int status = plainly();
            if (status == CL_SUCCESS)
                append(captured::countFile, ".");
            return status;
        }
        taken_ = true;
        lock.unlock();
        if (!std::filesystem::create_directory(place, error))
            return plainly();
        const std::int64_t began = logged::hostClock();
        const cl_int status = launchSaving(call, event, place);
        saved_(began);
        // One that the driver refuses is no launch, and the program may well try another size.
        if (status != CL_SUCCESS) {
            std::filesystem::remove_all(place, error);
            lock.lock();
            taken_ = false;
        }
        return status;
    }

private:
    void append(const char* file, const std::string& text) const {
        std::ofstream(folder_ / file, std::ios::binary | std::ios::app) << text;
    }

    std::string kernel_;
    std::uint64_t launch_;
    std::filesystem::path folder_;
    void (*saved_)(std::int64_t);
    std::recursive_mutex mutex_;
    std::set<std::string> names_;
    bool taken_ = false;
};

LaunchChooser* launchChooser = nullptr;

cl_int CL_API_CALL enqueueRangeChoosing(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                        const std::size_t* offset, const std::size_t* global,
                                        const std::size_t* local, cl_uint waitCount, const cl_event* waitList,
                                        cl_event* event) {
    return launchChooser->enqueue(
        {queue, kernel, dimensions, offset, global, local, waitCount, waitList}, event, [&] {
            return below.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waitCount,
                                                waitList, event);
        });
}

cl_int CL_API_CALL enqueueTaskChoosing(cl_command_queue queue, cl_kernel kernel, cl_uint waitCount,
                                       const cl_event* waitList, cl_event* event) {
    const std::size_t one = 1;
    return launchChooser->enqueue({queue, kernel, 1, nullptr, &one, &one, waitCount, waitList}, event, [&] {
        return below.clEnqueueTask(queue, kernel, waitCount, waitList, event);
    });
}

} // namespace
} // namespace clgauge::layer::capture

namespace clgauge::layer {

void interposeCapture(cl_icd_dispatch& table, void (*saved)(std::int64_t began)) {
    const std::string kernel = variable(captured::kernelVariable);
    const std::string folder = variable(captured::folderVariable);
    if (kernel.empty() || folder.empty())
        return;
    capture::below = table;
    capture::launchChooser = new capture::LaunchChooser(
        kernel, std::strtoull(variable(captured::launchVariable).c_str(), nullptr, 10),
        std::u8string(folder.begin(), folder.end()), saved);
    capture::followPrograms(table);
    capture::followArguments(table, kernel);
    capture::followWaits(table);
    table.clEnqueueNDRangeKernel = capture::enqueueRangeChoosing;
    table.clEnqueueTask = capture::enqueueTaskChoosing;
}

} // namespace clgauge::layer
