#pragma once

#include "kernel/code/code_walk.h"

namespace clgauge {

/// The part of walkThrough() that reads expressions. It holds the place in the body and the variables.
class CodeExpressions {
public:
    CodeExpressions(const KernelCode& code, const WalkStart& start);

protected:
    enum class Flow { Certain, Possible, Ended };

    /// Counts the depth of recursion, and at an absurd one ends the walk.
    class Nesting {
    public:
        explicit Nesting(CodeExpressions& reader);
        ~Nesting() { --reader_.depth_; }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

    private:
        CodeExpressions& reader_;
    };

    /// Empty past the end.
    const std::string& peek(std::size_t ahead = 0) const;
    bool take(std::string_view token);
    /// Up to a comma. It may be a declaration, and always takes a token unless that one closes something.
    CodeValue expression();
    /// Any number of them, and the token that closes them.
    std::vector<CodeValue> expressionsUpTo(std::string_view close);
    /// In the branch that is taken where the condition holds, or where it does not.
    static Flow flowWhere(std::optional<double> condition, bool holds, Flow before);
    void enterGuard(const CodeValue& condition);
    void noteTests(const CodeValue& condition, CodeTest::Use use);

    const WalkStart& start_;
    std::size_t at_ = 0;
    std::map<std::string, CodeValue> variables_;
    Flow flow_ = Flow::Certain;
    int openDirectives_ = 0;
    std::set<std::string> guards_;
    CodeWalk walk_;

private:
    bool skipType();
    CodeValue conditional();
    CodeValue binary(int lowest);
    CodeValue unary();
    CodeValue postfix(bool addressWanted);
    CodeValue primary();
    CodeValue parenthesised();
    CodeValue named(const std::string& name);
    CodeValue call(const std::string& name, const std::vector<CodeValue>& arguments);
    std::optional<Polynomial> workItemFunction(std::string_view name, std::size_t axis) const;
    void access(const CodeValue& place, bool complete = true);
    void assign(const std::string& name, CodeValue value);

    const KernelCode& code_;
    const KernelCode::Tokens* tokens_;
    int depth_ = 0;
    std::size_t expansions_ = 0;
};

} // namespace clgauge
