#pragma once

#include "model/kernel_setup.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What a set-up says about right answers, as the options give it. Whatever takes text throws InputError.
namespace clgauge {

/// "NAME=@FILE". The @ may be left out. `option` is for the message.
std::pair<std::string, std::string> parseNamedFile(std::string_view option, std::string_view text);

/// "NAME=sum".
std::pair<std::string, OutputCheck> parseOutputCheck(std::string_view text);

/// "KERNEL", "FILE.cl" or "FILE.cl:KERNEL". The result lacks its source.
ReferenceKernel parseReference(std::string_view text);
std::string toString(const ReferenceKernel& reference);

/// One size, or "driver".
LocalSizeRequest parseSingleSize(std::string_view option, std::string_view text);

/// For what can be judged without a build.
void checkAnswerOptions(const KernelSetup& setup);

/// Each option with its value.
std::vector<std::pair<std::string, std::string>> answerOptionsOf(const KernelSetup& setup);

/// The reference kernel's own set-up: the same macros and build options, and no arguments.
KernelSetup referenceSetupOf(const KernelSetup& setup);

/// "the reference kernel naive", "the expected file" or both. Empty where outputs are only compared with each
/// other.
std::string referenceName(const KernelSetup& setup);

} // namespace clgauge
