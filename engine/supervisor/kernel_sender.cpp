#include "supervisor/kernel_sender.h"

#include "kernel/kernel_plan.h"

#include <algorithm>

namespace clgauge {

KernelSender::KernelSender(const KernelSetup& setup, Files files) : setup_(withIncludeOptionsMoved(setup)) {
    checkSetup(setup_);
    source_ = expandIncludes(setup_);
    if (files == Files::All)
        data_ = readKernelData(setup_);
}

protocol::KernelTask KernelSender::task(protocol::KernelTask::Action action) const {
    return {.action = action, .setup = setup_, .source = source_};
}

Outcome KernelSender::ask(DeviceWorker& worker, const protocol::KernelTask& task,
                          const WorkerLink::Handler& handler) const {
    // Far below the longest line, and short enough on a slow link to be sent within a deadline.
    constexpr std::size_t pieceBytes = std::size_t{512} << 10;
    const protocol::KernelRequest request{worker.target(), task};
    if (Outcome outcome = worker.ask(request, handler); outcome.done.problem != protocol::dataMissing)
        return outcome;
    for (const auto& [file, contents] : data_) {
        for (std::size_t offset = 0; offset < contents.size(); offset += pieceBytes) {
            const char* piece = contents.data() + offset;
            const protocol::KernelTask store{
                .action = protocol::KernelTask::Action::Store,
                .file = file,
                .offset = offset,
                .piece = {piece, piece + std::min(pieceBytes, contents.size() - offset)}};
            Outcome outcome = worker.ask(protocol::KernelRequest{.task = store}, handler);
            if (outcome.kind != Outcome::Kind::Done || outcome.done.spoiled)
                return outcome;
        }
    }
    return worker.ask(request, handler);
}

} // namespace clgauge
