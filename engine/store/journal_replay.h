#pragma once

#include "model/run.h"

#include <filesystem>

namespace clgauge {

enum class JournalPart {
    Opening,    ///< The devices and the plan.
    SoFar,      ///< Of a journal that is still being written.
    AfterCrash, ///< A finding says so, and the cases that are missing count as cancelled.
};

/// Passes over a torn or damaged step. Throws InputError, naming the file and the cause.
Run readJournal(const std::filesystem::path& path, JournalPart part);

} // namespace clgauge
