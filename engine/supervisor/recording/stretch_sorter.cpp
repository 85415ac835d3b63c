#include "supervisor/recording/stretch_sorter.h"

#include "system/files/utf8_path.h"
#include "text/input_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <queue>
#include <utility>

namespace clgauge {
namespace {

struct SpilledBatch {
    std::size_t next = 0; ///< In the file.
    std::size_t end = 0;
    std::vector<Stretch> ahead;
    std::size_t place = 0; ///< In `ahead`.
};

std::streamsize bytesOfStretches(std::size_t count) {
    return static_cast<std::streamsize>(count * sizeof(Stretch));
}

// A merge sort, since they are nearly in order, in the very pattern that is slow for quicksort.
void sortStretches(std::vector<Stretch>& stretches) {
    std::stable_sort(stretches.begin(), stretches.end(),
                     [](const Stretch& one, const Stretch& other) { return one.from < other.from; });
}

} // namespace

StretchSorter::StretchSorter(std::filesystem::path file, std::size_t mostInMemory)
    : path_(std::move(file)), mostInMemory_(mostInMemory) {}

void StretchSorter::add(Stretch stretch) {
    if (held_.size() == mostInMemory_)
        spill();
    held_.push_back(stretch);
}

void StretchSorter::check() const {
    if (!file_)
        throw InputError(fmt::format("Cannot use \"{}\" for sorting. Is its disk full?", toUtf8(path_)));
}

void StretchSorter::spill() {
    if (spilled_ == 0)
        file_.open(path_, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    sortStretches(held_);
    file_.write(reinterpret_cast<const char*>(held_.data()), bytesOfStretches(held_.size())).flush();
    check();
    spilled_ += held_.size();
    held_.clear();
}

void StretchSorter::visitInOrder(const std::function<void(const Stretch&)>& visit) {
    if (spilled_ == 0) {
        sortStretches(held_);
        for (const Stretch& stretch : held_)
            visit(stretch);
        return;
    }
    spill();

    std::vector<SpilledBatch> batches;
    using Head = std::pair<std::int64_t, std::size_t>; // A batch's next start, and its index.
    std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
    const auto offerNextOf = [&](std::size_t index) {
        constexpr std::size_t mostAhead = 2048;
        SpilledBatch& batch = batches[index];
        if (batch.place == batch.ahead.size()) {
            if (batch.next == batch.end)
                return;
            batch.ahead.resize(std::min(mostAhead, batch.end - batch.next));
            file_.seekg(bytesOfStretches(batch.next));
            file_.read(reinterpret_cast<char*>(batch.ahead.data()), bytesOfStretches(batch.ahead.size()));
            check();
            batch.next += batch.ahead.size();
            batch.place = 0;
        }
        heads.emplace(batch.ahead[batch.place].from, index);
    };
    for (std::size_t first = 0; first < spilled_; first += mostInMemory_) {
        batches.push_back({first, std::min(first + mostInMemory_, spilled_)});
        offerNextOf(batches.size() - 1);
    }
    while (!heads.empty()) {
        const std::size_t index = heads.top().second;
        heads.pop();
        visit(batches[index].ahead[batches[index].place++]);
        offerNextOf(index);
    }
}

} // namespace clgauge
