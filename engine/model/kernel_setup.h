#pragma once

#include "model/local_size.h"
#include "model/queue_mode.h"

#include <functional>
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

    std::string file;   ///< Empty for pasted source.
    std::string source; ///< This is what is built, whatever the file holds by now.
    std::string options;
    std::vector<std::string> includeFolders;
    std::vector<Define> defines;
    std::string kernel;                    ///< May be empty where the source has only one.
    std::string global;                    ///< "1920x1080", or with swept macros "1048576/WIDTH".
    std::vector<KernelArgument> arguments; ///< Only those that depart from the defaults.

    /// The work of one launch, as expressions such as "2*n". Empty where it is not stated.
    std::string flops;
    std::string operations;
    std::string bytes;
    double tolerance = usualTolerance; ///< Relative, for floating-point outputs.

    std::vector<QueueMode> queues;            ///< Empty for in-order.
    std::vector<LocalSizeRequest> localSizes; ///< Empty for auto.
    /// In their place, one size that follows the macros: "TILExTILE". setLocalSizes() tells the two apart.
    std::string local;

    bool operator==(const KernelSetup&) const = default;
};

/// The id of the benchmark that measures the kernel.
std::string benchmarkIdOf(const KernelSetup& setup);
/// The key of Result::parameters that holds combinationName().
inline constexpr std::string_view definesParameter = "defines";

inline constexpr std::size_t mostCombinations = 256;

/// How many ways there are to pick one value of each macro. Stops counting just past mostCombinations.
std::size_t combinationCount(const KernelSetup& setup);

/// The macros with one value each. The last macro changes fastest.
std::vector<Define> combinationOf(const KernelSetup& setup, std::size_t index);

/// "TILE=16 WIDTH=4": the swept macros only, so empty where there is one combination.
std::string combinationName(const KernelSetup& setup, std::size_t index);

/// "NAME", "NAME=VALUE" or "NAME=8,16,32". Throws InputError.
Define parseDefine(std::string_view text);
std::string toString(const Define& define);

/// "NAME=VALUE", or only the value.
KernelArgument parseKernelArgument(std::string_view text);
std::string toString(const KernelArgument& argument);

/// The raw file that fills the argument; empty without one.
std::string_view dataFileOf(const KernelArgument& argument);

/// With each -I among the options moved to the include folders.
KernelSetup withIncludeOptionsMoved(KernelSetup setup);

/// With every path changed: of the source, the include folders and the raw files.
KernelSetup withPaths(KernelSetup setup, const std::function<std::string(const std::string&)>& change);

/// With files by their names alone and no include folders, which is all that a run may hold.
KernelSetup withoutFolders(KernelSetup setup);

/// What messages call the source: its file without the folder, or "kernel.cl".
std::string sourceNameOf(const KernelSetup& setup);

} // namespace clgauge
