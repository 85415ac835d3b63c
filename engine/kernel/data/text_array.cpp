#include "kernel/data/text_array.h"

#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <sstream>

namespace clgauge {
namespace {

// Quotes and brackets too, so that a printed list or a C initialiser can be read.
constexpr std::string_view blanksInTable = " \t\"[]{}";

std::vector<std::string_view> wordsOfCell(std::string_view cell, std::string_view blanks = blanksInTable) {
    std::vector<std::string_view> words;
    for (std::size_t at = cell.find_first_not_of(blanks); at < cell.size();
         at = cell.find_first_not_of(blanks, at + words.back().size()))
        words.push_back(cell.substr(at, cell.find_first_of(blanks, at) - at));
    return words;
}

// A spreadsheet's "#N/A" or "#DIV/0!" is a cell, and must not take the rest of its row along.
std::string_view withoutComment(std::string_view line) {
    const std::size_t hash = std::min(line.find('#'), line.size());
    const std::string_view word = line.substr(hash, line.find_first_of(",; \t\r\"", hash) - hash);
    const bool cell = word.size() > 2 &&
                      word.find_first_not_of("#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?") == std::string_view::npos &&
                      (word.find_first_of("/!?") != std::string_view::npos || word == "#NV");
    return cell ? line : line.substr(0, hash);
}

class NumberReader {
public:
    explicit NumberReader(std::string_view text) {
        // The window runs in the user's locale.
        stream_.imbue(std::locale::classic());
        for (const std::string_view line : split(text, '\n'))
            lines_.push_back(trimmed(withoutComment(line)));
        while (first_ < lines_.size() && isHeading(lines_[first_]))
            ++first_;
        for (std::size_t index = first_; index < lines_.size() && separator_ == ','; ++index) {
            if (partsByOtherThanCommas(lines_[index]))
                separator_ = ';';
        }
    }

    DataArray read() {
        for (line_ = first_; line_ < lines_.size(); ++line_)
            readLine(lines_[line_]);
        if (reals_.empty())
            throw InputError("it has no numbers");
        const bool whole = integers_.size() == reals_.size() && !(negative_ && beyondLong_);
        DataArray array{.layout = {DataLayout::Form::Numbers,
                                   !whole        ? "double"
                                   : beyondLong_ ? "ulong"
                                                 : "long",
                                   shortestRow_ == longestRow_ ? longestRow_ : 0},
                        .bytes = std::vector<std::uint8_t>(8 * reals_.size())};
        std::memcpy(array.bytes.data(), whole ? static_cast<void*>(integers_.data()) : reals_.data(),
                    array.bytes.size());
        if (whole && longestRow_ == 2 && separator_ == ',' && couldBeDecimals_)
            array.ambiguousLine = pairLine_;
        return array;
    }

private:
    // As in "1,5;2,5" and "1,5 2,5", but not "1, 5".
    static bool partsByOtherThanCommas(std::string_view line) {
        const std::vector<std::string_view> cells = split(line, ',');
        return line.find(';') < line.size() - 1 ||
               (line.starts_with('"') && line.find(',') < line.find('"', 1)) ||
               (cells.size() > 1 &&
                std::ranges::any_of(cells, [](auto cell) { return wordsOfCell(cell).size() > 1; }));
    }

    bool isHeading(std::string_view line) {
        const std::vector<std::string_view> words = wordsOfCell(line, " \t\"[]{},;");
        if (words.empty())
            return true;
        const bool letter = isLetter(words[0][0]) || static_cast<unsigned char>(words[0][0]) >= 0x80;
        // That is a table with the names or the numbers of its rows in front.
        if (letter && (line.starts_with(',') || line.starts_with(';')))
            return false;
        return letter && !realOf(words.front()) && (words.size() == 1 || !realOf(words[1]));
    }

    void readLine(std::string_view line) {
        if (line.find_first_not_of(",; \t\"[]{}") == std::string_view::npos)
            return;
        refuseThousands(line);
        const std::size_t before = reals_.size();
        const std::size_t end = line.find_last_not_of(",; \t\"[]{}") + 1;
        for (const std::string_view cell : split(line.substr(0, end), separator_)) {
            const std::vector<std::string_view> words = wordsOfCell(cell);
            if (words.empty())
                throw InputError(fmt::format("line {} has an empty field", line_ + 1));
            for (const std::string_view word : words)
                add(word);
        }
        const std::size_t count = reals_.size() - before;
        shortestRow_ = std::min(shortestRow_, count);
        longestRow_ = std::max(longestRow_, count);
        if (count == 2) {
            pairLine_ = line;
            couldBeDecimals_ = couldBeDecimals_ && line.find_first_not_of("0123456789,", 1) >= end;
        }
    }

    // They show as "1,024" where commas part the numbers, and as points among decimal commas elsewhere.
    void refuseThousands(std::string_view line) {
        bool grouped = false;
        if (separator_ == ',') {
            for (std::size_t at = line.find(",0"); at < line.size(); at = line.find(",0", at + 1))
                grouped =
                    grouped || std::min(line.find_first_not_of("0123456789", at + 1), line.size()) == at + 4;
        } else {
            hasPoint_ = hasPoint_ || line.find('.') != std::string_view::npos;
            hasComma_ = hasComma_ || line.find(',') != std::string_view::npos;
            grouped = hasPoint_ && hasComma_;
        }
        if (grouped)
            throw InputError(fmt::format("by line {} a comma or a point may part thousands", line_ + 1));
    }

    void add(std::string_view word) {
        const auto addInteger = [&](auto number) {
            if (number) {
                integers_.push_back(static_cast<std::uint64_t>(*number));
                reals_.push_back(static_cast<double>(*number));
            }
            return number.has_value();
        };
        if (addInteger(parseInteger<std::int64_t>(word, "")))
            negative_ = negative_ || reals_.back() < 0;
        else if (addInteger(parseInteger<std::uint64_t>(word, "")))
            beyondLong_ = true;
        else if (const std::optional<double> real = realOf(word))
            reals_.push_back(*real);
        else
            throw InputError(fmt::format("\"{}\" in line {} is not a number", word.substr(0, 40), line_ + 1));
    }

    std::optional<double> realOf(std::string_view word) {
        std::string text = lowerCase(word);
        const std::string_view bare = std::string_view(text).substr(text[0] == '-' || text[0] == '+' ? 1 : 0);
        if (bare == "nan")
            return std::numeric_limits<double>::quiet_NaN();
        if (bare == "inf" || bare == "infinity")
            return text[0] == '-' ? -HUGE_VAL : HUGE_VAL;
        std::ranges::replace(text, ',', '.');
        if (text.ends_with('f'))
            text.pop_back();
        stream_.clear();
        stream_.str(text);
        double number = 0;
        return stream_ >> number && stream_.eof() ? std::optional(number) : std::nullopt;
    }

    std::vector<std::string_view> lines_;
    std::size_t first_ = 0;
    std::size_t line_ = 0;
    char separator_ = ',';
    std::istringstream stream_;

    std::vector<double> reals_;
    std::vector<std::uint64_t> integers_; ///< The same numbers exactly, as long as all are whole.
    bool hasPoint_ = false;
    bool hasComma_ = false;
    bool negative_ = false;
    bool beyondLong_ = false;
    std::size_t shortestRow_ = std::numeric_limits<std::size_t>::max();
    std::size_t longestRow_ = 0;
    std::string_view pairLine_;
    bool couldBeDecimals_ = true;
};

} // namespace

DataArray readNumbers(std::string_view text) {
    return NumberReader(text).read();
}

} // namespace clgauge
