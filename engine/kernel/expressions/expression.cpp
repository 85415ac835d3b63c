#include "kernel/expressions/expression.h"

#include "model/local_size.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <sstream>
#include <utility>

namespace clgauge {
namespace {

bool mayHaveThousands(std::string_view word) {
    const std::vector<std::string_view> groups = split(word, '.');
    return groups.size() > 1 && groups[0].size() <= 3 && parseCount(groups[0]).value_or(0) > 0 &&
           std::all_of(groups.begin() + 1, groups.end(),
                       [](std::string_view group) { return group.size() == 3 && parseCount(group); });
}

[[noreturn]] void refuseExpression(std::string_view text) {
    throw InputError(fmt::format("\"{}\" is not a number, or an expression that gives one.", text));
}

double evaluateAs(Expression::Grammar grammar, std::string_view text, const Quantities& quantities) {
    const double value = Expression(text, mapped(quantities, &Quantities::value_type::first), grammar)
                             .valueWith(mapped(quantities, &Quantities::value_type::second));
    if (!std::isfinite(value))
        refuseExpression(text);
    return value;
}

} // namespace

/// Each member reads one level of precedence, and returns its node.
class Expression::Reader {
public:
    Reader(Expression& made, std::string_view text, const std::vector<std::string>& names)
        : made_(made), text_(text), rest_(text), names_(names), logic_(made.grammar_ == Grammar::Condition) {}

    void whole() {
        // Which also bounds the recursion.
        const std::size_t longest = logic_ ? 500 : 200;
        if (text_.size() > longest)
            throw InputError(fmt::format("An expression may have {} characters at most.", longest));
        anything();
        if (logic_ && take("="))
            throw InputError("Write == to compare.");
        if (!trimmed(rest_).empty())
            refuse();
    }

private:
    using Signs = std::initializer_list<std::pair<std::string_view, Operation>>;

    [[noreturn]] void refuse() const {
        if (!logic_)
            refuseExpression(text_);
        throw InputError(trimmed(rest_).empty()
                             ? "It ends too early."
                             : fmt::format("It cannot be read from \"{}\" on.", trimmed(rest_)));
    }

    bool take(std::string_view sign) {
        rest_ = trimmed(rest_);
        const bool found =
            rest_.starts_with(sign) && !(isLetter(sign.front()) && rest_.size() > sign.size() &&
                                         isAlphanumericOr(rest_[sign.size()], "_"));
        rest_.remove_prefix(found ? sign.size() : 0);
        return found;
    }

    std::optional<Operation> takeAny(Signs signs) {
        for (const auto& [sign, operation] : signs) {
            if (take(sign))
                return operation;
        }
        return std::nullopt;
    }

    std::size_t add(Node node) {
        made_.nodes_.push_back(node);
        return made_.nodes_.size() - 1;
    }

    std::size_t chain(std::size_t (Reader::*operand)(), Signs signs) {
        std::size_t node = (this->*operand)();
        while (const auto operation = takeAny(signs))
            node = add({*operation, node, (this->*operand)()});
        return node;
    }

    std::size_t anything() {
        return logic_ ? chain(&Reader::conjunction, {{"||", Operation::Or}, {"or", Operation::Or}}) : sum();
    }

    std::size_t conjunction() {
        return chain(&Reader::negation, {{"&&", Operation::And}, {"and", Operation::And}});
    }

    // The word binds loosely, as in Python, and the sign tightly, as in C.
    std::size_t negation() { return take("not") ? add({Operation::Equal, negation(), add({})}) : equality(); }

    std::size_t equality() {
        return comparisons(&Reader::order, {{"==", Operation::Equal}, {"!=", Operation::Unequal}});
    }

    std::size_t order() {
        return comparisons(&Reader::sum, {{"<=", Operation::AtMost},
                                          {"<", Operation::Less},
                                          {">=", Operation::AtLeast},
                                          {">", Operation::Greater}});
    }

    // 32 <= n <= 256 is two comparisons.
    std::size_t comparisons(std::size_t (Reader::*operand)(), Signs signs) {
        std::size_t left = (this->*operand)();
        std::optional<std::size_t> all;
        while (const auto operation = takeAny(signs)) {
            const std::size_t right = (this->*operand)();
            const std::size_t one = add({*operation, std::exchange(left, right), right});
            all = all ? add({Operation::And, *all, one}) : one;
        }
        return all.value_or(left);
    }

    std::size_t sum() { return chain(&Reader::product, {{"+", Operation::Add}, {"-", Operation::Subtract}}); }

    std::size_t product() {
        if (!logic_)
            return chain(&Reader::factor, {{"*", Operation::Multiply}, {"/", Operation::Divide}});
        return chain(&Reader::factor, {{"*", Operation::Multiply},
                                       {"//", Operation::DivideDown},
                                       {"/", Operation::Divide},
                                       {"%", Operation::Remainder}});
    }

    std::size_t factor() {
        if (take("-"))
            return add({Operation::Multiply, factor(), add({.number = -1})});
        if (logic_ && take("!"))
            return add({Operation::Equal, factor(), add({})});
        if (take("(")) {
            const std::size_t node = anything();
            if (!take(")"))
                refuse();
            return node;
        }
        if (rest_.empty())
            refuse();
        if (logic_ && (rest_.front() == '"' || rest_.front() == '\''))
            return quoted();
        const bool numeral = rest_.front() == '.' || isDigit(rest_.front());
        const std::string_view ends = logic_ ? "+-*/() \t\r\n%<>=!&|" : "+-*/() \t";
        std::size_t end = rest_.find_first_of(ends);
        if (numeral && end < rest_.size() && lowerCase(rest_.substr(0, end)).ends_with('e') &&
            (rest_[end] == '+' || rest_[end] == '-') && !rest_.starts_with("0x"))
            end = rest_.find_first_of(ends, end + 1);
        const std::string_view word = rest_.substr(0, end);
        const std::size_t node = numeral ? add({.number = number(lowerCase(word))}) : named(word);
        rest_.remove_prefix(word.size());
        return node;
    }

    std::size_t quoted() {
        const std::size_t end = rest_.find(rest_.front(), 1);
        if (end == std::string_view::npos)
            refuse();
        const std::size_t node = named(rest_.substr(1, end - 1));
        rest_.remove_prefix(end + 1);
        return node;
    }

    double number(const std::string& word) const {
        if (made_.grammar_ == Grammar::Amount && mayHaveThousands(word)) {
            std::string plain = word;
            std::erase(plain, '.');
            throw InputError(fmt::format("Write {} without a point, as {}{}.", word, plain,
                                         plain.size() + 1 == word.size()
                                             ? fmt::format(", or as {}0 if a fraction is meant", word)
                                             : ""));
        }
        if (word.starts_with("0x")) {
            const auto bits = parseInteger<std::uint64_t>(word);
            if (!bits)
                refuse();
            return static_cast<double>(*bits);
        }
        // The window runs in the user's locale, where strtod may want a decimal comma.
        std::istringstream stream(word.substr(0, word.find_last_not_of("ulf") + 1));
        stream.imbue(std::locale::classic());
        double value = 0;
        if (!(stream >> value) || !stream.eof())
            refuse();
        return value;
    }

    std::size_t named(std::string_view word) {
        if (const std::size_t place = placeIn(names_, word); place < names_.size()) {
            addOnce(made_.used_, place);
            return add({Operation::Name, place});
        }
        if (word.empty() || names_.empty())
            refuse();
        throw InputError(fmt::format("\"{}\" is not a number or a known name. Here those are {}.", word,
                                     formatList(names_)));
    }

    Expression& made_;
    std::string_view text_;
    std::string_view rest_;
    const std::vector<std::string>& names_;
    bool logic_;
};

Expression::Expression(std::string_view text, const std::vector<std::string>& names, Grammar grammar)
    : grammar_(grammar) {
    Reader(*this, text, names).whole();
}

double Expression::valueOf(std::size_t node, std::span<const double> values) const {
    constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
    const Node& own = nodes_[node];
    const Operation operation = own.operation;
    if (operation == Operation::Number || operation == Operation::Name)
        return operation == Operation::Name ? values[own.left] : own.number;
    const double a = valueOf(own.left, values);
    const double b = valueOf(own.right, values);
    if (operation == Operation::And && (a == 0 || b == 0))
        return 0;
    if (operation == Operation::Or && (std::abs(a) > 0 || std::abs(b) > 0))
        return 1;
    const bool words = grammar_ == Grammar::Condition && std::max(a, b) >= firstWord;
    if (std::isnan(a) || std::isnan(b) ||
        (words && operation != Operation::Equal && operation != Operation::Unequal))
        return unknown;
    switch (operation) {
    case Operation::Add:
        return a + b;
    case Operation::Subtract:
        return a - b;
    case Operation::Multiply:
        return a * b;
    case Operation::Divide:
        return b == 0 ? unknown : a / b;
    case Operation::DivideDown:
        return b == 0 ? unknown : std::floor(a / b);
    case Operation::Remainder:
        return std::fmod(a, b);
    case Operation::Less:
        return a < b;
    case Operation::AtMost:
        return a <= b;
    case Operation::Greater:
        return a > b;
    case Operation::AtLeast:
        return a >= b;
    case Operation::Equal:
        return a == b;
    case Operation::Unequal:
        return a != b;
    default:
        return operation == Operation::And;
    }
}

double evaluate(std::string_view expression, const Quantities& quantities) {
    return evaluateAs(Expression::Grammar::Any, expression, quantities);
}

double evaluateAmount(std::string_view expression, const Quantities& quantities) {
    return evaluateAs(Expression::Grammar::Amount, expression, quantities);
}

double evaluateWhole(std::string_view expression, const Quantities& quantities) {
    const double amount = evaluateAmount(expression, quantities);
    // 1.1*100 is a little more than 110.
    if (std::abs(amount - std::round(amount)) <= 1e-14 * std::abs(amount))
        return std::round(amount);
    if (expression.find_first_of("*/") == std::string_view::npos)
        throw InputError(fmt::format("\"{}\" is not a whole number.", trimmed(expression)));
    return std::ceil(amount);
}

std::size_t evaluateCount(std::string_view expression, const Quantities& quantities) {
    constexpr double most = 0x1p32;
    const double count = evaluateWhole(expression, quantities);
    if (count < 1 || count > most)
        throw InputError(fmt::format("\"{}\" should be from 1 to {:.0f}.", trimmed(expression), most));
    return static_cast<std::size_t>(count);
}

void addRange(Quantities& quantities, const std::string& name, const std::vector<std::size_t>& extents) {
    quantities[name] = static_cast<double>(itemsIn(extents));
    for (std::size_t axis = 0; axis < 3; ++axis)
        quantities[name + '.' + "xyz"[axis]] = axis < extents.size() ? static_cast<double>(extents[axis]) : 1;
}

} // namespace clgauge
