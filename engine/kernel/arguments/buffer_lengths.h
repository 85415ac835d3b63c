#pragma once

#include "kernel/arguments/size_guesses.h"
#include "kernel/code/code_walk.h"
#include "model/kernel_build.h"

#include <array>
#include <map>
#include <string>
#include <vector>

namespace clgauge {

/// How long a kernel's buffers have to be, in their own elements, from following a few work-items through its
/// source.
class BufferLengths {
public:
    /// `integers` are the values of the integer parameters. Throws InputError as guessSizes() does.
    BufferLengths(const KernelSetup& setup, const KernelLimits& kernel, const SizeGuesses& guesses,
                  const Quantities& integers, const std::vector<std::string>& buffers);

    /// Less than this is too short for the launch. Zero where nothing can be said.
    double needed(const std::string& buffer, ParameterKind kind) const;

    /// For a buffer whose length is not stated. It grows with the integers that the user states, and by whole
    /// planes with those that are guessed, but not with a kernel's stray index, which has to show as one.
    double usual(const std::string& buffer) const;

    /// How far the data goes along each axis.
    const std::array<double, 3>& extents() const { return extents_; }

private:
    struct Reach {
        double certain = 0;
        double possible = 0; ///< The least that a work-item needs if it uses the buffer at all.
        double stated = 0;   ///< By the indices that follow from stated integers.
        bool seen = false;
        bool partly = false;   ///< Some index could not be worked out.
        bool handedOn = false; ///< It or its index goes through a function or a macro.
    };

    void follow(const CodeWalk& walk);
    void followPlanes(const CodeWalk& walk);

    std::map<std::string, Reach> reaches_;
    std::array<double, 3> extents_{};
    double items_ = 1;
    double working_ = 1;   ///< The work-items that do something.
    double described_ = 1; ///< The elements that the extents and the pitch describe.
    double ample_ = 1;
};

} // namespace clgauge
