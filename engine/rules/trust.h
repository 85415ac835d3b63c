#pragma once

#include "model/run.h"

#include <string_view>
#include <vector>

// The one place that decides how far a figure may be trusted, and which of two results is the better.
namespace clgauge {

/// The gravest thing to be said against a result. Later values are better.
enum class Trust {
    NoFigure,
    Idle,         ///< The launch changed nothing.
    Unrepeatable, ///< Its output changes from launch to launch.
    OddSize,      ///< Other local sizes give another output.
    OddMacros,    ///< Other combinations of macros give another output.
    Unconfirmed,  ///< The others fell away, and none is left to agree with it.
    BeyondLimit,  ///< It ran, although the kernel's limit says that it cannot.
    Partial,      ///< It was stopped midway.
    Sound,
};

Trust trustOf(const Result& result);

/// Only such a result is ever called the best.
bool isSound(const Result& result);

/// Whether the figure may stand as the device's speed: it is sound, and clgauge had all of the device to
/// itself. Set-ups that were timed in turns can still be ranked against each other without that.
bool standsForDevice(const Result& result);

/// "another program was using the device" or "only some of the cores were allowed"; otherwise empty.
std::string_view hindranceTo(const Result& result);

/// Whether it has a figure, which may be the time of some other work than was meant.
bool outputInDoubt(const Result& result);

/// Whether it went wrong, computed nothing, or computes something else each time.
bool isBroken(const Result& result);

/// Whether a user's kernel is written for another local size than this result's.
bool isOffWrittenSize(const Result& result);

/// Whether, besides, it was clgauge that chose this size. What goes wrong there is no fault of the kernel.
bool isExcused(const Result& result);

/// Whether anything went wrong, or a user's kernel is broken at every local size on some device.
bool hasBrokenResult(const Run& run);

/// "its output changes from launch to launch"; empty for a sound result, and for one without a figure.
std::string_view doubtAbout(const Result& result);

/// By trust, and then by speed. Without a figure, what went wrong says more than what was left out.
bool isPreferred(const Benchmark& benchmark, const Result& one, const Result& other);
bool isPreferred(const Run& run, const Result& one, const Result& other);

/// The first that no other is preferred to. Needs at least one.
const Result& bestOf(const Run& run, const std::vector<const Result*>& results);

} // namespace clgauge
