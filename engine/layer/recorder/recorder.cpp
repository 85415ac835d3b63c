#include "layer/recorder/recorder.h"

#include "layer/recorder/builds.h"
#include "layer/recorder/commands.h"
#include "layer/recorder/events.h"
#include "layer/recorder/launches.h"
#include "layer/recorder/queues.h"
#include "layer/recorder/transfers.h"

#ifndef _WIN32
#include <pthread.h>
#endif

namespace clgauge::layer {
namespace {

using logged::HostWork;

template <auto Entry, HostWork Work, class Function = std::remove_reference_t<decltype(driver.*Entry)>>
struct TimedCall;

template <auto Entry, HostWork Work, class Result, class... Arguments>
struct TimedCall<Entry, Work, Result(CL_API_CALL*)(Arguments...)> {
    static Result call(Arguments... arguments) {
        CallTime spent;
        Result result = (driver.*Entry)(arguments...);
        spent.end();
        std::uint64_t copied = 0;
        if constexpr (Work == HostWork::CreateMemory) {
            const auto query = driver.clGetMemObjectInfo;
            if (result && (queried<cl_mem_flags>(query, result, CL_MEM_FLAGS) & CL_MEM_COPY_HOST_PTR) != 0)
                copied = queried<std::size_t>(query, result, CL_MEM_SIZE);
        }
        logHostCall(Work, spent, {}, copied);
        return result;
    }
};

template <HostWork Work, auto... Entries>
void timeCalls(cl_icd_dispatch& table) {
    (hook<TimedCall<Entries, Work>::call>(table.*Entries), ...);
}

} // namespace

void interposeRecorder(cl_icd_dispatch& table) {
    openLedger();
    // Even a process that goes no further shows that the layer was loaded.
    LockedLedger()->log.open();
    logAskedSizes();
#ifndef _WIN32
    // The child must not write to its parent's log, or wait for a lock whose holder it did not inherit.
    pthread_atfork(nullptr, nullptr, [] { quietly(openLedger); });
#endif

    driver = table;
    using Table = cl_icd_dispatch;
    timeCalls<HostWork::FindDevices, &Table::clGetPlatformIDs, &Table::clGetDeviceIDs>(table);
    timeCalls<HostWork::CreateContext, &Table::clCreateContext, &Table::clCreateContextFromType>(table);
    timeCalls<HostWork::CreateMemory, &Table::clCreateBuffer, &Table::clCreateBufferWithProperties,
              &Table::clCreateImage, &Table::clCreateImageWithProperties, &Table::clCreateImage2D,
              &Table::clCreateImage3D>(table);
    hookQueues(table);
    hookEvents(table);
    hookBuilds(table);
    hookLaunches(table);
    hookTransfers(table);
    hookOtherCommands(table);
}

} // namespace clgauge::layer
