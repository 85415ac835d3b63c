#include "recording/capture/captured_arguments.h"

#include "kernel/arguments/argument_values.h"
#include "kernel/arguments/image_format.h"
#include "kernel/arguments/sampler_settings.h"
#include "kernel/data/data_files.h"
#include "system/files/utf8_path.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

namespace clgauge {
namespace {

using CapturedKind = captured::Argument::Kind;

// Only where they give the very same bytes again, which those of a NaN do not.
std::optional<std::string> numbersFor(const std::vector<std::uint8_t>& value, const ElementType& type) {
    if (value.size() != type.bytes())
        return std::nullopt;
    std::string text;
    for (std::size_t lane = 0; lane < type.lanes; ++lane)
        text += (lane == 0 ? "" : ",") + formatLane(type, &value[lane * type.laneBytes]);
    try {
        if (std::memcmp(valueFromNumbers(text, type, 1, {}).bytes.data(), value.data(),
                        type.lanes * type.laneBytes) == 0)
            return text;
    } catch (const InputError&) {
        return std::nullopt;
    }
    return std::nullopt;
}

// Small integers look like denormal floats, and a tolerance would take any two of them for equal.
bool hidesIntegers(const ElementType& type, const std::string& before, const std::string& after) {
    if (type.kind != ElementType::Kind::Real || type.laneBytes != sizeof(float))
        return false;
    std::size_t changed = 0;
    std::size_t denormal = 0;
    for (std::size_t at = 0; at + sizeof(float) <= after.size(); at += sizeof(float)) {
        float number = 0;
        std::memcpy(&number, &after[at], sizeof number);
        if (const int kind = std::fpclassify(number);
            kind != FP_ZERO && std::memcmp(&before[at], &after[at], sizeof number) != 0) {
            ++changed;
            denormal += kind == FP_SUBNORMAL ? 1 : 0;
        }
    }
    return 2 * denormal > changed;
}

class ArgumentWriter {
public:
    ArgumentWriter(KernelSetup& setup, const CaptureFolder& capture,
                   const std::vector<KernelParameter>& parameters, const std::filesystem::path& folder,
                   std::vector<std::string>& notes)
        : setup_(setup), capture_(capture), launch_(capture.launch()), parameters_(parameters),
          folder_(folder), notes_(notes) {}

    std::map<std::filesystem::path, std::string> write() {
        for (std::size_t memory = 0; memory < launch_.memories.size(); ++memory)
            memories_.push_back(load(memory));
        for (std::size_t one = 0; one < memories_.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other)
                checkOverlap(other, one);
        }
        for (std::size_t position = 0; position < launch_.arguments.size(); ++position)
            setup_.arguments.push_back({nameAt(position), notationAt(position)});
        expectOutputs();
        for (const std::size_t bytes : {inputBytes_, expectedBytes_}) {
            if (bytes > largestKernelData)
                capture_.refuse(fmt::format("it has {} of data, and a set-up's files may have {}. Give the "
                                            "program a smaller input",
                                            formatBytes(bytes), formatBytes(largestKernelData)));
        }
        return std::move(files_);
    }

private:
    struct LoadedMemory {
        std::size_t owner = 0; ///< The first argument that may write it, or else the first.
        std::string before;
        std::string after;
        bool changed = false;
        std::string file;
    };

    const KernelParameter* parameterAt(std::size_t position) const {
        return position < parameters_.size() ? &parameters_[position] : nullptr;
    }

    std::string nameAt(std::size_t position) const {
        const KernelParameter* parameter = parameterAt(position);
        return parameter && !parameter->name.empty() ? parameter->name : std::to_string(position);
    }

    bool isDeclaredConst(std::size_t position) const {
        return parameterAt(position) && parameterAt(position)->readOnly;
    }

    std::optional<ElementType> typeAt(std::size_t position) const {
        return parameterAt(position) ? parseElementType(parameterAt(position)->type) : std::nullopt;
    }

    LoadedMemory load(std::size_t index) const {
        std::optional<std::size_t> owner;
        for (std::size_t position = 0; position < launch_.arguments.size(); ++position) {
            const captured::Argument& argument = launch_.arguments[position];
            if (argument.kind == CapturedKind::Memory && argument.memory == index &&
                (!owner || (isDeclaredConst(*owner) && !isDeclaredConst(position))))
                owner = position;
        }
        LoadedMemory memory{owner.value(), capture_.before(index)};
        if (std::string after = capture_.finished() ? capture_.after(index) : memory.before;
            after != memory.before) {
            memory.after = std::move(after);
            memory.changed = true;
        }
        return memory;
    }

    // Each gets memory of its own, which is the same as long as the launch leaves what they share alone.
    void checkOverlap(std::size_t first, std::size_t second) {
        const captured::Memory& one = launch_.memories[first];
        const captured::Memory& other = launch_.memories[second];
        const std::uint64_t start = std::max(one.offset, other.offset);
        const std::uint64_t end = std::min(one.offset + one.bytes, other.offset + other.bytes);
        LoadedMemory& loaded = memories_[first];
        if (one.root != other.root || start >= end || loaded.after.empty() ||
            loaded.before.compare(start - one.offset, end - start, loaded.after, start - one.offset,
                                  end - start) == 0)
            return;
        const bool firstReads = isDeclaredConst(loaded.owner);
        if (firstReads == isDeclaredConst(memories_[second].owner))
            capture_.refuse(
                fmt::format("it writes to memory that its arguments {} and {} share in part, and a "
                            "set-up can only share the whole",
                            nameAt(loaded.owner), nameAt(memories_[second].owner)));
        LoadedMemory& reader = memories_[firstReads ? first : second];
        reader.changed = false;
        notes_.push_back(
            fmt::format("{0} and {1} overlap in the program, but not in the set-up. The replay is "
                        "wrong if the kernel reads through {0} what it has written through {1}.",
                        nameAt(reader.owner), nameAt(memories_[firstReads ? second : first].owner)));
    }

    std::string addFile(std::size_t position, std::string_view role, std::string contents) {
        // The position keeps A apart from a, which some file systems do not.
        const std::filesystem::path file =
            folder_ / pathFromUtf8(fmt::format("{}-{}.{}.bin", position, nameAt(position), role));
        files_[file] = std::move(contents);
        return toUtf8(file);
    }

    std::string imageHead(const captured::Memory& memory, const LoadedMemory& loaded) const {
        if (memory.order < CL_R || memory.order > CL_ABGR || memory.channelType < CL_SNORM_INT8 ||
            memory.channelType > CL_UNORM_INT_101010_2)
            capture_.refuse(fmt::format("its image {} has a format from an extension", nameAt(loaded.owner)));
        const std::string declaration =
            parameters_.empty()
                ? fmt::format("{}{} ", loaded.changed ? "write_only " : "", imageTypeCoded(memory.type).name)
                : "";
        return fmt::format("{}bytes {}[{}]", declaration,
                           toString(ImageFormat{memory.order, memory.channelType}), toString(memory.extents));
    }

    std::string memoryNotation(std::size_t position, std::size_t index) {
        const captured::Memory& memory = launch_.memories.at(index);
        LoadedMemory& loaded = memories_[index];
        if (position != loaded.owner)
            return "same:" + nameAt(loaded.owner);
        if (memory.svm)
            addOnce(notes_,
                    "Shared virtual memory is replayed as buffers, each from its pointer to the end of "
                    "its allocation.");
        const bool image = !memory.extents.empty();
        // The kernel has cast the const away.
        const std::string access = !image && loaded.changed && isDeclaredConst(position) ? "read_write " : "";
        const std::string head = image ? imageHead(memory, loaded) : fmt::format("bytes[{}]", memory.bytes);
        if (loaded.before.find_first_not_of('\0') == std::string::npos) {
            if (const auto type = typeAt(position); type && memory.bytes % type->bytes() == 0)
                return fmt::format("{}{}[{}]:zeros", access, toString(*type), memory.bytes / type->bytes());
            // Only with a file are a struct's fields compared as their own types.
            if (image || !loaded.changed || parameters_.empty() || parameters_[position].fields.empty())
                return access + head + ":zeros";
        }
        inputBytes_ += loaded.before.size();
        loaded.file = addFile(position, "before", loaded.before);
        return access + head + ":@" + loaded.file;
    }

    std::string valueNotation(std::size_t position, const std::vector<std::uint8_t>& value) const {
        const KernelParameter* parameter = parameterAt(position);
        if (parameter && parameter->kind != ParameterKind::Value) {
            if (std::ranges::any_of(value, [](std::uint8_t byte) { return byte != 0; }))
                capture_.refuse(fmt::format("its argument {} was made by an extension's function, which "
                                            "clgauge does not see",
                                            nameAt(position)));
            return "null";
        }
        const std::optional<ElementType> type = typeAt(position);
        return (type ? numbersFor(value, *type) : std::nullopt)
            .value_or(fmt::format("bytes:{:02x}", fmt::join(value, "")));
    }

    std::string notationAt(std::size_t position) {
        const captured::Argument& argument = launch_.arguments[position];
        const KernelParameter* parameter = parameterAt(position);
        if (parameter && parameter->kind == ParameterKind::Opaque)
            capture_.refuse(fmt::format("its argument {} is a {}", nameAt(position), parameter->declared));
        if (argument.kind == CapturedKind::Memory)
            return memoryNotation(position, argument.memory);
        if (argument.kind == CapturedKind::Sampler)
            return (parameter ? "" : "sampler_t:") +
                   toString(SamplerSettings{argument.normalised != 0, argument.addressing, argument.filter});
        if (argument.kind == CapturedKind::Value)
            return valueNotation(position, argument.value);
        if (parameter ? parameter->kind != ParameterKind::Local : argument.size == sizeof(cl_mem))
            return "null";
        if (!launch_.local.empty())
            notes_.push_back(fmt::format("The local memory {} has the {} that the program gave it for local "
                                         "size {}, so no larger size "
                                         "is tried. To try them, give --arg its length in terms of local.",
                                         nameAt(position), formatBytes(argument.size),
                                         toString(launch_.local)));
        return fmt::format("local bytes[{}]", argument.size);
    }

    void expectOutputs() {
        for (LoadedMemory* memory : allWhere(memories_, &LoadedMemory::changed)) {
            const std::string name = nameAt(memory->owner);
            if (const auto type = typeAt(memory->owner);
                type && hidesIntegers(*type, memory->before, memory->after))
                setup_.checks[name] = OutputCheck::Bytes;
            expectedBytes_ += memory->after.size();
            setup_.expected[name] = addFile(memory->owner, "after", std::move(memory->after));
        }
        if (setup_.expected.empty()) {
            notes_.emplace_back(
                capture_.finished()
                    ? "The launch changed none of its memory, so a replay has no output to check. It may "
                      "have "
                      "written what was there already: capture another launch."
                    : "The launch failed, or the program ended during it, so there is no recorded output to "
                      "check a replay against.");
            return;
        }
        // What the launch left alone, another local size has to leave alone too.
        for (const LoadedMemory& memory : memories_) {
            const bool writable = !parameters_.empty() && !isDeclaredConst(memory.owner);
            if (writable && !memory.changed && parameters_[memory.owner].writeOnly)
                notes_.push_back(
                    fmt::format("The launch left {} as it was, so a replay that does not write it "
                                "passes too. Another launch may check more.",
                                nameAt(memory.owner)));
            if (memory.changed || !writable || expectedBytes_ + memory.before.size() > largestKernelData / 4)
                continue;
            expectedBytes_ += memory.before.size();
            setup_.expected[nameAt(memory.owner)] =
                memory.file.empty() ? addFile(memory.owner, "after", memory.before) : memory.file;
        }
    }

    KernelSetup& setup_;
    const CaptureFolder& capture_;
    const captured::Launch& launch_;
    const std::vector<KernelParameter>& parameters_;
    const std::filesystem::path& folder_;
    std::vector<std::string>& notes_;
    std::vector<LoadedMemory> memories_;
    std::map<std::filesystem::path, std::string> files_;
    std::size_t inputBytes_ = 0;
    std::size_t expectedBytes_ = 0;
};

} // namespace

std::map<std::filesystem::path, std::string>
addCapturedArguments(KernelSetup& setup, const CaptureFolder& capture,
                     const std::vector<KernelParameter>& parameters, const std::filesystem::path& folder,
                     std::vector<std::string>& notes) {
    const captured::Launch& launch = capture.launch();
    setup.global = toString(launch.global);
    if (std::ranges::any_of(launch.offset, [](std::size_t start) { return start > 0; }))
        setup.offset = toString(launch.offset);
    setup.baselineSize = {launch.local.empty() ? LocalSizeChoice::Driver : LocalSizeChoice::Fixed,
                          launch.local};
    return ArgumentWriter(setup, capture, parameters, folder, notes).write();
}

} // namespace clgauge
