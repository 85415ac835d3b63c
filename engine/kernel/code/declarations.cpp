#include "kernel/code/declarations.h"

#include "kernel/code/source_text.h"
#include "text/lists.h"
#include "text/strings.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

namespace clgauge {
namespace {

bool isIdentifier(std::string_view token) {
    return !token.empty() && (isLetter(token.front()) || token.front() == '_');
}

bool isTypeQualifier(std::string_view word) {
    constexpr auto words =
        std::to_array<std::string_view>({"const", "volatile", "restrict", "global", "constant", "local",
                                         "private", "generic", "read_only", "write_only", "read_write"});
    return contains(words, word.substr(word.starts_with("__") ? 2 : 0));
}

class DeclarationReader {
public:
    explicit DeclarationReader(const std::vector<std::string>& files)
        : codes_(mapped(files, [](const std::string& text) { return withoutComments(text); })) {}

    Declarations read() {
        // Any file may use the macros of any other.
        std::vector<std::vector<std::string_view>> tokens;
        for (file_ = 0; file_ < codes_.size(); ++file_)
            tokens.push_back(tokensBesideDirectives());
        for (file_ = 0; file_ < codes_.size(); ++file_) {
            tokens_ = std::move(tokens[file_]);
            for (at_ = 0; at_ < tokens_.size();) {
                if (take("typedef")) {
                    for (Declaration& declaration : statement().fields)
                        found_.types.emplace(declaration.name, declaration);
                } else if (peek() == "struct" || peek() == "union") {
                    taggedType();
                } else {
                    ++at_;
                }
            }
        }
        return std::move(found_);
    }

private:
    std::size_t endOf(std::string_view text) const {
        return static_cast<std::size_t>(text.data() - codes_[file_].data()) + text.size();
    }

    // Of directives, only a # for each #include is left.
    std::vector<std::string_view> tokensBesideDirectives() {
        std::string& code = codes_[file_];
        for (std::size_t at = code.find("\\\n"); at != std::string::npos; at = code.find("\\\n", at))
            code.replace(at, 2, "  ");
        std::vector<std::string_view> tokens;
        for (const std::string_view line : split(code, '\n')) {
            const std::vector<std::string_view> words = tokensOf(line);
            if (words.size() < 2 || words[0] != "#")
                tokens.insert(tokens.end(), words.begin(), words.end());
            else if (words[1] == "include")
                tokens.push_back(words[0]);
            else if (words[1] == "define" && words.size() > 2)
                noteMacro(words);
        }
        return tokens;
    }

    void noteMacro(const std::vector<std::string_view>& words) {
        const std::string_view name = words[2];
        std::vector<std::string_view> body(words.begin() + 3, words.end());
        const bool takesParameters = !body.empty() && body[0] == "(" && endOf(body[0]) == endOf(name) + 1;
        if (takesParameters) {
            const std::size_t close = std::min(placeIn(body, ")") + 1, body.size());
            body.erase(body.begin(), body.begin() + static_cast<std::ptrdiff_t>(close));
        }
        std::erase_if(body, isTypeQualifier);
        if (contains(body, ";"))
            fieldMacros_.insert(name);
        else if (body.empty() || attributes_.contains(body[0]))
            attributes_.insert(name);
        else if (!takesParameters && std::ranges::all_of(body, isIdentifier) && body.size() <= 2)
            found_.types.emplace(name,
                                 Declaration{.name = std::string(name),
                                             .type = (body.size() > 1 ? std::string(body[0]) + ' ' : "") +
                                                     std::string(body.back()),
                                             .file = file_,
                                             .end = endOf(words.back())});
    }

    std::string_view peek() const { return at_ < tokens_.size() ? tokens_[at_] : std::string_view(); }

    bool take(std::string_view token) {
        const bool found = peek() == token;
        at_ += found ? 1 : 0;
        return found;
    }

    bool skipBrackets(std::string_view open, std::string_view close) {
        if (!take(open))
            return false;
        for (int depth = 1; depth > 0 && at_ < tokens_.size(); ++at_)
            depth += peek() == open ? 1 : peek() == close ? -1 : 0;
        return true;
    }

    void skipAttributes() {
        while (attributes_.contains(peek()) || isTypeQualifier(peek())) {
            ++at_;
            skipBrackets("(", ")");
        }
    }

    // From "struct", "union" or "enum" to the end of the name or the braces.
    Declaration taggedType() {
        constexpr int deepest = 32;
        const std::string keyword(tokens_[at_++]);
        skipAttributes();
        Declaration type{.type = keyword, .file = file_};
        if (isIdentifier(peek()))
            type.name = type.type = keyword + ' ' + std::string(tokens_[at_++]);
        if (keyword == "enum" || depth_ == deepest)
            skipBrackets("{", "}");
        if (!take("{"))
            return {.type = type.type};

        type.end = endOf(tokens_[at_ - 1]);
        StructBody body;
        for (++depth_; !take("}") && !peek().empty();) {
            const StructBody part = statement();
            body.fields.insert(body.fields.end(), part.fields.begin(), part.fields.end());
            body.complete = body.complete && part.complete;
        }
        --depth_;
        type.body = found_.bodies.size();
        found_.bodies.push_back(std::move(body));
        if (!type.name.empty())
            found_.types.emplace(type.name, type);
        return type;
    }

    // Up to a semicolon, as in "const struct node first, *rest[2];".
    StructBody statement() {
        StructBody part;
        std::optional<Declaration> type;
        do {
            Declaration next;
            std::vector<std::string_view> words;
            for (skipAttributes(); !peek().empty() && peek() != "," && peek() != ";" && peek() != "}";
                 skipAttributes()) {
                if (peek() == "struct" || peek() == "union" || peek() == "enum") {
                    type = taggedType();
                } else if (skipBrackets("[", "]")) {
                    ++next.dimensions;
                } else if (skipBrackets("(", ")")) {
                    // A macro that makes the type, if a name is still to come.
                    words.assign(1, "");
                } else if (isIdentifier(peek()) && !fieldMacros_.contains(peek())) {
                    words.push_back(tokens_[at_++]);
                } else {
                    next.pointer = true;
                    part.complete = tokens_[at_++] == "*" && part.complete;
                }
            }
            if (!type && words.size() > 1)
                type = Declaration{.type = std::string(words[words.size() - 2])};
            next.file = file_;
            if (type && !words.empty() && !words.back().empty()) {
                next.name = words.back();
                next.end = endOf(words.back());
            } else if (type && type->body && type->name.empty() && words.empty()) {
                next.end = type->end;
            } else {
                part.complete = part.complete && words.empty();
                continue;
            }
            next.type = type->type;
            next.body = type->body;
            part.fields.push_back(std::move(next));
        } while (take(","));
        take(";");
        return part;
    }

    std::vector<std::string> codes_;
    std::set<std::string_view> attributes_{"__attribute__", "__attribute", "_Alignas", "alignas"};
    std::set<std::string_view> fieldMacros_;
    Declarations found_;
    std::size_t file_ = 0;
    std::vector<std::string_view> tokens_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

} // namespace

Declarations declarationsIn(const std::vector<std::string>& files) {
    return DeclarationReader(files).read();
}

} // namespace clgauge
