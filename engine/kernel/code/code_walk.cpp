#include "kernel/code/code_walk.h"

#include "kernel/code/code_expressions.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clgauge {
namespace {

class CodeStatements : CodeExpressions {
public:
    using CodeExpressions::CodeExpressions;

    CodeWalk walk() {
        statement();
        return std::move(walk_);
    }

private:
    using Variables = std::map<std::string, CodeValue>;

    void statement() {
        const Nesting nesting(*this);
        if (peek() == "#if" || peek() == "#endif") {
            openDirectives_ = std::max(openDirectives_ + (peek() == "#if" ? 1 : -1), 0);
            ++at_;
        } else if (take("{")) {
            while (!take("}") && !peek().empty())
                statement();
        } else if (take("if")) {
            branches();
        } else if (peek() == "for" || peek() == "while" || peek() == "do" || peek() == "switch") {
            loop();
        } else if (peek() == "return" || peek() == "break" || peek() == "continue" || peek() == "goto") {
            mayHaveLeft_ = mayHaveLeft_ || (flow_ != Flow::Ended && (peek() == "return" || peek() == "goto"));
            ++at_;
            expressionsUpTo(";");
            flow_ = std::max(flow_, openDirectives_ > 0 ? Flow::Possible : Flow::Ended);
        } else if (peek() == "case" || peek() == "default") {
            expressionsUpTo(":");
            flow_ = std::min(flow_, Flow::Possible);
        } else if (!take("else")) {
            simpleStatement();
        }
    }

    // A macro or an attribute may stand before a statement without a semicolon.
    void simpleStatement() {
        const std::size_t start = at_;
        if (peek(1) != "for" && peek(1) != "if") {
            do
                expression();
            while (take(","));
        }
        if (!take(";") && at_ == start && peek() != "}")
            ++at_;
    }

    CodeValue condition(std::string_view close) {
        const std::vector<CodeValue> values = expressionsUpTo(close);
        return values.empty() ? CodeValue{} : values.back();
    }

    // Of those in `other`. Returns whether one of them was known.
    bool forgetWhatDiffersFrom(const Variables& other) {
        bool lost = false;
        for (auto& [name, value] : variables_) {
            if (const auto found = other.find(name); found != other.end() && !(found->second == value)) {
                lost = lost || found->second.number;
                value = {.buffer = value.buffer};
            }
        }
        return lost;
    }

    void branches() {
        take("(");
        const CodeValue holds = condition(")");
        const std::optional<double> known = holds.constant();
        const Flow before = flow_;
        const std::set<std::string> guards = guards_;

        Variables variables = variables_;
        enterGuard(holds);
        flow_ = flowWhere(known, true, before);
        statement();
        const Flow first = std::exchange(flow_, flowWhere(known, false, before));
        std::swap(variables, variables_);
        const bool hasElse = take("else");
        if (hasElse)
            statement();
        const Flow second = std::exchange(flow_, before);

        const bool leaves = first == Flow::Ended && second != Flow::Ended;
        noteTests(leaves ? negated(holds) : holds,
                  hasElse && !leaves && second != Flow::Ended ? CodeTest::Use::Choice : CodeTest::Use::Guard);
        if (!leaves)
            guards_ = guards;
        if (second == Flow::Ended)
            variables_ = std::move(variables);
        else if (first != Flow::Ended)
            forgetWhatDiffersFrom(variables);
        const bool bothGoOn = first != Flow::Ended && second != Flow::Ended;
        flow_ = bothGoOn && !mayHaveLeft_ ? before : std::min(first, second);
    }

    // Reads "start; condition; step)", and gives the counter the value of the turn that is wanted.
    CodeValue forHeader(bool& everyTurnKnown) {
        expressionsUpTo(";");
        const std::size_t conditionAt = at_;
        const Variables first = variables_;
        const Flow before = std::exchange(flow_, Flow::Ended);
        const auto conditionNow = [&] {
            at_ = conditionAt;
            return condition(";");
        };
        const CodeValue atFirst = conditionNow();
        expressionsUpTo(")");
        const std::size_t bodyAt = at_;
        const Variables second = variables_;
        const CodeValue atSecond = conditionNow();

        const std::optional<double> turns = turnsOf(atFirst, atSecond);
        const bool symbolic = !start_.ids[0].constant();
        variables_ = first;
        for (auto& [name, value] : variables_) {
            const CodeValue step = combined({second.at(name).number}, "-", {value.number});
            if (second.at(name) == value)
                continue;
            if (symbolic && value.constant())
                value = {Polynomial::unknown("#turn")};
            else if (start_.lastTurns && turns)
                value = combined(
                    value, "+",
                    combined(step, "*",
                             {.number = *turns - 1, .stated = atFirst.stated || second.at(name).stated}));
        }
        everyTurnKnown = turns.has_value();
        flow_ = before;
        CodeValue holds = conditionNow();
        at_ = bodyAt;
        return holds;
    }

    // As if the counter went in even steps. Where it does not, the condition fails in the supposed last turn.
    static std::optional<double> turnsOf(const CodeValue& atFirst, const CodeValue& atSecond) {
        if (atFirst.tests.empty() || atFirst.tests.size() != atSecond.tests.size())
            return std::nullopt;
        std::optional<double> turns;
        for (std::size_t index = 0; index < atFirst.tests.size(); ++index) {
            const std::optional<double> gap = atFirst.tests[index].constant();
            const std::optional<double> step = (atSecond.tests[index] - atFirst.tests[index]).constant();
            if (gap && step && *step > 0)
                turns = std::min(turns.value_or(HUGE_VAL), std::max(std::ceil(-*gap / *step), 1.0));
        }
        return turns;
    }

    // A switch too, since any part of it may run, and break leaves it.
    void loop() {
        const std::string& kind = peek();
        ++at_;
        bool everyTurnKnown = false;
        const CodeValue holds = !take("(")      ? CodeValue{1}
                                : kind == "for" ? forHeader(everyTurnKnown)
                                                : condition(")");
        noteTests(holds, CodeTest::Use::Loop);
        const std::optional<double> known = kind == "switch" ? std::nullopt : holds.constant();
        const Flow before = flow_;
        const Variables variables = variables_;
        const std::set<std::string> guards = guards_;
        const std::size_t firstAccess = walk_.accesses.size();

        enterGuard(holds);
        flow_ = flowWhere(known, true, before);
        statement();
        if (before == Flow::Ended)
            walk_.accesses.resize(firstAccess);
        if (forgetWhatDiffersFrom(variables) || !everyTurnKnown) {
            for (std::size_t index = firstAccess; index < walk_.accesses.size(); ++index)
                walk_.accesses[index].complete = false;
        }
        guards_ = guards;
        flow_ = std::max(before, mayHaveLeft_ ? Flow::Possible : Flow::Certain);
    }

    bool mayHaveLeft_ = false;
};

} // namespace

std::string idUnknown(std::size_t axis) {
    return "#id" + std::to_string(axis);
}

CodeWalk walkThrough(const KernelCode& code, const WalkStart& start) {
    return CodeStatements(code, start).walk();
}

} // namespace clgauge
