#pragma once

#include "model/kernel_build.h"
#include "worker/opencl/context.h"

#include <string>
#include <string_view>
#include <type_traits>

namespace clgauge::cl {

class Program {
public:
    /// Builds the source. Throws BuildError, or Error.
    Program(const Context& context, std::string_view source, const std::string& options = {});

    /// Builds what binary() gave. Throws the same.
    static Program fromBinary(const Context& context, std::string_view binary);

    cl_program get() const { return handle_.get(); }
    cl_device_id device() const { return device_; }

    std::string log() const;

    /// Throws Error.
    std::string binary() const;

    /// Throws Error.
    std::vector<std::string> kernelNames() const;

private:
    explicit Program(cl_device_id device) : device_(device) {}
    void build(const std::string& options) const;

    cl_device_id device_;
    Handle<cl_program, &Api::clReleaseProgram> handle_;
};

class Kernel {
public:
    /// Throws Error.
    Kernel(const Program& program, std::string name);

    cl_kernel get() const { return handle_.get(); }
    const std::string& name() const { return name_; }

    /// Each argument is a number of the kernel's type, a cl_mem, or something whose get() is one. Throws
    /// Error.
    template <class... Arguments>
    void setArguments(const Arguments&... arguments) const {
        cl_uint index = 0;
        (setArgument(index++, arguments), ...);
    }

    template <class Argument>
    void setArgument(cl_uint index, const Argument& argument) const {
        if constexpr (std::is_arithmetic_v<Argument>) {
            api.clSetKernelArg.check(get(), index, sizeof argument, &argument);
        } else if constexpr (std::is_same_v<Argument, cl_mem>) {
            api.clSetKernelArg.check(get(), index, sizeof(cl_mem), &argument);
        } else {
            setArgument(index, argument.get());
        }
    }

    /// A query that fails or answers nonsense leaves its limit at zero.
    KernelLimits limits() const;

    /// Throws Error.
    std::size_t parameterCount() const;

    /// Without their built-in types. Needs OpenCL 1.2, and gives none where the driver keeps them to itself.
    std::vector<KernelParameter> parameters() const;

private:
    std::string name_;
    cl_device_id device_;
    Handle<cl_kernel, &Api::clReleaseKernel> handle_;
};

} // namespace clgauge::cl
