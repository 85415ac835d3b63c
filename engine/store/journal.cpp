#include "store/journal.h"

#include "model/json/run_json.h"
#include "system/files/atomic_file.h"
#include "system/files/file_calls.h"
#include "system/files/utf8_path.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <utility>

namespace clgauge {
namespace {

int openJournal(const std::filesystem::path& path, JournalLock::Mode mode) {
    const std::string name = toUtf8(path);
    if (mode == JournalLock::Mode::Create)
        return callFs(uv_fs_open, name.c_str(), UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, 0666);
    // NFS locks only a file that is open for writing, and a read-only disk allows only reading.
    const int file = callFs(uv_fs_open, name.c_str(), UV_FS_O_RDWR, 0);
    return file >= 0 ? file : callFs(uv_fs_open, name.c_str(), UV_FS_O_RDONLY, 0);
}

} // namespace

void makeFolderOf(const std::filesystem::path& file) {
    std::error_code error;
    if (std::filesystem::create_directories(file.parent_path(), error)) {
        // It will hold kernels' sources, and on a cluster others can often read a home.
        std::error_code ignored;
        std::filesystem::permissions(file.parent_path(), std::filesystem::perms::owner_all, ignored);
        syncFolder(file.parent_path().parent_path());
    }
    if (error)
        refuseFile("make the folder", file.parent_path(), error.message());
}

std::filesystem::path journalOf(std::filesystem::path runFile) {
    return runFile.replace_extension(journalEnding);
}

JournalLock::JournalLock(const std::filesystem::path& path, Mode mode)
    : file_(openJournal(path, mode)), taken_(file_ >= 0 && !tryLock(file_)) {}

JournalLock::~JournalLock() {
    if (file_ >= 0)
        callFs(uv_fs_close, file_);
}

Journal::Journal(std::filesystem::path runFile) : runFile_(std::move(runFile)) {}

void Journal::save(const Run& run, const Partial& partial) {
    // After a write that failed halfway, the next step would be lost in the same line.
    if (!problem_.empty())
        return;
    try {
        // Where locks do not reach other machines, one of them may have taken the journal for a wreck.
        std::error_code error;
        if (!lock_ || (!std::filesystem::exists(journalOf(runFile_), error) && !error))
            begin(run);
        append(run, partial, false);
    } catch (const InputError& error) {
        problem_ = error.what();
    }
}

void Journal::finish(const Run& run) {
    try {
        // The last step is small, and may fit on a disk that has no room for the run file.
        if (problem_.empty() && lock_)
            append(run, {}, true);
    } catch (const InputError& error) {
        problem_ = error.what();
    }
    try {
        replaceJournal(runFile_, run);
        problem_.clear();
    } catch (const InputError& error) {
        problem_ = error.what();
    }
    lock_.reset();
}

void Journal::begin(const Run& run) {
    makeFolderOf(runFile_);
    // It gets its name once it is locked and has its opening, or another window would take it for a wreck.
    const std::string draft = toUtf8(runFile_.parent_path() / ".clgauge-") + toUtf8(runFile_.stem()) + ".tmp";
    check(lock_.emplace(pathFromUtf8(draft), JournalLock::Mode::Create).file());
    const std::string opening = journalOpening(run);
    int result = writeToDisk(lock_->file(), opening);
    if (result >= 0)
        result = callFs(uv_fs_rename, draft.c_str(), toUtf8(journalOf(runFile_)).c_str());
    if (result < 0)
        callFs(uv_fs_unlink, draft.c_str());
    check(result);
    // What was recovered from an earlier journal would pass for the whole run.
    callFs(uv_fs_unlink, toUtf8(runFile_).c_str());
    syncFolder(runFile_.parent_path());

    lastingBytes_ = static_cast<std::int64_t>(opening.size());
    savedPartial_.clear();
    savedResults_.clear();
    for (const Result& saved : run.results)
        savedResults_[saved.device].push_back(revisionOf(saved));
    savedFindings_ = run.findings;
    savedHosts_ = run.hosts;
    savedBenchmarks_ = run.benchmarks;
}

Journal::Revision Journal::revisionOf(const Result& result) {
    return {result.samples.size(), result.value, result.headline};
}

JournalStep Journal::gainOf(const Run& run) {
    JournalStep gained{.elapsed = run.environment.elapsed};
    std::map<std::string, std::size_t> counts;
    for (const Result& result : run.results) {
        std::vector<Revision>& saved = savedResults_[result.device];
        const std::size_t place = counts[result.device]++;
        if (place == saved.size()) {
            saved.push_back(revisionOf(result));
            gained.results.push_back(result);
        } else if (std::exchange(saved[place], revisionOf(result)) != revisionOf(result)) {
            gained.revised.push_back(result);
        }
    }
    if (run.findings != savedFindings_) {
        for (const Finding& finding : run.findings) {
            if (!contains(savedFindings_, finding))
                gained.findings.push_back(finding);
        }
        savedFindings_ = run.findings;
    }
    if (run.benchmarks != savedBenchmarks_)
        gained.benchmarks = savedBenchmarks_ = run.benchmarks;
    if (run.hosts != savedHosts_)
        gained.hosts = savedHosts_ = run.hosts;
    return gained;
}

void Journal::append(const Run& run, const Partial& partial, bool last) {
    JournalStep gained = gainOf(run);
    gained.last = last;
    const bool grown = gained != JournalStep{.elapsed = gained.elapsed};
    if (std::exchange(savedPartial_, partial) == partial && !grown)
        return;
    JournalStep passing{.elapsed = gained.elapsed,
                        .partial = mapped(partial, [](auto& one) { return *one; })};
    writeTail(grown ? toLines(std::move(gained)) : "", partial.empty() ? "" : toLines(std::move(passing)));
}

// Each line of partial results holds all the samples of the one before, so it takes that one's place.
void Journal::writeTail(const std::string& lasting, const std::string& passing) {
    const std::string tail = lasting + passing;
    check(writeToDisk(lock_->file(), tail, lastingBytes_));
    check(callFs(uv_fs_ftruncate, lock_->file(), lastingBytes_ + static_cast<std::int64_t>(tail.size())));
    lastingBytes_ += static_cast<std::int64_t>(lasting.size());
}

void Journal::check(int result) const {
    if (result < 0)
        refuseFile("write in", runFile_.parent_path(), uv_strerror(result));
}

void replaceJournal(const std::filesystem::path& runFile, const Run& run) {
    makeFolderOf(runFile);
    writeAtomically(runFile, toJson(run));
    callFs(uv_fs_unlink, toUtf8(journalOf(runFile)).c_str());
}

} // namespace clgauge
