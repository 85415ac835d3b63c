#include "kernel/expressions/expression.h"

#include "model/local_size.h"
#include "text/figures.h"
#include "text/input_error.h"
#include "text/lists.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace clgauge {
namespace {

bool mayHaveThousands(std::string_view word) {
    const std::vector<std::string_view> groups = split(word, '.');
    return groups.size() > 1 && groups[0].size() <= 3 && parseCount(groups[0]).value_or(0) > 0 &&
           std::all_of(groups.begin() + 1, groups.end(),
                       [](std::string_view group) { return group.size() == 3 && parseCount(group); });
}

class ExpressionReader {
public:
    enum class Subject { Any, Amount };

    ExpressionReader(std::string_view text, const Quantities& quantities, Subject subject)
        : text_(text), rest_(text), quantities_(quantities), subject_(subject) {}

    double whole() {
        // Which also bounds the recursion.
        constexpr std::size_t longest = 200;
        if (text_.size() > longest)
            throw InputError(fmt::format("An expression may have {} characters at most.", longest));
        const double value = sum();
        if (!trimmed(rest_).empty() || !std::isfinite(value))
            refuse();
        return value;
    }

private:
    [[noreturn]] void refuse() const {
        throw InputError(fmt::format("\"{}\" is not a number, or an expression that gives one.", text_));
    }

    bool take(char sign) {
        rest_ = trimmed(rest_);
        const bool found = rest_.starts_with(sign);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    double sum() {
        for (double value = product();;) {
            if (take('+'))
                value += product();
            else if (take('-'))
                value -= product();
            else
                return value;
        }
    }

    double product() {
        for (double value = factor();;) {
            if (take('*'))
                value *= factor();
            else if (take('/'))
                value /= factor();
            else
                return value;
        }
    }

    double factor() {
        if (take('-'))
            return -factor();
        if (take('(')) {
            const double value = sum();
            if (!take(')'))
                refuse();
            return value;
        }
        if (rest_.empty())
            refuse();
        const bool numeral = rest_.front() == '.' || isDigit(rest_.front());
        constexpr std::string_view ends = "+-*/() \t";
        std::size_t end = rest_.find_first_of(ends);
        if (numeral && end < rest_.size() && lowerCase(rest_.substr(0, end)).ends_with('e') &&
            (rest_[end] == '+' || rest_[end] == '-') && !rest_.starts_with("0x"))
            end = rest_.find_first_of(ends, end + 1);
        const std::string_view word = rest_.substr(0, end);
        rest_.remove_prefix(word.size());
        return numeral ? number(lowerCase(word)) : named(word);
    }

    double number(const std::string& word) const {
        if (subject_ == Subject::Amount && mayHaveThousands(word)) {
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

    double named(std::string_view word) const {
        if (const auto found = quantities_.find(word); found != quantities_.end())
            return found->second;
        if (word.empty() || quantities_.empty())
            refuse();
        const auto known = mapped(quantities_, &Quantities::value_type::first);
        throw InputError(fmt::format("\"{}\" is not a number or a known name. Here those are {}.", word,
                                     formatList(known)));
    }

    std::string_view text_;
    std::string_view rest_;
    const Quantities& quantities_;
    Subject subject_;
};

} // namespace

double evaluate(std::string_view expression, const Quantities& quantities) {
    return ExpressionReader(expression, quantities, ExpressionReader::Subject::Any).whole();
}

double evaluateAmount(std::string_view expression, const Quantities& quantities) {
    return ExpressionReader(expression, quantities, ExpressionReader::Subject::Amount).whole();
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
