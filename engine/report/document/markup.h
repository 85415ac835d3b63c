#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace clgauge {

/// HTML or SVG in the making. Patterns are literals and every text that fills one is escaped, so a name
/// from a driver or a file cannot become markup by oversight.
class Markup {
public:
    /// Fills the pattern as fmt::format does. Numbers and other Markup go in as they are.
    template <std::size_t size, class... Values>
    Markup& add(const char (&pattern)[size], const Values&... values) {
        return append(pattern, safe(values)...);
    }

    template <std::size_t size, class... Values>
    static Markup of(const char (&pattern)[size], const Values&... values) {
        return Markup().add(pattern, values...);
    }

    /// For what is built into the program, such as the style sheet.
    static Markup trusted(std::string_view markup);

    const std::string& text() const { return text_; }
    bool empty() const { return text_.empty(); }

private:
    static std::string escaped(std::string_view text);

    template <class Value>
    static auto safe(const Value& value) {
        if constexpr (std::is_same_v<Value, Markup>)
            return std::string_view(value.text_);
        else if constexpr (std::is_arithmetic_v<Value>)
            return value;
        else
            return escaped(value);
    }

    template <class... Values>
    Markup& append(const char* pattern, const Values&... values) {
        text_ += fmt::vformat(pattern, fmt::make_format_args(values...));
        return *this;
    }

    std::string text_;
};

} // namespace clgauge
