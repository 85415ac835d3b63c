#include "kernel/launch/size_clues.h"

#include "kernel/code/code_walk.h"
#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <set>

namespace clgauge {
namespace {

using CodeTokens = KernelCode::Tokens;

constexpr std::size_t clueAxes = 3;

// The walk gives ids in terms of the global one, so here they are variables with names that no source has.
std::string localIdName(std::size_t axis) {
    return "_local.id" + std::to_string(axis);
}

std::string groupIdName(std::size_t axis) {
    return "_group.id" + std::to_string(axis);
}

CodeTokens withIdsNamed(const CodeTokens& tokens) {
    CodeTokens named;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const bool local = tokens[at] == "get_local_id";
        const auto axis =
            (local || tokens[at] == "get_group_id") && at + 3 < tokens.size() && tokens[at + 3] == ")"
                ? parseInteger<std::size_t>(tokens[at + 2])
                : std::nullopt;
        named.push_back(!axis ? tokens[at] : local ? localIdName(*axis) : groupIdName(*axis));
        at += axis ? 3 : 0;
    }
    return named;
}

std::set<std::string> localArraysIn(const CodeTokens& body) {
    std::set<std::string> arrays;
    bool declaring = false;
    int depth = 0;
    for (std::size_t at = 0; at + 1 < body.size(); ++at) {
        const std::string& token = body[at];
        depth += token == "[" ? 1 : token == "]" ? -1 : 0;
        if (token == "local" || token == "__local")
            declaring = true;
        else if (depth == 0 && (token == ";" || token == "*" || token == "="))
            declaring = false;
        else if (declaring && depth == 0 && token != "]" && body[at + 1] == "[")
            arrays.insert(token);
    }
    return arrays;
}

// "tile[y][x]" becomes "tile.0[y] + tile.1[x]", so that the walk tells each index. An array's first
// access is then its declaration, and gives its extent.
CodeTokens withIndicesApart(const CodeTokens& body, const std::set<std::string>& arrays, WalkStart& start) {
    struct Open {
        std::string array;
        std::size_t index;
        int depth;
    };
    CodeTokens tokens;
    std::vector<Open> open;
    int depth = 0;
    const auto begin = [&](const std::string& array, std::size_t index) {
        open.push_back({array, index, depth});
        const std::string& name = tokens.emplace_back(array + '.' + std::to_string(index));
        start.parameters[name] = {.number = Polynomial(), .buffer = name};
    };
    for (std::size_t at = 0; at < body.size(); ++at) {
        const bool indexFollows = at + 1 < body.size() && body[at + 1] == "[";
        if (indexFollows && arrays.contains(body[at])) {
            begin(body[at], 0);
            continue;
        }
        tokens.push_back(body[at]);
        depth += body[at] == "[" ? 1 : body[at] == "]" ? -1 : 0;
        if (body[at] == "]" && !open.empty() && open.back().depth == depth) {
            const Open closed = open.back();
            open.pop_back();
            if (indexFollows) {
                tokens.emplace_back("+");
                begin(closed.array, closed.index + 1);
            }
        }
    }
    return tokens;
}

// Other than to count the work-items of the groups before its own.
bool asksForLocalSize(const CodeTokens& tokens) {
    const auto countsGroups = [&](std::size_t at) {
        return at < tokens.size() && (tokens[at] == "get_group_id" || tokens[at] == "get_num_groups");
    };
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if ((tokens[at] == "get_local_size" || tokens[at] == "get_enqueued_local_size") &&
            !(countsGroups(at + 5) && tokens[at + 4] == "*") &&
            !(countsGroups(at - 5) && tokens[at - 1] == "*"))
            return true;
    }
    return false;
}

// A function or a macro that is given local memory may hold the barriers.
bool handsOn(const CodeTokens& body, const std::set<std::string>& memories) {
    for (std::size_t at = 1; at + 1 < body.size(); ++at) {
        if (memories.contains(body[at]) && (body[at - 1] == "&" || body[at + 1] != "["))
            return true;
    }
    return false;
}

std::size_t extentFrom(double number) {
    constexpr double largestGroup = 8192;
    return number >= 1 && number <= largestGroup && number == std::floor(number)
               ? static_cast<std::size_t>(number)
               : 0;
}

// How many steps of `inner` one step of `outer` is worth, where that is the same number in every term.
std::size_t stepsBetween(const Polynomial& index, const std::string& outer, const std::string& inner) {
    std::set<double> ratios;
    for (const auto& [product, coefficient] : index.terms()) {
        Polynomial::Product other = product;
        if (other.erase(inner) == 0)
            continue;
        other[outer] = 1;
        ratios.insert(std::abs(index.coefficientOf(other) / coefficient));
    }
    ratios.erase(0);
    return ratios.size() == 1 && *ratios.begin() > 1 ? extentFrom(*ratios.begin()) : 0;
}

class ClueReader {
public:
    ClueReader(const KernelCode& code, const BoundArguments& arguments, std::size_t dimensions)
        : dimensions_(std::min(dimensions, clueAxes)), adapts_(asksForLocalSize(code.body)) {
        for (const BoundArgument& argument : arguments.list) {
            const std::string& name = argument.parameter.name;
            start_.parameters[name] = argument.parameter.kind == ParameterKind::Value
                                          ? CodeValue{Polynomial::unknown(name)}
                                          : CodeValue{.number = Polynomial(), .buffer = name};
            if (argument.isBuffer() && argument.count > 0)
                lengths_[name] = static_cast<double>(argument.count);
            if (argument.parameter.kind == ParameterKind::Local)
                localArguments_.insert(name);
        }
        for (std::size_t axis = 0; axis < clueAxes; ++axis) {
            for (const std::string& name : {localIdName(axis), groupIdName(axis)})
                start_.parameters[name] = {axis < dimensions ? Polynomial::unknown(name) : Polynomial()};
        }
        start_.global.assign(dimensions_, 1);
        const std::set<std::string> arrays = localArraysIn(code.body);
        handsOn_ = handsOn(code.body, arrays) || handsOn(code.body, localArguments_);
        code_.body = withIndicesApart(withIdsNamed(code.body), arrays, start_);
        named_.insert(code_.body.begin(), code_.body.end());
        for (const auto& [name, tokens] : code.macros) {
            const CodeTokens& own = code_.macros[name] = withIdsNamed(tokens);
            if (named_.contains(name)) {
                named_.insert(own.begin(), own.end());
                adapts_ = adapts_ || asksForLocalSize(tokens);
            }
        }
    }

    SizeClues read() {
        if (!named_.contains(localIdName(0)) && !named_.contains(localIdName(1)) &&
            !named_.contains(localIdName(2)))
            return {};
        for (const bool lastTurns : {false, true}) {
            start_.lastTurns = lastTurns;
            take(walkThrough(code_, start_));
        }
        voteForArrays();
        voteForMacros();
        SizeClues clues{.sizes = likeliestSizes(), .bounds = bounds_, .strides = strides_};
        // Without a barrier, work-items that share local memory are in a race at any size.
        const bool waits = std::ranges::any_of(named_, [](const std::string& token) {
            return lowerCase(token).find("barrier") != std::string::npos;
        });
        const bool shares = !extents_.empty() || !localArguments_.empty();
        clues.binding = !clues.sizes.empty() && (waits || handsOn_ || !shares) &&
                        (strongest_ == SizeClue::Stride || !adapts_);
        clues.cooperates = shares && (waits || handsOn_);
        std::vector<std::size_t> axes;
        for (std::size_t axis = 0; axis < dimensions_; ++axis) {
            if (named_.contains(localIdName(axis)))
                axes.push_back(axis);
        }
        if (clues.cooperates && dimensions_ > 1 && axes.size() == 1)
            clues.onlyAxis = axes.front();
        return clues;
    }

private:
    void vote(std::size_t axis, std::size_t extent, SizeClue clue, int weight) {
        if (extent == 0)
            return;
        int& held = votes_.at(axis)[extent][clue];
        held = std::max(held, weight);
        strongest_ = std::min(strongest_, clue);
    }

    // A tile is often padded by one against bank conflicts, or has a border.
    void voteForRoom(std::size_t axis, std::size_t room, SizeClue clue) {
        const bool padded = room > 4 && std::has_single_bit(room - 1);
        vote(axis, room, clue, padded ? 1 : 4);
        vote(axis, std::bit_floor(room), clue, padded ? 4 : 2);
    }

    void take(const CodeWalk& walk) {
        for (const CodeTest& test : walk.tests)
            takeStrides(test.difference);
        std::set<std::string> declared;
        for (const CodeAccess& access : walk.accesses) {
            const std::string& buffer = access.place.buffer;
            const bool array = buffer.find('.') != std::string::npos;
            const Polynomial index = access.place.number.value_or(Polynomial::unknown(callUnknown));
            if (array && declared.insert(buffer).second) {
                extents_[buffer] = index.constant().value_or(0);
                continue;
            }
            takeStrides(index);
            if (array || localArguments_.contains(buffer))
                takeLocalIndex(access, index);
            else if (access.certain && !start_.lastTurns && lengths_.contains(buffer))
                takeGroupSteps(buffer, index);
        }
    }

    void takeStrides(const Polynomial& index) {
        for (std::size_t axis = 0; axis < dimensions_; ++axis) {
            for (std::size_t other = 0; other < dimensions_; ++other) {
                const std::size_t stride = stepsBetween(index, groupIdName(other), localIdName(axis));
                vote(axis, stride, SizeClue::Stride, other == axis ? 3 : 2);
                // A work-item that takes several elements of its group's share reaches the last at this
                // offset.
                const std::size_t rest = extentFrom(static_cast<double>(stride) - index.coefficientOf({}));
                if (rest > 1 && 2 * rest <= stride && stride % rest == 0)
                    vote(axis, rest, SizeClue::Stride, stride / rest > 2 ? 2 : 1);
                if (const std::size_t pitch = stepsBetween(index, localIdName(other), localIdName(axis)))
                    voteForRoom(axis, pitch, SizeClue::LocalArray);
            }
        }
    }

    // By the first work-item of the last group, whose local ids are zero.
    void takeGroupSteps(const std::string& buffer, const Polynomial& index) {
        const std::set<std::string> unknowns = index.unknowns();
        if (!std::ranges::all_of(unknowns, [](const std::string& name) {
                return name.starts_with("_local.") || name.starts_with("_group.");
            }))
            return;
        const double room = lengths_.at(buffer) - index.coefficientOf({});
        for (std::size_t axis = 0; axis < dimensions_ && room > 0; ++axis) {
            if (const double step = index.coefficientOf({{groupIdName(axis), 1}}); step > 1)
                strides_.push_back({buffer, axis, static_cast<std::size_t>(std::ceil(room / step))});
        }
    }

    void takeLocalIndex(const CodeAccess& access, const Polynomial& index) {
        const std::string& buffer = access.place.buffer;
        const double offset = index.coefficientOf({});
        std::size_t axis = 0;
        double step = 0;
        std::size_t ids = 0;
        for (std::size_t one = 0; one < dimensions_; ++one) {
            const double own = index.coefficientOf({{localIdName(one), 1}});
            ids += own != 0 ? 1 : 0;
            if (std::abs(own) > std::abs(step)) {
                step = own;
                axis = one;
            }
        }
        if (ids == 0 || ids < index.unknowns().size())
            return;
        if (step == -1)
            vote(axis, extentFrom(offset + 1), SizeClue::LocalArray, 4);
        // The first step of a reduction's tree.
        if (step == 1 && offset >= 16 && std::has_single_bit(extentFrom(offset)))
            vote(axis, extentFrom(2 * offset), SizeClue::LocalArray, 1);
        const std::size_t room = step >= 1 && extents_.contains(buffer)
                                     ? extentFrom(std::floor((extents_.at(buffer) - 1 - offset) / step) + 1)
                                     : 0;
        if (room == 0)
            return;
        // Behind a test of the local id, only some work-items get there.
        if (!access.guardedBy.contains(localIdName(axis))) {
            std::size_t& least = rooms_.try_emplace({axis, buffer}, room).first->second;
            least = std::min(least, room);
        }
        if (access.certain && !start_.lastTurns && ids == 1 && offset >= 0)
            bounds_.push_back({buffer.substr(0, buffer.find('.')), axis, room});
    }

    void voteForArrays() {
        for (const auto& [place, room] : rooms_)
            voteForRoom(place.first, room, SizeClue::LocalArray);
    }

    void voteForMacros() {
        constexpr std::string_view words = "block blocksize tile group wg wgs local lws threads bs ts";
        for (const auto& macro : code_.macros) {
            if (!named_.contains(macro.first) || !nameHasWord(macro.first, words))
                continue;
            WalkStart start{.parameters = {{"value", {.number = Polynomial(), .buffer = "value"}}}};
            const CodeWalk walk = walkThrough({{"value", "[", macro.first, "]"}, code_.macros}, start);
            const double value = walk.accesses.empty()
                                     ? 0
                                     : walk.accesses.front().place.number.value_or(0).constant().value_or(0);
            for (std::size_t axis = 0; axis < dimensions_ && value > 1; ++axis) {
                if (!named_.contains(localIdName(axis)))
                    continue;
                vote(axis, extentFrom(value), SizeClue::Macro, 2);
                if (dimensions_ == 1)
                    vote(axis, extentFrom(2 * value), SizeClue::Macro, 1);
            }
        }
    }

    std::vector<WrittenSize> likeliestSizes() const {
        if (std::ranges::all_of(votes_, [](const auto& votes) { return votes.empty(); }))
            return {};
        std::vector<std::pair<int, LocalSize>> sizes(1);
        for (std::size_t axis = 0; axis < dimensions_; ++axis) {
            std::vector<std::pair<int, LocalSize>> longer;
            for (const auto& [score, size] : sizes) {
                if (votes_.at(axis).empty())
                    longer.emplace_back(score, size).second.push_back(1);
                for (const auto& [extent, weights] : votes_.at(axis)) {
                    if (firstWhere(bounds_, [&, own = extent](const LocalArrayBound& bound) {
                            return bound.axis == axis && own > bound.extent;
                        }))
                        continue;
                    auto& added = longer.emplace_back(score, size);
                    added.second.push_back(extent);
                    for (const auto& weight : weights)
                        added.first += weight.second;
                }
            }
            constexpr std::size_t mostSizes = 6;
            std::ranges::stable_sort(longer, std::greater(), &std::pair<int, LocalSize>::first);
            longer.resize(std::min(longer.size(), mostSizes));
            sizes = std::move(longer);
        }
        return mapped(sizes, [&](const auto& size) { return WrittenSize{size.second, strongest_}; });
    }

    std::size_t dimensions_;
    bool adapts_;
    bool handsOn_ = false;
    KernelCode code_;
    WalkStart start_;
    std::set<std::string> named_; ///< The tokens of the body, and of the macros that it uses.
    std::set<std::string> localArguments_;
    std::map<std::string, double> extents_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> rooms_;
    std::vector<LocalArrayBound> bounds_;
    std::map<std::string, double> lengths_;
    std::vector<StrideBound> strides_;
    /// For each axis and extent, how strongly each kind of clue speaks for it.
    std::array<std::map<std::size_t, std::map<SizeClue, int>>, clueAxes> votes_;
    SizeClue strongest_ = SizeClue::Macro;
};

} // namespace

SizeClues sizeCluesOf(const KernelSetup& setup, const std::string& kernel, std::size_t combination,
                      const BoundArguments& arguments, std::size_t dimensions) {
    return ClueReader(kernelCodeOf(setup, kernel, combination), arguments, dimensions).read();
}

} // namespace clgauge
