#pragma once

#include "kernel/expressions/expression.h"
#include "model/kernel_setup.h"

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

// Which combinations of macros a set-up's conditions leave. They are numbered as for combinationOf().
namespace clgauge {

/// KernelSetup::where, ready to be asked.
class WhereConditions {
public:
    /// The set-up must outlive it. Throws InputError.
    explicit WhereConditions(const KernelSetup& setup);

    /// An empty size is the driver's choice, which meets no condition that turns on the size.
    bool allow(std::size_t combination, const LocalSize& size) const;

    /// In rising order, all that some local size may allow.
    std::vector<std::size_t> combinations() const;

private:
    /// One value of a macro: a number, a word, or an expression over the macros before it.
    struct Value {
        double constant = 0;
        std::optional<Expression> formula;
    };

    struct Rule {
        Expression expression;
        bool onSize = false;
        std::size_t span = 1; ///< How many combinations in a row are alike to it.
    };

    Value valueFrom(const std::string& text, std::size_t macro);
    void addRule(const std::string& text);
    void fillMacros(std::vector<double>& known, std::size_t combination) const;
    void fillSize(std::vector<double>& known, const LocalSize& size) const;

    const KernelSetup& setup_;
    std::vector<std::string> names_; ///< The macros, the local size's four, and then the words.
    std::vector<double> blank_;      ///< For each name, with only the words filled in.
    std::vector<std::vector<Value>> values_;
    std::vector<Rule> rules_;
};

/// Whether two set-ups have the same combinations.
bool haveSameCombinations(const KernelSetup& one, const KernelSetup& other);

/// WhereConditions::combinations(), remembered for the latest set-up. Throws InputError, also for none.
std::shared_ptr<const std::vector<std::size_t>> validCombinations(const KernelSetup& setup);
std::size_t firstCombination(const KernelSetup& setup);
std::size_t lastCombination(const KernelSetup& setup);

/// One valid combination for each meaning that the macros can give the text.
std::vector<std::size_t> combinationsVarying(const KernelSetup& setup, std::string_view text);

} // namespace clgauge
