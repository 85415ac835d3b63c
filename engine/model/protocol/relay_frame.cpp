#include "model/protocol/relay_frame.h"

#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace clgauge::relay {
namespace {

constexpr std::string_view mark = "@clgauge ";
constexpr auto verbs =
    std::to_array<std::string_view>({"start", "input", "kill", "ping", "output", "errors", "ended", "pong"});

// A control character travels as the escape and a letter, since a launcher may add or drop line ends.
constexpr char escape = '`';
constexpr char shift = 'A';

std::string_view takeWord(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    return word;
}

} // namespace

std::string toLines(const Frame& frame) {
    constexpr std::size_t longestPiece = 32768;
    std::string lines;
    std::size_t at = 0;
    do {
        lines += fmt::format("{}{} {} ", mark, verbs.at(static_cast<std::size_t>(frame.verb)), frame.worker);
        for (const char character : std::string_view(frame.text).substr(at, longestPiece)) {
            if (character == escape)
                lines += {escape, '!'};
            else if (static_cast<unsigned char>(character) < ' ')
                lines += {escape, static_cast<char>(character + shift)};
            else
                lines += character;
        }
        lines += '\n';
        at += longestPiece;
    } while (at < frame.text.size());
    return lines;
}

std::optional<Frame> frameIn(std::string_view line) {
    const std::size_t start = line.find(mark);
    if (start == std::string_view::npos)
        return std::nullopt;
    line = line.substr(0, line.find_last_not_of('\r') + 1).substr(start + mark.size());
    const auto verb = std::find(verbs.begin(), verbs.end(), takeWord(line));
    const auto worker = parseCount(takeWord(line));
    if (verb == verbs.end() || !worker)
        return std::nullopt;
    Frame frame{static_cast<Verb>(verb - verbs.begin()), *worker};
    for (std::size_t at = line.find(escape); at != std::string_view::npos && at + 1 < line.size();
         at = line.find(escape)) {
        frame.text += line.substr(0, at);
        frame.text += line[at + 1] == '!' ? escape : static_cast<char>(line[at + 1] - shift);
        line.remove_prefix(at + 2);
    }
    frame.text += line;
    return frame;
}

} // namespace clgauge::relay
