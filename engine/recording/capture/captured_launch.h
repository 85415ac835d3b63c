#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// What the layer leaves in a capture's folder. Only the clgauge that it came with reads it.
namespace clgauge::captured {

inline constexpr const char* kernelVariable = "CLGAUGE_CAPTURE";
inline constexpr const char* launchVariable = "CLGAUGE_CAPTURE_LAUNCH";
inline constexpr const char* folderVariable = "CLGAUGE_CAPTURE_FOLDER";

inline constexpr const char* namesFile = "names"; ///< A line for each kernel that a process has launched.
inline constexpr const char* countFile = "count"; ///< A byte for each launch before the wanted one.
/// The process that makes it captures. It holds all that follows.
inline constexpr const char* launchFolder = "launch";
inline constexpr const char* launchFile = "launch.cbor"; ///< The Launch, written before it is enqueued.
inline constexpr const char* problemFile = "problem";    ///< A clause: why it cannot be replayed.
inline constexpr const char* finishedFile = "finished";  ///< Every afterFile() is whole.

inline std::string beforeFile(std::size_t memory) {
    return std::to_string(memory) + ".before";
}

inline std::string afterFile(std::size_t memory) {
    return std::to_string(memory) + ".after";
}

/// A source as it was compiled. A linked program has several.
struct Unit {
    std::string source;
    std::string options;
    std::string folder;                         ///< The working folder at the time.
    std::map<std::string, std::string> headers; ///< Those given to clCompileProgram, by name.
};

/// A buffer, an image, or shared virtual memory from a pointer to the end of its allocation.
struct Memory {
    std::uint64_t bytes = 0;
    std::uint64_t root = 0;   ///< The same for all that are parts of one allocation.
    std::uint64_t offset = 0; ///< Within that.
    bool svm = false;
    std::uint32_t type = 0; ///< CL_MEM_TYPE.
    std::uint32_t order = 0;
    std::uint32_t channelType = 0;
    std::vector<std::size_t> extents; ///< Empty unless it is an image. An array's layers come last.
};

struct Argument {
    /// Only a parameter's type tells a null buffer from local memory, or from a zero.
    enum class Kind { Value, SizeOnly, Memory, Sampler };

    Kind kind = Kind::Value;
    std::vector<std::uint8_t> value;
    std::uint64_t size = 0;
    std::size_t memory = 0; ///< Index into Launch::memories.
    std::uint32_t normalised = 0;
    std::uint32_t addressing = 0;
    std::uint32_t filter = 0;
};

struct Launch {
    std::string platform;
    std::string device;
    std::vector<Unit> units;
    std::string linkOptions;
    std::vector<std::size_t> global;
    std::vector<std::size_t> offset;
    std::vector<std::size_t> local; ///< Empty for the driver's choice.
    std::vector<Argument> arguments;
    std::vector<Memory> memories;
};

} // namespace clgauge::captured
