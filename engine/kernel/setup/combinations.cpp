#include "kernel/setup/combinations.h"

#include "kernel/setup/setup_sizes.h"
#include "model/plan.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <mutex>

namespace clgauge {
namespace {

constexpr double notKnown = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t namesOfSize = 4;

std::size_t levelsOf(const Define& define) {
    return std::max<std::size_t>(define.values.size(), 1);
}

/// Numbers the combinations so that those which are alike in every macro that a text may rest on share one.
class MacroProjection {
public:
    MacroProjection(const KernelSetup& setup, std::string_view text) {
        std::string mentions(text);
        std::size_t stride = 1;
        for (std::size_t at = setup.defines.size(); at-- > 0;) {
            const Define& define = setup.defines[at];
            if (mentions.find(define.name) != std::string::npos) {
                digits_.emplace_back(stride, levelsOf(define));
                count_ *= levelsOf(define);
                for (const std::string& value : define.values)
                    mentions += ' ' + value;
            }
            stride *= levelsOf(define);
        }
    }

    std::size_t count() const { return count_; }

    std::size_t of(std::size_t combination) const {
        std::size_t number = 0;
        for (const auto& [stride, levels] : digits_)
            number = number * levels + combination / stride % levels;
        return number;
    }

private:
    std::vector<std::pair<std::size_t, std::size_t>> digits_;
    std::size_t count_ = 1;
};

// One that the macros make nonsense of is left for a condition to rule out, or for checkSetup() to refuse.
LocalSize sizeFollowingMacros(const KernelSetup& setup, std::size_t combination) {
    try {
        return localSizesOf(setup, combination).front().size;
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

WhereConditions::WhereConditions(const KernelSetup& setup)
    : setup_(setup), names_(mapped(setup.defines, &Define::name)) {
    if (setup.where.empty())
        return;
    names_.insert(names_.end(), {"local", "local.x", "local.y", "local.z"});
    blank_.assign(names_.size(), notKnown);
    for (std::size_t macro = 0; macro < setup.defines.size(); ++macro) {
        const std::vector<std::string>& texts = setup.defines[macro].values;
        values_.push_back(
            texts.empty() ? std::vector<Value>{{1}}
                          : mapped(texts, [&](const std::string& text) { return valueFrom(text, macro); }));
    }
    for (const std::string& text : setup.where)
        addRule(text);
}

WhereConditions::Value WhereConditions::valueFrom(const std::string& text, std::size_t macro) {
    try {
        Expression formula(text, {names_.begin(), names_.begin() + static_cast<std::ptrdiff_t>(macro)},
                           Expression::Grammar::Condition);
        if (formula.used().empty())
            return {formula.valueWith({})};
        return {.formula = std::move(formula)};
    } catch (const InputError&) {
        addOnce(names_, text);
        const double word = Expression::firstWord * static_cast<double>(placeIn(names_, text) + 1);
        blank_.resize(names_.size(), word);
        return {word};
    }
}

void WhereConditions::addRule(const std::string& text) {
    try {
        Rule rule{Expression(text, names_, Expression::Grammar::Condition)};
        const std::size_t macros = values_.size();
        std::size_t deciding = 0;
        for (const std::size_t name : rule.expression.used()) {
            const bool ofSize = name >= macros && name < macros + namesOfSize;
            rule.onSize = rule.onSize || ofSize;
            if (name < macros || (ofSize && !setup_.local.empty()))
                deciding = std::max(deciding, std::min(name + 1, macros));
        }
        for (std::size_t macro = deciding; macro < macros; ++macro)
            rule.span *= values_[macro].size();
        rules_.push_back(std::move(rule));
    } catch (const InputError& error) {
        throw InputError(fmt::format("Cannot use the condition \"{}\". {}", text, error.what()));
    }
    std::ranges::stable_sort(rules_, std::greater(), &Rule::span);
}

void WhereConditions::fillMacros(std::vector<double>& known, std::size_t combination) const {
    std::size_t stride = combinationCount(setup_);
    for (std::size_t macro = 0; macro < values_.size(); ++macro) {
        const std::vector<Value>& values = values_[macro];
        stride /= values.size();
        const Value& value = values[combination / stride % values.size()];
        known[macro] = value.formula ? value.formula->valueWith(known) : value.constant;
    }
}

void WhereConditions::fillSize(std::vector<double>& known, const LocalSize& size) const {
    for (std::size_t name = 0; name < namesOfSize; ++name) {
        const std::size_t value = name == 0 ? itemsIn(size) : name <= size.size() ? size[name - 1] : 1;
        known[values_.size() + name] = size.empty() ? notKnown : static_cast<double>(value);
    }
}

bool WhereConditions::allow(std::size_t combination, const LocalSize& size) const {
    if (rules_.empty())
        return true;
    std::vector<double> known = blank_;
    fillMacros(known, combination);
    fillSize(known, size);
    return std::ranges::all_of(
        rules_, [&](const Rule& rule) { return std::abs(rule.expression.valueWith(known)) > 0; });
}

std::vector<std::size_t> WhereConditions::combinations() const {
    const bool sized = !setup_.local.empty() && std::ranges::any_of(rules_, &Rule::onSize);
    const MacroProjection projection(setup_, setup_.local);
    std::map<std::size_t, LocalSize> sizes;
    std::vector<double> known = blank_;
    std::vector<std::size_t> valid;
    for (std::size_t combination = 0, count = combinationCount(setup_); combination < count;) {
        fillMacros(known, combination);
        if (sized) {
            const auto [size, isNew] = sizes.try_emplace(projection.of(combination));
            if (isNew)
                size->second = sizeFollowingMacros(setup_, combination);
            fillSize(known, size->second);
        }
        const Rule* broken = firstWhere(rules_, [&](const Rule& rule) {
            const double value = rule.expression.valueWith(known);
            return value == 0 || (std::isnan(value) && (sized || !rule.onSize));
        });
        if (broken)
            combination += broken->span - combination % broken->span;
        else
            valid.push_back(combination++);
    }
    return valid;
}

bool haveSameCombinations(const KernelSetup& one, const KernelSetup& other) {
    return one.defines == other.defines && one.where == other.where && one.local == other.local;
}

std::shared_ptr<const std::vector<std::size_t>> validCombinations(const KernelSetup& setup) {
    // Every combination's arguments are sized by all the others, so this is asked once for each.
    static std::mutex mutex;
    static KernelSetup latest;
    static std::shared_ptr<const std::vector<std::size_t>> remembered;
    const std::scoped_lock lock(mutex);
    if (remembered && haveSameCombinations(setup, latest))
        return remembered;
    const std::size_t count = combinationCount(setup);
    if (count > mostCombinations)
        throw InputError(fmt::format("The macros' values make more than the limit of {} combinations.",
                                     withThousands(std::to_string(mostCombinations))));
    std::vector<std::size_t> valid = WhereConditions(setup).combinations();
    if (valid.empty())
        throw InputError(fmt::format("The conditions rule out {}.",
                                     count == 1 ? "the only combination of macros"
                                                : "all " + formatCount(count, "combination") + " of macros"));
    latest = {.defines = setup.defines, .local = setup.local, .where = setup.where};
    return remembered = std::make_shared<const std::vector<std::size_t>>(std::move(valid));
}

std::size_t firstCombination(const KernelSetup& setup) {
    return validCombinations(setup)->front();
}

std::size_t lastCombination(const KernelSetup& setup) {
    return validCombinations(setup)->back();
}

std::vector<std::size_t> combinationsVarying(const KernelSetup& setup, std::string_view text) {
    const auto valid = validCombinations(setup);
    const MacroProjection projection(setup, text);
    std::vector<bool> seen(projection.count());
    std::vector<std::size_t> varying;
    for (auto next = valid->begin(); next != valid->end() && varying.size() < seen.size(); ++next) {
        if (const std::size_t meaning = projection.of(*next); !seen[meaning]) {
            seen[meaning] = true;
            varying.push_back(*next);
        }
    }
    return varying;
}

} // namespace clgauge
