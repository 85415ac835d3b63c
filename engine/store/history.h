#pragma once

#include "model/json/history_json.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace clgauge {

/// Where the window and the command line keep their runs: CLGAUGE_HISTORY, or else in the user's data. It
/// need not exist. Empty for a user without a home.
std::filesystem::path historyFolder();

struct HistoryEntry {
    enum class State {
        Unread, ///< New or changed. Its summary is empty or out of date until History::readNext() gets to it.
        Ready,
        Live,    ///< Somebody is measuring it.
        Damaged, ///< `problem` says why.
    };

    std::string key; ///< The name of its run file, which a journal has yet to become.
    State state = State::Unread;
    bool journal = false;
    FileStamp stamp;
    RunSummary summary;
    std::string problem;
};

/// A folder of run files, which any number of processes may share. An object serves one thread at a time.
/// Whatever changes the folder throws InputError, naming the cause, and has then lost nothing.
class History {
public:
    /// How long a removed run can still be restored.
    static constexpr std::chrono::days daysOfGrace{7};

    /// Touches nothing. The folder is made with the first run.
    explicit History(std::filesystem::path folder);

    /// Takes up what the folder now holds, and reads no run: the summaries come from a cache. Throws
    /// InputError if there is a folder, but it cannot be listed.
    void scan();
    /// Reads the last Unread entry, and turns an abandoned journal into a run file. False if there was none.
    bool readNext();
    /// Reads the last Unread run files until they add up to this size, and passes over any that is larger.
    void readLatest(std::uint64_t mostBytes);
    /// In the order of their keys.
    std::vector<HistoryEntry> entries() const;

    /// Returns the key of its copy.
    std::string add(const Run& run);
    void reword(const std::string& key, const RunWording& wording);
    void remove(const std::string& key);
    void restore(const std::string& key);

private:
    std::filesystem::path fileOf(const std::string& key) const;
    void loadCache();
    void saveCache();
    void read(HistoryEntry& entry);

    std::filesystem::path folder_;
    std::map<std::string, HistoryEntry> entries_;
    bool scanned_ = false;
    std::size_t uncached_ = 0; ///< Runs read since the cache was saved.
};

/// A key that sorts by this time (as Environment::started) and that no other process will choose.
std::string newHistoryKey(std::string_view started);

/// That run file, or else what its journal holds. The journal itself may be named too. For any thread. Throws
/// InputError.
Run readFromHistory(const std::filesystem::path& runFile);

} // namespace clgauge
