#include "layer/dispatch.h"

#include "layer/capture/interpose.h"
#include "layer/host/surroundings.h"
#include "layer/recorder/ledger.h"
#include "layer/recorder/recorder.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>

namespace clgauge::layer {
namespace {

cl_icd_dispatch layerTable;
std::atomic<bool> tableIsMade;

} // namespace

const cl_icd_dispatch* dispatchOver(const cl_icd_dispatch& beneath, std::size_t entries) noexcept {
    static std::mutex making;
    quietly([&] {
        const std::scoped_lock lock(making);
        if (tableIsMade || recordingFolder().empty())
            return;
        std::memcpy(&layerTable, &beneath, std::min(entries * sizeof(void*), sizeof layerTable));
        // The last commands are collected at the exit, by when the program may have closed the loader.
        keepLoaded(&layerTable);
        keepLoaded(reinterpret_cast<const void*>(layerTable.clGetEventInfo));
        interposeCapture(layerTable, [](std::int64_t began) {
            logHostCall(logged::HostWork::Layer, {began, logged::hostClock()});
        });
        interposeRecorder(layerTable);
        tableIsMade = true;
    });
    return tableIsMade ? &layerTable : nullptr;
}

} // namespace clgauge::layer
