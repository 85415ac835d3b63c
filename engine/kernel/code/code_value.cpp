#include "kernel/code/code_value.h"

#include "text/strings.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace clgauge {
namespace {

std::optional<Polynomial> ofConstants(double left, std::string_view operation, double right) {
    if (std::max(std::abs(left), std::abs(right)) > 0x1p53)
        return std::nullopt;
    if (operation == "/" || operation == "%")
        return right == 0 ? std::nullopt
                          : std::optional<Polynomial>(operation == "/" ? std::trunc(left / right)
                                                                       : std::fmod(left, right));
    const auto one = static_cast<std::int64_t>(left);
    const auto other = static_cast<std::int64_t>(right);
    if (operation == "&" || operation == "|" || operation == "^")
        return static_cast<double>(operation == "&"   ? one & other
                                   : operation == "|" ? one | other
                                                      : one ^ other);
    const bool holds = left < right   ? operation.starts_with('<') || operation == "!="
                       : left > right ? operation.starts_with('>') || operation == "!="
                                      : operation.ends_with('=') && operation != "!=";
    return holds ? 1.0 : 0.0;
}

std::optional<Polynomial> ofNumbers(const Polynomial& left, std::string_view operation,
                                    const Polynomial& right) {
    // No index has as many, and products of sums would grow without end.
    constexpr std::size_t mostTerms = 24;
    if (left.terms().size() + right.terms().size() > mostTerms)
        return std::nullopt;
    if (operation == "+")
        return left + right;
    if (operation == "-")
        return left - right;
    if (operation == "*")
        return left * right;
    const std::optional<double> by = right.constant();
    if (!by)
        return std::nullopt;
    if (operation == "<<" || operation == ">>")
        return *by < 0 || *by > 62 ? std::nullopt
                                   : ofNumbers(left, operation == "<<" ? "*" : "/", std::exp2(*by));
    if (const std::optional<double> known = left.constant())
        return ofConstants(*known, operation, *by);
    return operation == "/" && *by != 0 ? std::optional(left * (1 / *by)) : std::nullopt;
}

CodeValue ofConditions(const CodeValue& left, bool either, const CodeValue& right) {
    CodeValue result{.tests = left.tests};
    constexpr std::size_t mostTests = 32;
    if (result.tests.size() < mostTests)
        result.tests.insert(result.tests.end(), right.tests.begin(), right.tests.end());
    const auto decides = [&](const CodeValue& side) {
        return side.constant() && (*side.constant() != 0) == either;
    };
    if (decides(left) || decides(right))
        result.number = either ? 1 : 0;
    else if (left.constant() && right.constant())
        result.number = either ? 0 : 1;
    return result;
}

} // namespace

std::optional<double> CodeValue::constant() const {
    return number && buffer.empty() ? number->constant() : std::nullopt;
}

int precedenceOf(std::string_view token) {
    static const std::map<std::string_view, int> levels{
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
        {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    const auto found = levels.find(token);
    return found == levels.end() ? 0 : found->second;
}

CodeValue combined(const CodeValue& left, std::string_view operation, const CodeValue& right) {
    if (operation == "&&" || operation == "||")
        return ofConditions(left, operation == "||", right);
    CodeValue result{.buffer = left.buffer + right.buffer, .stated = left.stated || right.stated};
    if (!result.buffer.empty() &&
        ((operation != "+" && operation != "-") || (!left.buffer.empty() && !right.buffer.empty())))
        return {};
    if (!left.number || !right.number)
        return result;
    result.number = ofNumbers(*left.number, operation, *right.number);
    if (precedenceOf(operation) == precedenceOf("<")) {
        const Polynomial difference =
            operation[0] == '<' ? *left.number - *right.number : *right.number - *left.number;
        result.tests = {difference - (operation.ends_with('=') ? 1 : 0)};
    }
    return result;
}

CodeValue negated(CodeValue condition) {
    const std::optional<double> known = condition.constant();
    CodeValue opposite{.tests = std::move(condition.tests)};
    for (Polynomial& test : opposite.tests)
        test = test * -1 - 1;
    if (known)
        opposite.number = *known == 0 ? 1 : 0;
    return opposite;
}

std::optional<CodeValue> builtInResult(std::string_view name, const std::vector<CodeValue>& arguments) {
    const auto extreme = [](const CodeValue& one, std::string_view order, const CodeValue& other) {
        const std::optional<double> holds = combined(one, order, other).constant();
        return !holds ? CodeValue{} : *holds != 0 ? one : other;
    };
    if (arguments.size() == 1 && (name.starts_with("convert_") || name == "abs"))
        return name.find("int") != std::string_view::npos || name.find("long") != std::string_view::npos
                   ? arguments[0]
                   : CodeValue{};
    if (arguments.size() == 2 && name == "mul24")
        return combined(arguments[0], "*", arguments[1]);
    if (arguments.size() == 3 && name == "mad24")
        return combined(combined(arguments[0], "*", arguments[1]), "+", arguments[2]);
    if (arguments.size() == 2 && (lowerCase(name) == "min" || lowerCase(name) == "max"))
        return extreme(arguments[0], lowerCase(name) == "min" ? "<" : ">", arguments[1]);
    if (arguments.size() == 3 && lowerCase(name) == "clamp")
        return extreme(extreme(arguments[0], ">", arguments[1]), "<", arguments[2]);
    return std::nullopt;
}

} // namespace clgauge
