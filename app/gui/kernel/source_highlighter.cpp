#include "gui/kernel/source_highlighter.h"

#include "gui/style/theme.h"

#include <QRegularExpression>

namespace clgauge::gui {
namespace {

constexpr int insideComment = 1;

// One pattern, so that whatever starts first wins: a "//" inside a string starts no comment.
const QRegularExpression& sourceTokens() {
    static const QRegularExpression pattern(
        R"((?<comment>//.*|/\*.*?\*/)|(?<open>/\*.*))"
        R"(|(?<literal>"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'|\b\d(?:[eEpP][+-]|[\w.])*))"
        R"(|(?<keyword>^\s*#\s*\w+|\b(?:(?:__)?(?:kernel|global|local|constant|private|generic|read_only|)"
        R"(write_only|read_write|inline|restrict)|__attribute__|const|volatile|static|extern|typedef|struct|)"
        R"(union|enum|if|else|for|while|do|switch|case|default|break|continue|return|goto|sizeof)\b))"
        R"(|(?<type>\b(?:(?:u?(?:char|short|int|long)|half|float|double)(?:2|3|4|8|16)?|void|bool|signed|)"
        R"(unsigned|atomic_(?:u?int|u?long|float|double|flag)|\w+_t)\b))");
    return pattern;
}

} // namespace

void SourceHighlighter::highlightBlock(const QString& line) {
    setCurrentBlockState(0);
    qsizetype from = 0;
    if (previousBlockState() == insideComment) {
        const qsizetype end = line.indexOf("*/");
        from = end < 0 ? line.size() : end + 2;
        setFormat(0, static_cast<int>(from), colours().muted);
        setCurrentBlockState(end < 0 ? insideComment : 0);
    }
    for (const QRegularExpressionMatch& token : sourceTokens().globalMatch(line, from)) {
        if (token.hasCaptured("open"))
            setCurrentBlockState(insideComment);
        const QColor& colour = token.hasCaptured("literal")   ? colours().warning
                               : token.hasCaptured("keyword") ? colours().accent
                               : token.hasCaptured("type")    ? colours().good
                                                              : colours().muted;
        setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()), colour);
    }
}

} // namespace clgauge::gui
