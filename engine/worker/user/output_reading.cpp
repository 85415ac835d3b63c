#include "worker/user/output_reading.h"

#include "kernel/outputs/expected_outputs.h"
#include "kernel/outputs/output_arrays.h"
#include "worker/measure/trials/trial.h"
#include "worker/user/reference_outputs.h"

#include <set>
#include <utility>

namespace clgauge {
namespace {

class OutputSender {
public:
    OutputSender(Bench& bench, const LaunchRules& rules) : bench_(bench), rules_(rules) {}

    void add(const BoundArgument& argument, std::vector<std::uint8_t> bytes) {
        for (const OutputArray& array : arraysOf(argument, rules_.global(), std::move(bytes))) {
            Answers::Blocks blocks;
            listed_.push_back({.name = array.name,
                               .type = toString(array.type),
                               .blocks = Answers(0).cut(array.bytes, blocks),
                               .shape = array.shape});
            for (auto& [digest, block] : blocks) {
                bench_.step(protocol::Phase::Run);
                if (sent_.insert(digest).second)
                    bench_.send(protocol::OutputBlock{digest, std::move(block)});
            }
        }
    }

    void endList() { bench_.send(protocol::OutputListed{std::exchange(listed_, {})}); }

private:
    Bench& bench_;
    const LaunchRules& rules_;
    KernelOutput listed_;
    std::set<std::uint64_t> sent_;
};

} // namespace

void readUserOutputs(Bench& bench, const protocol::KernelTask& task, const KernelData& files) {
    const PreparedKernel kernel(bench, task, files);
    std::vector<ReferenceOutput> references = referenceOutputsOf(bench, task, kernel);
    if (task.action == protocol::KernelTask::Action::Reference)
        return;

    // It expects nothing, so that a wrong output can be seen too.
    OutputWatch watch(bench, task.setup);
    ArgumentShelf shelf;
    UserWorkload workload(bench, kernel, &watch, shelf);
    const Queues queues(bench, QueueMode::inOrder(), Profiling::Off);
    runTrial(bench, {&workload, &queues, task.localSize.size});
    OutputSender sender(bench, kernel.rules);
    const std::vector<BoundArgument>& arguments = kernel.rules.arguments().list;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (isOutput(arguments[index]))
            sender.add(arguments[index], workload.bufferOf(index)->read());
    }
    sender.endList();
    for (ReferenceOutput& reference : references)
        sender.add(*reference.argument, std::move(reference.after));
    sender.endList();
}

} // namespace clgauge
