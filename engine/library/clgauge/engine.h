#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

/// clgauge for other programs. Drivers are loaded by worker processes, never by the caller's. Text is UTF-8.
namespace clgauge::api {

/// A bad plan, an unusable file or a missing worker. what() is ready to show. A driver's faults never throw:
/// they become the status of a Figure.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What to measure, in the words of `clgauge run`.
struct Plan {
    std::vector<std::string> devices;    ///< An index, an id or part of a name each. Empty for every device.
    std::string suite = "quick";         ///< Or "full". Applies where no benchmark is named.
    std::vector<std::string> benchmarks; ///< Ids, such as "compute.fp32".
    std::vector<std::string> queues;     ///< Such as "multi:4". Empty for each benchmark's default.
    std::vector<std::string> localSizes; ///< Such as "16x16" or "sweep". Empty for "auto".
};

struct Device {
    std::string id; ///< The same from run to run.
    std::string name;
    std::string platform;
};

/// What stands for one benchmark on one device and queue mode.
struct Figure {
    std::string device; ///< Its id.
    std::string benchmark;
    std::string queue;
    std::string status;          ///< As in the run document: "ok", "skipped", "crashed" and so on.
    std::optional<double> value; ///< Only for "ok".
    std::string unit;
    std::string reason; ///< For every other status. For "ok": what its marks say against the value, if any.
};

/// Whether a document holds the source of a user's kernel, as with `--include-source`. Unless told, it does
/// not.
enum class KernelSource { LeftOut, Included };

/// Devices, and what was measured on them. It never changes, and copies are cheap.
class Run {
public:
    /// Reads a run file of this or any earlier release. Throws Error.
    static Run open(const std::filesystem::path& file);

    std::vector<Device> devices() const;
    std::vector<Figure> figures() const;

    /// The run document, fit to be passed on: also properties, curves, samples, events and findings.
    std::string json() const;
    std::string json(KernelSource source) const;

    /// The file's ending picks the format, as with `clgauge run -o`. Throws Error.
    void save(const std::filesystem::path& file) const;
    void save(const std::filesystem::path& file, KernelSource source) const;

private:
    friend class Engine;
    struct Contents;
    explicit Run(std::shared_ptr<const Contents> contents);
    std::shared_ptr<const Contents> contents_;
};

/// Each job blocks until it is done or stopped, and may throw Error. One thread at a time runs jobs.
/// The first job makes the process ignore SIGPIPE, so that a worker's crash cannot end it.
class Engine {
public:
    /// A name without a folder is looked for on PATH.
    explicit Engine(const std::filesystem::path& worker = "clgauge-worker");
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// A run that holds this machine's devices, and no figures.
    Run discover();

    /// `progress` is called on this thread with a fraction from 0 to 1. Throws Error where there is no
    /// device.
    Run measure(const Plan& plan, const std::function<void(double)>& progress = {});

    /// Ends the job in hand, whose remaining figures are "cancelled", and every later one. Safe from any
    /// thread.
    void stop();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace clgauge::api
