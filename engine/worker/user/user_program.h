#pragma once

#include "model/protocol/kernel_messages.h"
#include "worker/measure/bench/bench.h"

namespace clgauge {

/// A user's source, built with one combination of its macros.
class UserProgram {
public:
    /// Throws cl::BuildError, cl::Error, or InputError where the headers cannot be written.
    UserProgram(Bench& bench, const protocol::KernelTask& task);

    const cl::Program& program() const { return program_; }
    std::string log() const;

    /// The limits and parameters of these kernels. Throws cl::Error.
    std::vector<BuiltKernel> describe(const std::vector<std::string>& names) const;

private:
    cl::Program build(const SourceFiles& source) const;
    std::vector<std::uint8_t> probe(const SourceFiles& source, std::size_t bytes) const;

    Bench& bench_;
    SourceFiles source_;
    std::string options_;
    cl::Program program_;
};

/// "The source did not build: blur.cl:3:5: error: ...".
std::string buildProblem(const cl::BuildError& error);

} // namespace clgauge
