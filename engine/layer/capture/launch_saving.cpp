#include "layer/capture/launch_saving.h"

#include "layer/capture/driver_calls.h"
#include "layer/capture/kernel_arguments.h"
#include "layer/capture/program_origins.h"
#include "layer/capture/safe_waiting.h"
#include "recording/capture/captured_launch_json.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>

namespace clgauge::layer::capture {
namespace {

template <class Bytes>
void writeWhole(const std::filesystem::path& file, const Bytes& bytes) {
    std::ofstream stream(file, std::ios::binary);
    stream.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (!stream.flush())
        throw Obstacle(
            "it could not be written to the temporary folder, which may be full. TMPDIR, or TEMP on "
            "Windows, names another");
}

// It reads on a queue of its own, so that the program's holds no more than a marker that it did not put
// there.
class LaunchSaver {
public:
    LaunchSaver(const LaunchCall& call, std::filesystem::path folder)
        : folder_(std::move(folder)),
          context_(ask<cl_context>(below.clGetCommandQueueInfo, call.queue, CL_QUEUE_CONTEXT)) {
        auto* const device = ask<cl_device_id>(below.clGetCommandQueueInfo, call.queue, CL_QUEUE_DEVICE);
        launch_.device = askText(below.clGetDeviceInfo, device, CL_DEVICE_NAME);
        launch_.platform =
            askText(below.clGetPlatformInfo,
                    ask<cl_platform_id>(below.clGetDeviceInfo, device, CL_DEVICE_PLATFORM), CL_PLATFORM_NAME);
        describeRange(call);
        describeProgram(ask<cl_program>(below.clGetKernelInfo, call.kernel, CL_KERNEL_PROGRAM), launch_);
        sources_ = describeArguments(call.kernel, launch_);
        checkSize();
        cl_int status = CL_SUCCESS;
        queue_.reset(below.clCreateCommandQueue(context_, device, 0, &status));
        require(status, "make a queue for reading its memory");

        awaitEarlierWork(call.queue, call.waitCount, call.waitList);
        saveMemories(captured::beforeFile);
        writeWhole(folder_ / captured::launchFile, nlohmann::json::to_cbor(nlohmann::json(launch_)));
    }

    void finish(cl_command_queue queue, cl_event launched) const {
        below.clFlush(queue);
        if (below.clWaitForEvents(1, &launched) != CL_SUCCESS)
            return;
        saveMemories(captured::afterFile);
        writeWhole(folder_ / captured::finishedFile, std::string());
    }

private:
    void describeRange(const LaunchCall& call) {
        if (!call.global || call.dimensions < 1 || call.dimensions > 3 ||
            std::count(call.global, call.global + call.dimensions, std::size_t{0}) > 0)
            throw Obstacle("it has no work-items");
        const auto extents = [&](const std::size_t* first) {
            return first ? std::vector(first, first + call.dimensions) : std::vector<std::size_t>();
        };
        launch_.global = extents(call.global);
        launch_.offset = extents(call.offset);
        launch_.local = extents(call.local);
    }

    // Far more than a set-up's files may hold, since memory that is all zeros needs no file.
    void checkSize() const {
        constexpr std::uint64_t most = std::uint64_t{2} << 30U;
        std::uint64_t total = 0;
        for (const captured::Memory& memory : launch_.memories)
            total += memory.bytes;
        if (total > most)
            throw Obstacle("its buffers and images have " + std::to_string(total >> 20U) +
                           " MiB, and at most 2 GiB are captured. Give the program a smaller input");
    }

    // Through a copy on the device, since the program may have forbidden the host to read the object itself.
    std::vector<std::uint8_t> read(const captured::Memory& memory, const MemorySource& source) const {
        constexpr const char* purpose = "copy the memory of an argument";
        std::vector<std::uint8_t> bytes(static_cast<std::size_t>(memory.bytes));
        if (source.pointer) {
            require(below.clEnqueueSVMMemcpy(queue_.get(), CL_TRUE, bytes.data(), source.pointer,
                                             bytes.size(), 0, nullptr, nullptr),
                    purpose);
            return bytes;
        }
        cl_int status = CL_SUCCESS;
        const Held<cl_mem> copy(
            below.clCreateBuffer(context_, CL_MEM_READ_WRITE, bytes.size(), nullptr, &status),
            below.clReleaseMemObject);
        require(status, purpose);
        const std::array<std::size_t, 3> origin{};
        std::array<std::size_t, 3> region{1, 1, 1};
        std::copy(memory.extents.begin(), memory.extents.end(), region.begin());
        require(memory.extents.empty()
                    ? below.clEnqueueCopyBuffer(queue_.get(), source.object, copy.get(), 0, 0, bytes.size(),
                                                0, nullptr, nullptr)
                    : below.clEnqueueCopyImageToBuffer(queue_.get(), source.object, copy.get(), origin.data(),
                                                       region.data(), 0, 0, nullptr, nullptr),
                purpose);
        require(below.clEnqueueReadBuffer(queue_.get(), copy.get(), CL_TRUE, 0, bytes.size(), bytes.data(), 0,
                                          nullptr, nullptr),
                purpose);
        return bytes;
    }

    void saveMemories(std::string (*nameOfFile)(std::size_t)) const {
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            const std::vector<std::uint8_t> bytes = read(launch_.memories[index], sources_[index]);
            if (holdsSvmPointer(bytes))
                throw Obstacle(
                    "its data holds pointers into shared virtual memory, which would lie elsewhere "
                    "in a replay");
            writeWhole(folder_ / nameOfFile(index), bytes);
        }
    }

    std::filesystem::path folder_;
    cl_context context_;
    Held<cl_command_queue> queue_{nullptr, below.clReleaseCommandQueue};
    captured::Launch launch_;
    std::vector<MemorySource> sources_;
};

} // namespace

cl_int launchSaving(const LaunchCall& call, cl_event* event, const std::filesystem::path& folder) {
    // Whatever goes wrong here, the program's launch goes on.
    const auto attempt = [&](const auto& step) {
        try {
            step();
        } catch (const std::bad_alloc&) {
            std::ofstream(folder / captured::problemFile) << "there was too little memory to copy its data";
        } catch (const std::exception& error) {
            std::ofstream(folder / captured::problemFile) << error.what();
        }
    };
    std::optional<LaunchSaver> saver;
    attempt([&] { saver.emplace(call, folder); });
    cl_event own = nullptr;
    cl_event* const launched = event ? event : &own;
    const cl_int status =
        below.clEnqueueNDRangeKernel(call.queue, call.kernel, call.dimensions, call.offset, call.global,
                                     call.local, call.waitCount, call.waitList, launched);
    if (status == CL_SUCCESS && saver)
        attempt([&] { saver->finish(call.queue, *launched); });
    if (own)
        below.clReleaseEvent(own);
    return status;
}

} // namespace clgauge::layer::capture
