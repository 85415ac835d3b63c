#include "gui/kernel/kernel_runs.h"

#include "text/lists.h"

#include <algorithm>
#include <utility>

namespace clgauge::gui {

KernelRuns::KernelRuns(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace_.library(), &RunLibrary::added, this, [this](int id) {
        if (!awaited_ || workspace_.findRecord(id)->state != RunRecord::State::Measuring)
            return;
        plan_ = std::exchange(awaited_, std::nullopt);
        follow(id);
    });
    connect(&workspace_.jobs(), &JobQueue::changed, this, [this] {
        if (!workspace_.jobs().measuring())
            awaited_.reset();
    });
    connect(&workspace_, &Workspace::changed, this, &KernelRuns::update);
}

void KernelRuns::measure(Plan plan) {
    awaited_ = plan;
    workspace_.jobs().measure(plan);
}

void KernelRuns::show(int id) {
    plan_.reset();
    follow(id);
}

void KernelRuns::forget() {
    show(0);
}

void KernelRuns::follow(int id) {
    id_ = id;
    run_ = before_ = nullptr;
    measuring_ = false;
    update();
    if (run_)
        findRunBefore(id);
    else
        emit changed();
}

void KernelRuns::update() {
    const RunRecord* record = workspace_.findRecord(id_);
    if (record == nullptr)
        return;
    const bool measuring = record->state == RunRecord::State::Measuring;
    // The library lets go of a run when another is selected.
    const SharedRun latest = record->run ? record->run : run_;
    if (latest == run_ && measuring == measuring_)
        return;
    run_ = latest;
    measuring_ = measuring;
    emit changed();
}

void KernelRuns::findRunBefore(int below) {
    const std::vector<RunRecord>& records = workspace_.records();
    const KernelSetup& setup = run_->plan->kernel->setup;
    const auto start = std::find_if(records.rbegin(), records.rend(),
                                    [&](const RunRecord& record) { return record.id == below; });
    if (start == records.rend())
        return;
    const auto earlier = std::find_if(start + 1, records.rend(), [&](const RunRecord& record) {
        const std::string& subject = record.summary.subject;
        return record.source == RunRecord::Source::History && record.state == RunRecord::State::Done &&
               subject.substr(0, subject.find(',')) == setup.kernel &&
               std::ranges::any_of(record.summary.devices, [&](const DeviceLabel& device) {
                   return contains(run_->plan->devices, device.id);
               });
    });
    if (earlier == records.rend())
        return;
    workspace_.library().load(earlier->id, this,
                              [this, id = id_, loaded = earlier->id](const SharedRun& run, const QString&) {
                                  if (id != id_)
                                      return;
                                  // Another file can have a kernel of that name. Source that had no file may
                                  // have got one since.
                                  if (!run || !run->plan || !run->plan->kernel ||
                                      (!run->plan->kernel->setup.file.empty() &&
                                       run->plan->kernel->setup.file != run_->plan->kernel->setup.file)) {
                                      findRunBefore(loaded);
                                      return;
                                  }
                                  before_ = run;
                                  emit changed();
                              });
}

} // namespace clgauge::gui
