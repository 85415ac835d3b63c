#pragma once

#include "analysis/plot/chart.h"
#include "analysis/results/tile.h"
#include "analysis/timeline/timeline.h"
#include "model/finding.h"

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// What a report says, free of its format. HTML, Markdown, PDF and the terminal all render it. Every
// string is plain text from anywhere, which the renderer makes inert.
namespace clgauge::doc {

/// What a document is made for, which decides how much goes into it.
enum class Medium {
    Screen,         ///< Everything, with the least needed folded away.
    Paper,          ///< Nothing folded.
    Forum,          ///< Short enough for a post, and without charts.
    Terminal,       ///< Narrow, without tips or folds, and read from its end.
    VerboseTerminal ///< Also logs, details and explanations.
};

constexpr bool isTerminal(Medium medium) {
    return medium == Medium::Terminal || medium == Medium::VerboseTerminal;
}

enum class Tone { Plain, Strong, Faint, Good, Warning, Bad, Code };

struct Span {
    std::string text; ///< May break lines.
    Tone tone = Tone::Plain;
    std::optional<std::size_t> colour; ///< For colourOf(): of a dot before it, or on a terminal its own.
    std::string link;                  ///< A section's id.
    std::string tip;
};

/// Spans are parted by spaces, and empty ones are passed over.
using Text = std::vector<Span>;

struct Bar {
    double share = 0;
    std::size_t colour = 0;
};

struct Cell {
    Text text;
    std::string tip;
    std::optional<Bar> bar;
};

/// The first cell names the row. Alone, it heads the rows that follow.
using Row = std::vector<Cell>;

struct Table {
    enum class Kind {
        Facts,  ///< Small print: a name and its value, or a few of them.
        Figures ///< Columns of equal width, to be compared.
    };

    Kind kind = Kind::Facts;
    std::string title;
    Row head; ///< May be empty.
    std::vector<Row> rows;
    std::vector<std::size_t> flushRight; ///< The columns of numbers, which a terminal lines up.
};

/// Short tables, which stand side by side where there is room.
struct Tables {
    std::vector<Table> tables;
};

/// A conclusion or a finding.
struct Card {
    Severity severity = Severity::Note;
    Text byline;
    std::string answer;
    std::string remark;
    std::vector<std::string> evidence;
    std::string evidenceTitle = "Evidence";
    bool evidenceOpen = false;
    std::string log;
    std::optional<Chart> chart; ///< What shows the answer, for a format with pictures.
};

struct Cards {
    /// How many stand side by side where there is room: one or two.
    enum class Layout { Stacked, Paired };

    std::vector<Card> cards;
    Layout layout = Layout::Stacked;
};

/// A sentence that must not be missed, on the colour of its tone.
struct Banner {
    Tone tone = Tone::Plain;
    std::string heading;
    std::string text;
    std::string command; ///< What to run about it.
    std::vector<std::string> evidence;
};

/// A device's large figures, side by side.
struct Tiles {
    std::vector<Tile> tiles;
    std::size_t colour = 0;
};

struct Paragraph {
    Text text;
};

struct List {
    std::vector<Text> items;
    bool bulleted = true; ///< If not, a terminal hangs each item from its first span.
};

/// A command or a log.
struct Code {
    std::string text;
};

struct Charts {
    std::vector<Chart> charts;
};

/// Points into its run.
struct TimelineFigure {
    Timeline timeline;
    std::string title;
    std::size_t colour = 0;
};

using Block =
    std::variant<Paragraph, List, Code, Table, Tables, Cards, Charts, TimelineFigure, Banner, Tiles>;

struct Section {
    Text title;
    std::string id;      ///< For links; may be empty.
    bool folded = false; ///< Shown on request.
    std::vector<Block> blocks;
    std::vector<Section> sections; ///< They follow the blocks.

    bool empty() const { return blocks.empty() && sections.empty(); }

    /// For Span::link: the id if one of the sections has it, and otherwise nothing.
    std::string linkTo(const std::string& target) const;

    /// These pass over what is empty.
    void add(Section section);
    void addBlock(Block block);

    /// A table that is too wide for a page becomes several, each with the first column.
    void addTable(Table table);

    void addText(std::string text, Tone tone = Tone::Plain);
};

struct Document {
    std::string title;
    std::string subject; ///< For a browser's tab and a page's foot: the name, or else the devices.
    std::string byline;
    Section body; ///< Has no title. Its blocks introduce the report.
};

/// Empty if the block is.
Section sectionWith(Block block, Text title = {}, std::string id = {});
List listOf(const std::vector<std::string>& items);
Text words(std::string text, Tone tone = Tone::Plain);
Cell plainCell(std::string text, Tone tone = Tone::Plain);
/// A cell for each span.
Row cellsOf(const Text& spans);
Row headOf(std::initializer_list<const char*> titles);

Tone toneOf(Severity severity);
Tone toneOf(Judgement judgement);

/// A row for each tile, for a format without pictures.
Table tableOf(const Tiles& tiles);

/// Without tones.
std::string plainText(const Text& text);

/// A post gets only the start and the end of a long log.
std::string logFor(const std::string& log, Medium medium);

/// Adds a row to a table of facts, unless the value is empty.
void addFact(Table& table, std::string name, std::string value, Tone tone = Tone::Plain);

/// Moves the charts that have something to draw to the end of `charts`.
void addDrawable(std::vector<Chart>& charts, std::vector<Chart> more);

} // namespace clgauge::doc
