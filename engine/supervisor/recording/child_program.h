#pragma once

#include "supervisor/recording/recorded_program.h"

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace clgauge {

struct ChildExit {
    std::int64_t status = 0;
    int signal = 0;
    std::chrono::steady_clock::time_point when;
};

/// A user's program, started as a shell would start it. Only one at a time may be `inTerminal`.
class ChildProgram {
public:
    /// `variables` take the place of the request's. Throws InputError.
    ChildProgram(const ProgramRequest& request, const std::map<std::string, std::string>& variables);
    /// Kills it if it still runs, and what is left of its children if it was asked to end.
    ~ChildProgram();

    /// Adds what it prints meanwhile to `output`, whose beginning is dropped once it is long.
    std::optional<ChildExit> wait(std::chrono::milliseconds limit, std::string& output);

    void askToEnd();
    void kill();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace clgauge
