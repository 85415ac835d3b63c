#pragma once

#include "report/document/document.h"

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge::cli {

using doc::Medium;
using doc::Span;
using doc::Tone;

/// Standard output or standard error. All text that passes through is made inert.
class Terminal {
public:
    explicit Terminal(std::FILE* stream);

    /// For text that follows that of `earlier` on the screen, so that gap() keeps the two apart.
    Terminal(std::FILE* stream, const Terminal& earlier);

    /// False for a pipe or a file, which get no colour, no bars and no wrapping.
    bool interactive() const { return interactive_; }
    std::size_t width() const;

    void line(const std::vector<Span>& spans = {});

    /// Wrapped to the width. Its later lines are indented as far as `lead` reaches.
    void paragraph(const Span& body, const Span& lead = {});
    void wrap(const doc::Text& body, const Span& lead);

    /// An empty line, unless nothing has been printed yet.
    void gap();
    void heading(const std::string& text, Tone tone = Tone::Strong);

    /// Replaces the line that the cursor is on. Only for an interactive terminal.
    void repaint(const std::vector<Span>& spans);

    /// A JSON document, never wrapped or coloured.
    void document(std::string_view json);

private:
    std::string rendered(const std::vector<Span>& spans) const;
    void write(std::string_view bytes);

    std::FILE* stream_;
    bool interactive_;
    bool colour_;
    bool used_ = false;
};

/// `share` (0 to 1) of `width` columns, filled to an eighth of a column.
std::string bar(double share, std::size_t width);

/// Throws InputError if some of the output was lost, as on a full disk. A reader that left is no error.
void checkStandardOutput();

} // namespace clgauge::cli
