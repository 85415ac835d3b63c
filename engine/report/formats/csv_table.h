#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace clgauge {

/// Quoted where it must be, and never a formula.
std::string csvCell(std::string_view raw);

/// RFC 4180 in UTF-8, with the byte order mark without which Excel takes another encoding.
class CsvTable {
public:
    explicit CsvTable(const std::string& head) : text_("\xef\xbb\xbf" + head + "\r\n") {}

    template <class... Values>
    void add(const Values&... values) {
        (append(values), ...);
    }

    /// For what every row of a run repeats. A long text would swell the file, so only its first row has it.
    void addShared(const std::string& text) {
        constexpr std::size_t longestRepeated = 400;
        const bool again = std::exchange(previous_[column_], text) == text;
        append(again && text.size() > longestRepeated ? std::string() : text);
    }

    void endRow() {
        text_ += "\r\n";
        column_ = 0;
    }

    std::string text() && { return std::move(text_); }

private:
    template <class Value>
    void append(const std::optional<Value>& value) {
        if (value)
            append(*value);
        else
            append("");
    }

    template <class Value>
    void append(const Value& value) {
        text_ += column_++ == 0 ? "" : ",";
        if constexpr (std::is_arithmetic_v<Value>)
            text_ += fmt::format("{}", value);
        else
            text_ += csvCell(value);
    }

    std::string text_;
    std::size_t column_ = 0;
    std::map<std::size_t, std::string> previous_;
};

} // namespace clgauge
