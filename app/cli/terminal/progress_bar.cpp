#include "cli/terminal/progress_bar.h"

#include "cli/terminal/text_layout.h"
#include "wording/run_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace clgauge::cli {

using namespace std::chrono_literals;

// A thread of its own, because a long case reports nothing and the time left should still count down.
ProgressBar::ProgressBar(std::string activity) : label_(std::move(activity)) {
    if (terminal_.interactive())
        painter_ = std::thread([this] { keepPainting(); });
}

ProgressBar::~ProgressBar() {
    if (!painter_.joinable())
        return;
    {
        const std::lock_guard lock(mutex_);
        finished_ = true;
    }
    wake_.notify_one();
    painter_.join();
}

Observer ProgressBar::observer() {
    return [this](const Run& run, const Progress& progress) {
        const std::lock_guard lock(mutex_);
        if (!terminal_.interactive() && !progress.waiting.empty() && progress.waiting != progress_.waiting)
            terminal_.line({{progress.waiting}});
        progress_ = progress;
        updated_ = Clock::now();
        const Device* device = findDevice(run, progress.device);
        if (!device || progress.benchmark.empty())
            return;
        const std::string label =
            fmt::format("{} on {}", progress.repeating ? "further rounds" : progress.benchmark,
                        deviceTitle(run, *device));
        if (std::exchange(label_, label) != label && !terminal_.interactive())
            terminal_.line({{fmt::format("[{}/{}] {}", std::min(progress.done + 1, progress.total),
                                         progress.total, label)}});
        // A log gets a line of a search now and then, and ever less often.
        if (!terminal_.interactive() && !progress.search.empty() && updated_ >= nextLine_) {
            terminal_.line({{"  " + progress.search}});
            nextLine_ = updated_ + std::clamp<Clock::duration>((updated_ - started_) / 4, 2s, 60s);
        }
    };
}

std::string ProgressBar::status(std::size_t width) const {
    std::string left;
    if (progress_.left) {
        const auto since = std::chrono::floor<std::chrono::seconds>(Clock::now() - updated_);
        const auto seconds = std::max(*progress_.left - since, 1s).count();
        left = fmt::format("{}:{:02} left  ", seconds / 60, seconds % 60);
    }
    const std::string& activity = !progress_.waiting.empty()  ? progress_.waiting
                                  : !progress_.search.empty() ? progress_.search
                                                              : label_;
    return wrapped(fmt::format("▏{:3.0f}%  {}{}", progress_.fraction * 100, left, activity), width).front();
}

void ProgressBar::keepPainting() {
    std::unique_lock lock(mutex_);
    std::string shown;
    while (!wake_.wait_for(lock, 250ms, [this] { return finished_; })) {
        const std::size_t width = terminal_.width();
        const std::size_t barWidth = std::min<std::size_t>(width / 4, 24);
        const std::string text = status(width - barWidth - 1);
        if (std::exchange(shown, text) != text)
            terminal_.repaint(
                {{fmt::format("{:{}}", bar(progress_.fraction, barWidth), barWidth), Tone::Plain, 0},
                 {text}});
    }
    if (!shown.empty())
        terminal_.repaint({});
}

} // namespace clgauge::cli
