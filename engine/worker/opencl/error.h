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

/// A launch was turned down with an error that a smaller work-group may cure. Nothing was enqueued.
class GroupRefused : public Error {
public:
    using Error::Error;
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
