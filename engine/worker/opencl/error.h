#pragma once

#include <stdexcept>
#include <string>

namespace clgauge::cl {

/// An OpenCL call failed. what() reads "clFinish gave CL_OUT_OF_RESOURCES (-5)".
class Error : public std::runtime_error {
public:
    Error(const char* call, int code);

    const char* call() const { return call_; }
    int code() const { return code_; }

private:
    const char* call_;
    int code_;
};

/// A program did not compile.
class BuildError : public Error {
public:
    BuildError(int code, std::string log, const char* call = "clBuildProgram");

    const std::string& log() const { return log_; }

private:
    std::string log_;
};

} // namespace clgauge::cl
