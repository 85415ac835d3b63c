#include "kernel/code/code_expressions.h"

#include "kernel/expressions/element_type.h"
#include "text/strings.h"

#include <algorithm>
#include <utility>

namespace clgauge {
namespace {

bool isName(std::string_view token) {
    return token.starts_with('_') || (!token.empty() && isLetter(token.front()));
}

bool closesSomething(std::string_view token) {
    return token.empty() ||
           (token.size() == 1 && std::string_view(")]};,:").find(token) != std::string_view::npos);
}

bool isRealType(std::string_view name) {
    return name.starts_with("float") || name.starts_with("double") || name.starts_with("half");
}

std::optional<Polynomial> integerLiteral(std::string_view token) {
    const auto number = parseInteger<std::uint64_t>(token);
    return number ? std::optional<Polynomial>(static_cast<double>(*number)) : std::nullopt;
}

} // namespace

CodeExpressions::Nesting::Nesting(CodeExpressions& reader) : reader_(reader) {
    constexpr int deepest = 100;
    if (++reader_.depth_ > deepest)
        reader_.at_ = reader_.tokens_->size();
}

CodeExpressions::CodeExpressions(const KernelCode& code, const WalkStart& start)
    : start_(start), variables_(start.parameters), code_(code), tokens_(&code.body) {}

const std::string& CodeExpressions::peek(std::size_t ahead) const {
    static const std::string end;
    return at_ + ahead < tokens_->size() ? (*tokens_)[at_ + ahead] : end;
}

bool CodeExpressions::take(std::string_view token) {
    const bool found = peek() == token;
    at_ += found ? 1 : 0;
    return found;
}

CodeExpressions::Flow CodeExpressions::flowWhere(std::optional<double> condition, bool holds, Flow before) {
    if (!condition)
        return std::max(before, Flow::Possible);
    return (*condition != 0) == holds ? before : Flow::Ended;
}

void CodeExpressions::enterGuard(const CodeValue& condition) {
    for (const Polynomial& test : condition.tests)
        guards_.merge(test.unknowns());
}

void CodeExpressions::noteTests(const CodeValue& condition, CodeTest::Use use) {
    if (flow_ == Flow::Ended)
        return;
    for (const Polynomial& test : condition.tests)
        walk_.tests.push_back({test, use});
}

void CodeExpressions::access(const CodeValue& place, bool complete) {
    if (!place.buffer.empty() && flow_ != Flow::Ended)
        walk_.accesses.push_back({place, flow_ == Flow::Certain && openDirectives_ == 0, complete, guards_});
}

void CodeExpressions::assign(const std::string& name, CodeValue value) {
    // The compiler may not see this line.
    const auto old = variables_.find(name);
    if (openDirectives_ > 0 && old != variables_.end() && !(old->second == value))
        value = {.buffer = value.buffer};
    variables_[name] = std::move(value);
}

// Of a declaration, up to the variable's name. Returns whether it can hold an integer or a pointer.
bool CodeExpressions::skipType() {
    bool real = false;
    while (isName(peek()) && !variables_.contains(peek())) {
        const bool pointer = peek(1) == "*" && isName(peek(2)) && (peek(3) == "=" || isName(peek(3)));
        if (!pointer && !isName(peek(1)))
            break;
        real = !pointer && (real || isRealType(peek()));
        at_ += pointer ? 2 : 1;
    }
    return !real;
}

CodeValue CodeExpressions::expression() {
    const Nesting nesting(*this);
    const bool integral = skipType();
    const std::string& name = peek();
    const std::string& sign = peek(1);
    const bool assigns = sign.ends_with('=') && precedenceOf(sign) == 0 && sign.size() <= 3;
    if (isName(name) && assigns) {
        at_ += 2;
        const CodeValue right = expression();
        CodeValue value = sign == "=" ? right : combined(named(name), sign.substr(0, sign.size() - 1), right);
        assign(name, integral ? value : CodeValue{});
        return value;
    }
    CodeValue value = conditional();
    if (!peek().ends_with('=') || precedenceOf(peek()) > 0)
        return value;
    ++at_;
    return expression();
}

std::vector<CodeValue> CodeExpressions::expressionsUpTo(std::string_view close) {
    std::vector<CodeValue> values;
    while (!take(close) && !peek().empty() && peek() != "}" && peek() != ";") {
        if (closesSomething(peek()))
            ++at_;
        else
            values.push_back(expression());
    }
    return values;
}

CodeValue CodeExpressions::conditional() {
    CodeValue condition = binary(1);
    if (!take("?"))
        return condition;
    noteTests(condition, CodeTest::Use::Choice);
    const std::optional<double> known = condition.constant();
    const Flow before = flow_;
    const auto branch = [&](bool taken) {
        flow_ = flowWhere(known, taken, before);
        CodeValue value = expression();
        flow_ = before;
        return value;
    };
    const std::set<std::string> guards = guards_;
    enterGuard(condition);
    const CodeValue first = branch(true);
    take(":");
    const CodeValue second = branch(false);
    guards_ = guards;
    if (known)
        return *known != 0 ? first : second;
    access(first, false);
    access(second, false);
    return {};
}

CodeValue CodeExpressions::binary(int lowest) {
    CodeValue left = unary();
    while (precedenceOf(peek()) >= lowest) {
        const std::string& operation = peek();
        ++at_;
        const Flow before = flow_;
        const std::set<std::string> guards = guards_;
        if (operation == "&&" || operation == "||") {
            enterGuard(left);
            flow_ = flowWhere(left.constant(), operation == "&&", before);
        }
        left = combined(left, operation, binary(precedenceOf(operation) + 1));
        guards_ = guards;
        flow_ = before;
    }
    return left;
}

CodeValue CodeExpressions::unary() {
    const Nesting nesting(*this);
    if (take("!"))
        return negated(unary());
    if (take("-"))
        return combined({0}, "-", unary());
    if (take("~"))
        return combined({-1}, "-", unary());
    if (take("+"))
        return unary();
    if (take("&"))
        return postfix(true);
    if (take("*")) {
        access(unary());
        return {};
    }
    if ((peek() == "++" || peek() == "--") && isName(peek(1))) {
        assign(peek(1), combined(named(peek(1)), peek().substr(1), {1}));
        ++at_;
    }
    return postfix(false);
}

CodeValue CodeExpressions::postfix(bool addressWanted) {
    const std::string& first = peek();
    CodeValue value = primary();
    // Of a vector's lane or a struct's field, as in size.x or p->box.width.
    std::string path = isName(first) ? first : "";
    for (bool plain = isName(first);; plain = false) {
        if (take("[")) {
            const std::vector<CodeValue> index = expressionsUpTo("]");
            CodeValue place = combined(value, "+", index.empty() ? CodeValue{} : index.back());
            if (addressWanted && peek() != "." && !place.buffer.empty())
                return place;
            access(place);
            value = {};
            if (!plain || index.size() != 1 || index[0].constant() != 0)
                path.clear();
        } else if (take(".") || take("->")) {
            access(value);
            path += path.empty() ? "" : '.' + peek();
            value = path.empty() ? CodeValue{} : named(path);
            at_ += isName(peek()) ? 1 : 0;
        } else if (peek() == "++" || peek() == "--") {
            if (plain)
                assign(first, combined(value, peek().substr(1), {1}));
            ++at_;
        } else {
            if (addressWanted && plain)
                assign(first, {});
            return addressWanted ? CodeValue{} : value;
        }
    }
}

CodeValue CodeExpressions::primary() {
    const std::string& token = peek();
    if (closesSomething(token))
        return {};
    ++at_;
    if (token == "(")
        return parenthesised();
    if (token == "{") {
        expressionsUpTo("}");
        return {};
    }
    if (!isName(token))
        return {integerLiteral(token)};
    if (token == "sizeof" && peek() == "(" && peek(2) == ")") {
        const auto macro = code_.macros.find(peek(1));
        const auto type = parseElementType(
            macro != code_.macros.end() && macro->second.size() == 1 ? macro->second.front() : peek(1));
        at_ += 3;
        return type ? CodeValue{static_cast<double>(type->bytes())} : CodeValue{};
    }
    return take("(") ? call(token, expressionsUpTo(")")) : named(token);
}

CodeValue CodeExpressions::parenthesised() {
    std::size_t length = 0;
    while (isName(peek(length)) && !variables_.contains(peek(length)))
        ++length;
    const bool pointer = length > 0 && peek(length) == "*" && peek(length + 1) == ")";
    const std::string& next = peek(length + 1);
    const bool operandFollows =
        next == "(" || (!closesSomething(next) && precedenceOf(next) == 0 && next != "?" && next != "." &&
                        next != "[" && !next.ends_with('='));
    if (!pointer && (length == 0 || peek(length) != ")" || !operandFollows)) {
        const std::vector<CodeValue> values = expressionsUpTo(")");
        return values.size() == 1 ? values.front() : CodeValue{};
    }
    const bool real = isRealType(peek(length - 1));
    at_ += length + (pointer ? 2 : 1);
    const CodeValue operand = unary();
    // From here on its elements have another size.
    if (pointer)
        access(operand, false);
    return pointer || real ? CodeValue{} : operand;
}

CodeValue CodeExpressions::named(const std::string& name) {
    if (const auto variable = variables_.find(name); variable != variables_.end())
        return variable->second;
    // Macros that use each other twice would take for ever.
    constexpr std::size_t mostExpansions = 4096;
    const auto macro = code_.macros.find(name);
    if (macro == code_.macros.end() || ++expansions_ > mostExpansions)
        return {};
    const KernelCode::Tokens* tokens = std::exchange(tokens_, &macro->second);
    const std::size_t at = std::exchange(at_, 0);
    // Without parentheses, a sum would come apart where it is used.
    const CodeValue value = binary(precedenceOf("*"));
    const bool whole = peek().empty();
    tokens_ = tokens;
    at_ = at;
    return whole ? value : CodeValue{};
}

// A group's id is given in terms of the global one, so that the usual sum of group and local id comes to
// that.
std::optional<Polynomial> CodeExpressions::workItemFunction(std::string_view name, std::size_t axis) const {
    const bool used = axis < start_.global.size();
    const Polynomial extent = used ? static_cast<double>(start_.global[axis]) : 1;
    const Polynomial id = used ? start_.ids[axis] : 0;
    const std::size_t fixed = !used ? 1 : axis < start_.local.size() ? start_.local[axis] : 0;
    const auto size = [&](int power) {
        return fixed > 0 ? Polynomial(power > 0 ? static_cast<double>(fixed) : 1 / static_cast<double>(fixed))
                         : Polynomial::unknown("#size" + std::to_string(axis), power);
    };
    const Polynomial place = id - start_.offset[axis];
    const Polynomial localId =
        fixed > 0 && place.constant()
            ? Polynomial(static_cast<double>(static_cast<std::size_t>(*place.constant()) % fixed))
            : Polynomial::unknown("#local" + std::to_string(axis));
    const std::map<std::string_view, Polynomial> functions{{"get_global_id", id},
                                                           {"get_global_size", extent},
                                                           {"get_global_offset", start_.offset[axis]},
                                                           {"get_local_id", localId},
                                                           {"get_local_size", size(1)},
                                                           {"get_enqueued_local_size", size(1)},
                                                           {"get_num_groups", extent * size(-1)},
                                                           {"get_group_id", (place - localId) * size(-1)}};
    const auto found = functions.find(name);
    return found == functions.end() ? std::nullopt : std::optional(found->second);
}

CodeValue CodeExpressions::call(const std::string& name, const std::vector<CodeValue>& arguments) {
    if (name.starts_with("get_") && arguments.size() == 1) {
        if (const double axis = arguments[0].constant().value_or(-1); axis == 0 || axis == 1 || axis == 2) {
            if (auto number = workItemFunction(name, static_cast<std::size_t>(axis)))
                return {std::move(number)};
        }
    }
    if (std::optional<CodeValue> result = builtInResult(name, arguments))
        return std::move(*result);
    if ((name.starts_with("vload") || name.starts_with("vstore")) && arguments.size() >= 2) {
        const std::size_t digits = std::min(name.find_first_of("123468"), name.size());
        const auto lanes = static_cast<double>(
            parseCount(split(std::string_view(name).substr(digits), '_').front()).value_or(1));
        const CodeValue first = combined(arguments[arguments.size() - 2], "*", {lanes});
        access(combined(arguments.back(), "+", combined(first, "+", {lanes - 1})));
        return {};
    }
    bool known = true;
    for (CodeValue argument : arguments) {
        known = known && argument.number && argument.buffer.empty();
        const bool atomic = name.starts_with("atom");
        if (!atomic && argument.number == Polynomial())
            argument.number = Polynomial::unknown(callUnknown);
        access(argument, atomic);
    }
    return known ? CodeValue{Polynomial::unknown(callUnknown)} : CodeValue{};
}

} // namespace clgauge
