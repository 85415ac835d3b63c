#include "supervisor/kernels/kernel_sender.h"

#include "kernel/building/build_log.h"
#include "kernel/code/source_text.h"
#include "kernel/data/argument_bytes.h"
#include "kernel/launch/kernel_plan.h"
#include "kernel/outputs/expected_outputs.h"
#include "kernel/setup/answer_options.h"
#include "kernel/setup/setup_paths.h"
#include "system/files/utf8_path.h"
#include "text/digest.h"
#include "text/input_error.h"

#include <algorithm>

namespace clgauge {

KernelSender::KernelSender(const KernelSetup& setup, Files files)
    : setup_(withIncludeOptionsMoved(setup)), headers_(setup_) {
    checkSetup(setup_);
    if (files == Files::SourceOnly) {
        setup_.expected.clear();
        return;
    }
    data_ = readKernelData(setup_);
    data_.merge(readExpectedData(setup_));
    if (setup_.reference && !setup_.reference->source.empty())
        referenceSource_ = KernelHeaders(referenceSetupOf(setup_)).files();
}

SourceFiles KernelSender::sourceFiles() const {
    const std::scoped_lock lock(mutex_);
    return headers_.files();
}

SourceFiles KernelSender::filesUnderOwnNames() const {
    const std::scoped_lock lock(mutex_);
    return headers_.filesUnderOwnNames(sourceNameOf(setup_));
}

protocol::KernelTask KernelSender::task(protocol::KernelTask::Action action) const {
    return {.action = action, .setup = setup_, .source = sourceFiles(), .referenceSource = referenceSource_};
}

Outcome KernelSender::ask(DeviceWorker& worker, const protocol::KernelTask& task,
                          const WorkerLink::Handler& handler) const {
    protocol::KernelTask current = task;
    current.source = sourceFiles();
    while (true) {
        std::optional<protocol::KernelBuilt> built;
        Outcome outcome = askWithData(worker, current, [&](protocol::Message&& message) {
            if (auto* build = std::get_if<protocol::KernelBuilt>(&message))
                built = std::move(*build);
            else
                handler(std::move(message));
        });
        const auto missed = built ? missedHeaderIn(built->build.log) : std::nullopt;
        if (!missed || outcome.done.shortfall != protocol::Shortfall::HeaderMissing ||
            !current.source.computedIncludes) {
            if (built)
                handler(std::move(*built));
            return outcome;
        }
        try {
            const std::scoped_lock lock(mutex_);
            const bool found = !current.source.headers.contains(missed->name) &&
                               headers_.provide(missed->name, missed->includer);
            current.source = headers_.files();
            // Without it, the task goes on to fail in the compiler's own words.
            current.source.computedIncludes = found;
        } catch (const InputError& error) {
            outcome.done.problem = error.what();
            return outcome;
        }
    }
}

Outcome KernelSender::askWithData(DeviceWorker& worker, const protocol::KernelTask& task,
                                  const WorkerLink::Handler& handler) const {
    // Far below the longest line, and short enough on a slow link to be sent within a deadline.
    constexpr std::size_t pieceBytes = std::size_t{512} << 10;
    const protocol::KernelRequest request{worker.target(), task};
    if (Outcome outcome = worker.ask(request, handler);
        outcome.done.shortfall != protocol::Shortfall::DataMissing)
        return outcome;
    for (const auto& [file, array] : data_) {
        for (std::size_t offset = 0; offset < array.bytes.size(); offset += pieceBytes) {
            const std::uint8_t* piece = array.bytes.data() + offset;
            const protocol::KernelTask store{
                .action = protocol::KernelTask::Action::Store,
                .file = file,
                .layout = array.layout,
                .offset = offset,
                .piece = {piece, piece + std::min(pieceBytes, array.bytes.size() - offset)}};
            Outcome outcome = worker.ask(protocol::KernelRequest{.task = store}, handler);
            if (outcome.kind != Outcome::Kind::Done || outcome.done.spoiled)
                return outcome;
        }
    }
    return worker.ask(request, handler);
}

std::map<std::string, std::string> KernelSender::digests(const KernelPlan& plan) const {
    std::map<std::string, std::string> digests =
        checkKernelData(data_, boundArgumentsOf(plan.setup, plan.builds));
    digests.merge(sourceDigests());
    digests.merge(checkExpectedData(setup_, boundArgumentsOf(plan.setup, plan.builds), data_));
    if (setup_.reference) {
        std::string text = setup_.reference->kernel + '\n' + setup_.reference->source;
        for (const auto& header : referenceSource_.headers)
            text += header.second;
        digests["reference"] = textDigestOf(text);
    }
    return digests;
}

std::map<std::string, std::string> KernelSender::sourceDigests() const {
    std::map<std::string, std::string> digests{{"source", textDigestOf(setup_.source)}};
    const std::scoped_lock lock(mutex_);
    for (const KernelHeaders::Header& header : headers_.headers()) {
        // Headers of one name in several folders share a digest.
        std::string& digest =
            digests[(header.included ? "header " : "source ") + toUtf8(pathFromUtf8(header.name).filename())];
        digest = textDigestOf(digest + header.text);
    }
    return digests;
}

bool KernelSender::prints() const {
    const auto callsPrintf = [](const std::string& text) {
        return withoutComments(text).find("printf") != std::string::npos;
    };
    const SourceFiles files = sourceFiles();
    return callsPrintf(files.text) ||
           std::ranges::any_of(files.headers, [&](auto& header) { return callsPrintf(header.second); });
}

} // namespace clgauge
