#include "supervisor/recording/stretch_sorter.h"

#include "system/files/utf8_path.h"

#include <algorithm>
#include <fstream>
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
    if (held_.size() == mostInMemory_ && writable_)
        spill();
    held_.push_back(stretch);
}

void StretchSorter::spill() {
    sortStretches(held_);
    std::ofstream file(path_, std::ios::binary | (spilled_ == 0 ? std::ios::trunc : std::ios::app));
    file.write(reinterpret_cast<const char*>(held_.data()), bytesOfStretches(held_.size()));
    file.close();
    writable_ = !file.fail();
    if (writable_) {
        spilled_ += held_.size();
        held_.clear();
    }
}

void StretchSorter::visitInOrder(const std::function<void(const Stretch&)>& visit) {
    sortStretches(held_);
    std::ifstream file(path_, std::ios::binary);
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
            file.seekg(bytesOfStretches(batch.next));
            file.read(reinterpret_cast<char*>(batch.ahead.data()), bytesOfStretches(batch.ahead.size()));
            if (!file)
                refuseFile("read", path_, "the times that were sorted there are gone");
            batch.next += batch.ahead.size();
            batch.place = 0;
        }
        heads.emplace(batch.ahead[batch.place].from, index);
    };
    for (std::size_t first = 0; first < spilled_; first += mostInMemory_) {
        batches.push_back({first, first + mostInMemory_});
        offerNextOf(batches.size() - 1);
    }
    batches.push_back({.ahead = std::move(held_)});
    offerNextOf(batches.size() - 1);
    while (!heads.empty()) {
        const std::size_t index = heads.top().second;
        heads.pop();
        visit(batches[index].ahead[batches[index].place++]);
        offerNextOf(index);
    }
}

} // namespace clgauge
