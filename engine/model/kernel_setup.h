#pragma once

#include "model/kernel_answers.h"
#include "model/local_size.h"
#include "model/queue_mode.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// A -D option. With several values it is swept.
struct Define {
    std::string name;
    std::vector<std::string> values;

    bool operator==(const Define&) const = default;
};

/// An argument as the user types it, in the notation of docs/kernels.md.
struct KernelArgument {
    std::string name;  ///< The parameter's. Empty for the one at this argument's position in its list.
    std::string value; ///< "2.5", "zeros", "float[2*n]:ramp", "@data.bin".

    bool operator==(const KernelArgument&) const = default;
};

/// All that a user says about a kernel of their own. Paths are UTF-8, and relative to the working folder.
struct KernelSetup {
    static constexpr double usualTolerance = 1e-4;

    std::string file;                     ///< Empty for pasted source.
    std::string source;                   ///< This is what is built, whatever the file holds by now.
    std::vector<std::string> filesBefore; ///< Further sources, which come before it in one program.
    std::string options;
    std::vector<std::string> includeFolders;
    std::vector<Define> defines;
    std::string kernel;                    ///< May be empty where the source has only one.
    std::string global;                    ///< "1920x1080", or with swept macros "1048576/WIDTH".
    std::string offset;                    ///< The global offset, written likewise. Empty for none.
    bool pad = false;                      ///< Each launch rounds the global size up to its local size.
    std::vector<KernelArgument> arguments; ///< Only those that depart from the defaults.

    /// The work of one launch, as expressions such as "2*n". Empty where it is not stated.
    std::string flops;
    std::string operations;
    std::string bytes;
    double tolerance = usualTolerance;           ///< Relative, for floating-point outputs.
    std::map<std::string, std::string> expected; ///< The file that holds an output, by parameter.
    std::optional<ReferenceKernel> reference;    ///< For the outputs that have no such file.
    std::map<std::string, OutputCheck> checks;   ///< By parameter, or by a struct's "parameter.field".
    /// The local size that a program uses now. It is always measured, and the winner is set against it.
    std::optional<LocalSizeRequest> baselineSize;

    std::vector<QueueMode> queues;            ///< Empty for in-order.
    std::vector<LocalSizeRequest> localSizes; ///< Empty for auto.
    /// In their place, one size that follows the macros: "TILExTILE". setLocalSizes() tells the two apart.
    std::string local;

    std::vector<std::string> where; ///< What a combination and a local size must meet: "BX*BY <= 256".
    std::optional<double> budget;   ///< The seconds that a search may take.
    std::uint32_t seed = 0;         ///< Of the order in which a search tries combinations.

    bool operator==(const KernelSetup&) const = default;
};

/// The key of Result::parameters that holds combinationName().
inline constexpr std::string_view definesParameter = "defines";

} // namespace clgauge
