#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// What the names in an expression stand for.
using Quantities = std::map<std::string, double, std::less<>>;

/// A text that is read once and worked out many times.
class Expression {
public:
    enum class Grammar {
        Any,      ///< As for evaluate().
        Amount,   ///< As for evaluateAmount().
        Condition ///< Also % and //, comparisons, which may be chained, and && || ! or their words.
    };

    /// In a condition, numbers from here up stand for words, which are only ever equal or unequal.
    static constexpr double firstWord = 0x1p900;

    /// Throws InputError.
    Expression(std::string_view text, const std::vector<std::string>& names, Grammar grammar);

    /// With a value for each name. NaN stands for one that is not known, and comes out unless the rest
    /// settles the matter. A condition gives 0 where it is false.
    double valueWith(std::span<const double> values) const { return valueOf(nodes_.size() - 1, values); }

    /// The places among the names of those that it has.
    const std::vector<std::size_t>& used() const { return used_; }

private:
    class Reader;

    enum class Operation {
        Number,
        Name,
        Add,
        Subtract,
        Multiply,
        Divide,
        DivideDown,
        Remainder,
        Less,
        AtMost,
        Greater,
        AtLeast,
        Equal,
        Unequal,
        And,
        Or
    };

    struct Node {
        Operation operation = Operation::Number;
        std::size_t left = 0; ///< Another node, or the place of a name.
        std::size_t right = 0;
        double number = 0;
    };

    double valueOf(std::size_t node, std::span<const double> values) const;

    std::vector<Node> nodes_; ///< The last is the whole.
    std::vector<std::size_t> used_;
    Grammar grammar_;
};

/// Numbers as C writes them, names, + - * / and parentheses. The result is finite. Throws InputError.
double evaluate(std::string_view expression, const Quantities& quantities = {});

/// The same for an amount of things, in which a number such as 65.536 is refused: its point may part
/// thousands.
double evaluateAmount(std::string_view expression, const Quantities& quantities);

/// An amount that is whole. A product or a quotient is rounded up to one.
double evaluateWhole(std::string_view expression, const Quantities& quantities);

/// The same, from 1 to 2^32.
std::size_t evaluateCount(std::string_view expression, const Quantities& quantities);

/// Adds `name` for the product of the extents, and name.x, name.y and name.z.
void addRange(Quantities& quantities, const std::string& name, const std::vector<std::size_t>& extents);

} // namespace clgauge
