#include "kernel/outputs/answers.h"

#include "kernel/expressions/element_type.h"
#include "kernel/outputs/output_checks.h"
#include "text/digest.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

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

OutputBuffer Answers::listed(const std::string& name, const ElementType& type, OutputCheck check,
                             std::span<const std::uint8_t> before, std::span<const std::uint8_t> after,
                             Blocks& blocks) const {
    OutputBuffer buffer{.name = name, .type = toString(type), .check = check};
    if (check == OutputCheck::Elements || check == OutputCheck::Sum)
        buffer.total = totalOf(type, before, after);
    if (check == OutputCheck::Sorted)
        buffer.blocks = cut(sortedElements(type, after), blocks);
    else if (check == OutputCheck::Elements || check == OutputCheck::Bytes)
        buffer.blocks = cut(after, blocks);
    return buffer;
}

std::size_t Answers::numberOf(const KernelOutput& output, Blocks blocks) {
    for (std::size_t answer = 1; answer <= answers_.size(); ++answer) {
        // Where every combination of a search gives another output, the first and the latest have to do.
        constexpr std::size_t mostAtEitherEnd = 64;
        if (answer > mostAtEitherEnd && answer + mostAtEitherEnd <= answers_.size())
            answer = answers_.size() - mostAtEitherEnd + 1;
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

std::string Answers::differenceIn(const OutputBuffer& buffer, const OutputBuffer& other, const Blocks& blocks,
                                  OutputCheck check) const {
    const auto blockOf = [&](std::uint64_t digest) -> const Block* {
        const Blocks& holder = stored_.contains(digest) ? stored_ : blocks;
        return holder.contains(digest) ? &holder.at(digest) : nullptr;
    };
    const ElementType type = parseElementType(buffer.type).value_or(ElementType{});
    const ElementType otherType = parseElementType(other.type).value_or(ElementType{});
    if (type.kind != otherType.kind || type.laneBytes != otherType.laneBytes)
        return fmt::format("{} holds {} instead of {}", buffer.name, buffer.type, other.type);
    if (check == OutputCheck::Sum)
        return totalsAgree(type, buffer.total, other.total, tolerance_)
                   ? ""
                   : fmt::format("the sum of {} is {} instead of {}", buffer.name,
                                 formatTotal(type, buffer.total), formatTotal(type, other.total));
    // Swept macros may widen a buffer's vectors, and then only its start is common to both.
    for (std::size_t index = 0; index < std::min(buffer.blocks.size(), other.blocks.size()); ++index) {
        if (buffer.blocks[index] == other.blocks[index])
            continue;
        const Block* own = blockOf(buffer.blocks[index]);
        const Block* expected = blockOf(other.blocks[index]);
        if (!own || !expected)
            return fmt::format("the block from {} on is not identical",
                               elementName(buffer, type, index * blockBytes));
        const std::vector<std::size_t> places = disagreements(type, *own, *expected, check, tolerance_, 1);
        if (places.empty())
            continue;
        const std::size_t at = places.front();
        const auto valueIn = [&](const Block& block) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &block[at], type.laneBytes);
            const std::string number = formatLane(type, &block[at]);
            return check == OutputCheck::Bytes && type.kind == ElementType::Kind::Real
                       ? fmt::format("{} ({:#x})", number, bits)
                       : number;
        };
        return fmt::format("{}{} is {} instead of {}", check == OutputCheck::Sorted ? "the sorted " : "",
                           elementName(buffer, type, index * blockBytes + at), valueIn(*own),
                           valueIn(*expected));
    }
    return {};
}

std::string Answers::difference(const KernelOutput& output, std::size_t answer, const Blocks& blocks,
                                const Summed& summed) const {
    for (const OutputBuffer& buffer : output) {
        // A driver that cannot tell which buffers are const gives more of them.
        for (const OutputBuffer& other : answers_.at(answer - 1)) {
            if (other.name != buffer.name)
                continue;
            const OutputCheck check = summed.contains(buffer.name) ? OutputCheck::Sum : buffer.check;
            if (std::string found = differenceIn(buffer, other, blocks, check); !found.empty())
                return found;
        }
    }
    return {};
}

std::vector<std::size_t> disagreements(const ElementType& type, std::span<const std::uint8_t> one,
                                       std::span<const std::uint8_t> other, OutputCheck check,
                                       double tolerance, std::size_t most) {
    struct Change {
        std::size_t offset;
        double size;
        double gap;
    };
    std::vector<Change> changes;
    std::vector<double> sizes;
    const bool exact = check == OutputCheck::Bytes || type.kind != ElementType::Kind::Real;
    const std::uint8_t* first = one.data();
    const std::uint8_t* second = other.data();
    const std::size_t end = std::min(one.size(), other.size());
    for (std::size_t at = 0; at + type.laneBytes <= end && changes.size() - sizes.size() < most;
         at += type.laneBytes) {
        const bool padding = type.lanes == 3 && at / type.laneBytes % 4 == 3;
        if (padding || std::memcmp(first + at, second + at, type.laneBytes) == 0)
            continue;
        const double a = loadLane(type, first + at);
        const double b = loadLane(type, second + at);
        if (!exact && std::isnan(a) && std::isnan(b))
            continue;
        if (exact || !std::isfinite(a) || !std::isfinite(b))
            changes.push_back({at, 0, HUGE_VAL});
        else
            changes.push_back({at, sizes.emplace_back(std::max(std::abs(a), std::abs(b))), std::abs(a - b)});
    }
    // A sum that cancels to almost nothing carries the rounding of its terms, for which the size of the other
    // changed elements stands. An element that changed alone is judged by its own size.
    double typical = 0;
    if (!sizes.empty()) {
        double* middle = &sizes[(sizes.size() - 1) / 2];
        std::nth_element(sizes.data(), middle, sizes.data() + sizes.size());
        typical = *middle;
    }
    std::vector<std::size_t> offsets;
    for (const Change& change : changes) {
        if (offsets.size() < most && change.gap > tolerance * std::max(change.size, typical))
            offsets.push_back(change.offset);
    }
    return offsets;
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
