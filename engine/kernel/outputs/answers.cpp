#include "kernel/outputs/answers.h"

#include "kernel/expressions/element_type.h"
#include "text/digest.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

namespace clgauge {
namespace {

using Block = std::vector<std::uint8_t>;

// Each step is a permutation of the digest and of the word, so a change to one word always shows.
std::uint64_t digestOfBlock(std::span<const std::uint8_t> bytes) {
    const std::uint8_t* data = bytes.data();
    std::uint64_t digest = bytes.size();
    for (std::size_t at = 0, size = bytes.size(); at < size; at += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, data + at, size - at < 8 ? size - at : 8);
        digest = scrambled(digest ^ word);
    }
    return digest;
}

// The offset of the first lane that differs by more than the tolerance.
std::optional<std::size_t> firstDisagreement(const ElementType& type, const Block& one, const Block& other,
                                             double tolerance) {
    struct Change {
        std::size_t offset;
        double size;
        double gap;
    };
    std::vector<Change> changes;
    const std::uint8_t* first = one.data();
    const std::uint8_t* second = other.data();
    const std::size_t end = std::min(one.size(), other.size());
    for (std::size_t at = 0; at + type.laneBytes <= end; at += type.laneBytes) {
        const bool padding = type.lanes == 3 && at / type.laneBytes % 4 == 3;
        if (padding || std::memcmp(first + at, second + at, type.laneBytes) == 0)
            continue;
        const double a = loadLane(type, first + at);
        const double b = loadLane(type, second + at);
        if (std::isnan(a) && std::isnan(b))
            continue;
        if (type.kind != ElementType::Kind::Real || !std::isfinite(a) || !std::isfinite(b))
            return at;
        changes.push_back({at, std::max(std::abs(a), std::abs(b)), std::abs(a - b)});
    }
    if (changes.empty())
        return std::nullopt;
    // A sum that cancels to almost nothing carries the rounding of its terms, for which the size of the other
    // changed elements stands. An element that changed alone is judged by its own size.
    std::vector<Change> bySize = changes;
    const auto middle = bySize.begin() + static_cast<std::ptrdiff_t>((bySize.size() - 1) / 2);
    std::ranges::nth_element(bySize, middle, {}, &Change::size);
    const Change* wide = firstWhere(changes, [&](const Change& change) {
        return change.gap > tolerance * std::max(change.size, middle->size);
    });
    return wide ? std::optional(wide->offset) : std::nullopt;
}

std::string elementName(const OutputBuffer& buffer, const ElementType& type, std::size_t offset) {
    const std::string name = fmt::format("{}[{}]", buffer.name, offset / type.bytes());
    return type.lanes == 1 ? name : fmt::format("{}.s{:x}", name, offset % type.bytes() / type.laneBytes);
}

// Adds up changed lanes, each with a weight of its own, so that two which change places show too.
class ChangedLanes {
public:
    explicit ChangedLanes(const ElementType& type) : type_(type) {}

    void add(std::size_t index, const std::uint8_t* before, const std::uint8_t* after) {
        const std::uint64_t salt = scrambled(index + 1);
        if (type_.kind != ElementType::Kind::Real) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, after, type_.laneBytes);
            digest_ += scrambled(bits ^ salt);
            return;
        }
        // A lane that rounding leaves as it was in one run, and moves a little in another, adds next to
        // nothing.
        const double now = countable(loadLane(type_, after));
        const double then = countable(loadLane(type_, before));
        const double weight = static_cast<double>(salt >> 40U) * 0x1p-24 - 0.375;
        sum_.sum += weight * (now - then) + 0.375 * (std::abs(now) - std::abs(then));
        // With a little of what was there, since subtracting it rounds too.
        sum_.scale += std::abs(now) + 1e-3 * std::abs(then);
    }

    OutputSum total() const {
        // A double holds 53 bits exactly.
        return type_.kind == ElementType::Kind::Real ? sum_
                                                     : OutputSum{.sum = static_cast<double>(digest_ >> 11U)};
    }

private:
    // Markers such as FLT_MAX or a NaN would drown all other lanes, so they count as an ordinary number.
    static double countable(double number) { return std::abs(number) < 1e30 ? number : -3; }

    ElementType type_;
    OutputSum sum_;
    std::uint64_t digest_ = 0;
};

} // namespace

std::vector<std::uint64_t> Answers::cut(std::span<const std::uint8_t> buffer, Blocks& blocks) const {
    std::vector<std::uint64_t> digests;
    for (std::size_t at = 0; at < buffer.size(); at += blockBytes) {
        const auto block = buffer.subspan(at, std::min(blockBytes, buffer.size() - at));
        digests.push_back(digestOfBlock(block));
        if (!stored_.contains(digests.back()))
            blocks.try_emplace(digests.back(), block.data(), block.data() + block.size());
    }
    return digests;
}

std::size_t Answers::numberOf(const KernelOutput& output, Blocks blocks) {
    for (std::size_t answer = 1; answer <= answers_.size(); ++answer) {
        if (difference(output, answer, blocks).empty())
            return answer;
    }
    for (const OutputBuffer& buffer : output) {
        for (const std::uint64_t digest : buffer.blocks) {
            const auto block = blocks.find(digest);
            if (block != blocks.end() && storedBytes_ < mostBytes) {
                storedBytes_ += block->second.size();
                stored_.insert(blocks.extract(block));
            }
        }
    }
    answers_.push_back(output);
    return answers_.size();
}

std::string Answers::difference(const KernelOutput& output, std::size_t answer, const Blocks& blocks) const {
    const auto blockOf = [&](std::uint64_t digest) -> const Block* {
        const Blocks& holder = stored_.contains(digest) ? stored_ : blocks;
        return holder.contains(digest) ? &holder.at(digest) : nullptr;
    };
    for (const OutputBuffer& buffer : output) {
        // A driver that cannot tell which buffers are const gives more of them.
        for (const OutputBuffer& other : answers_.at(answer - 1)) {
            if (other.name != buffer.name)
                continue;
            const ElementType type = parseElementType(buffer.type).value_or(ElementType{});
            const ElementType otherType = parseElementType(other.type).value_or(ElementType{});
            if (type.kind != otherType.kind || type.laneBytes != otherType.laneBytes)
                return fmt::format("{} holds {} instead of {}", buffer.name, buffer.type, other.type);
            // Swept macros may widen a buffer's vectors, and then only its start is common to both.
            for (std::size_t index = 0; index < std::min(buffer.blocks.size(), other.blocks.size());
                 ++index) {
                if (buffer.blocks[index] == other.blocks[index])
                    continue;
                const Block* own = blockOf(buffer.blocks[index]);
                const Block* expected = blockOf(other.blocks[index]);
                if (!own || !expected)
                    return fmt::format("the block from {} on is not identical",
                                       elementName(buffer, type, index * blockBytes));
                if (const auto at = firstDisagreement(type, *own, *expected, tolerance_))
                    return fmt::format("{} is {} instead of {}",
                                       elementName(buffer, type, index * blockBytes + *at),
                                       formatLane(type, &(*own)[*at]), formatLane(type, &(*expected)[*at]));
            }
        }
    }
    return {};
}

OutputSummary summaryOfOutput(const ElementType& type, std::span<const std::uint8_t> before,
                              std::span<const std::uint8_t> after) {
    const std::size_t elements = std::min(before.size(), after.size()) / type.bytes();
    ChangedLanes lanes(type);
    std::size_t written = 0;
    for (std::size_t element = 0; element < elements; ++element) {
        bool changed = false;
        for (std::size_t lane = 0; lane < type.lanes; ++lane) {
            const std::size_t index = element * type.storedLanes() + lane;
            const std::uint8_t* old = before.data() + index * type.laneBytes;
            const std::uint8_t* fresh = after.data() + index * type.laneBytes;
            if (std::memcmp(old, fresh, type.laneBytes) != 0) {
                lanes.add(index, old, fresh);
                changed = true;
            }
        }
        written += changed ? 1 : 0;
    }
    return {written == 0 ? 0 : static_cast<double>(written) / static_cast<double>(elements), lanes.total()};
}

} // namespace clgauge
