#include "gui/pdf/typesetter.h"

#include "analysis/timeline/timeline_layout.h"
#include "gui/figures/tile_painting.h"
#include "gui/pdf/wrapped_text.h"
#include "gui/plots/drawing_painter.h"
#include "gui/style/theme.h"
#include "text/lists.h"

#include <QPainter>

#include <algorithm>
#include <memory>
#include <utility>

namespace clgauge::gui {
namespace {

constexpr TextStyle printedBody{13};
constexpr TextStyle printedFact{12};
constexpr TextStyle printedCaption{.size = 11, .muted = true};
constexpr TextStyle printedLabel{12, QFont::DemiBold};
constexpr TextStyle printedCode{.size = 11, .monospace = true};
constexpr double pageGutter = 14;

struct PlacedText {
    WrappedText text;
    double left = 0;
};

/// Texts side by side, of one line height.
struct TextBand {
    std::vector<PlacedText> texts;
    double above = 0;
    double below = 0;
    bool keepWithNext = false;
    std::function<void(QPainter&, double height)> backdrop; ///< Behind each of its strips.
    std::function<void(QPainter&)> foot;                    ///< In the room below.
};

class Typesetter {
public:
    explicit Typesetter(QSizeF page) : page_(page) {}

    std::vector<Strip> set(const doc::Document& document) && {
        addText(doc::words(document.byline), printedCaption, 2);
        addText(doc::words(document.title), {26, QFont::DemiBold}, 6);
        addContents(document.body, 0);
        return std::move(strips_);
    }

private:
    void addGap(double height) {
        strips_.push_back({height, {}, !strips_.empty() && strips_.back().keepWithNext});
    }

    void addBand(const TextBand& band) {
        const auto shared = std::make_shared<const TextBand>(band);
        const auto addStrip = [&](double height, bool keep, std::function<void(QPainter&)> paint) {
            strips_.push_back({height,
                               [shared, height, paint = std::move(paint)](QPainter& painter) {
                                   if (shared->backdrop)
                                       shared->backdrop(painter, height);
                                   if (paint)
                                       paint(painter);
                               },
                               keep, headFrom_, headTo_});
        };
        int lines = 0;
        for (const PlacedText& placed : band.texts)
            lines = std::max(lines, placed.text.lineCount());
        // A long log may break anywhere but next to its ends.
        constexpr int longestUnbroken = 14;
        addStrip(band.above, true, {});
        for (int line = 0; line < lines; ++line)
            addStrip(band.texts.front().text.lineHeight(),
                     lines <= longestUnbroken || line < 2 || line + 3 > lines,
                     [shared, line](QPainter& painter) {
                         for (const PlacedText& placed : shared->texts)
                             placed.text.paintLine(painter, line, {placed.left, 0});
                     });
        addStrip(band.below, band.keepWithNext, band.foot);
    }

    void addText(const doc::Text& text, TextStyle style, double below, bool keepWithNext = false) {
        addBand({{{WrappedText(text, style, page_.width())}}, 0, below, keepWithNext});
    }

    void addContents(const doc::Section& parent, std::size_t depth) {
        const std::size_t start = strips_.size();
        for (const doc::Block& block : parent.blocks) {
            // A few lines stay with the charts that they introduce.
            constexpr std::size_t shortIntroduction = 30;
            if (std::holds_alternative<doc::Charts>(block) && strips_.size() - start < shortIntroduction) {
                for (std::size_t index = start; index < strips_.size(); ++index)
                    strips_[index].keepWithNext = true;
            }
            // An explanation stays with what it explains.
            introduces_ = &block == parent.blocks.data() && parent.blocks.size() > 1;
            std::visit([this](const auto& held) { add(held); }, block);
        }
        for (const doc::Section& section : parent.sections) {
            addGap(depth == 0 ? 22 : 12);
            addText(section.title, {depth == 0 ? 19 : 15, QFont::DemiBold}, 4, true);
            addContents(section, depth + 1);
        }
    }

    void add(const doc::Paragraph& paragraph) { addText(paragraph.text, printedBody, 6, introduces_); }

    void add(const doc::List& list) {
        const double indent = list.bulleted ? pageGutter : 0;
        for (const doc::Text& item : list.items)
            addBand({{{WrappedText(doc::words(list.bulleted ? "•" : ""), printedBody, pageGutter)},
                      {WrappedText(item, printedBody, page_.width() - indent), indent}},
                     0,
                     2});
    }

    void add(const doc::Code& code) {
        addBand({.texts = {{WrappedText(doc::words(code.text), printedCode, page_.width() - 16), 8}},
                 .above = 6,
                 .below = 6,
                 .backdrop = filling(page_.width(), colours().window)});
        addGap(6);
    }

    /// Reaches a little into the strip before, or a viewer would show seams.
    static std::function<void(QPainter&, double)> filling(double width, const QColor& colour) {
        return [=](QPainter& painter, double height) {
            painter.fillRect(QRectF(0, -0.5, width, height + 0.5), colour);
        };
    }

    void addRow(const doc::Row& row, const doc::Table& table, bool head) {
        const bool figures = table.kind == doc::Table::Kind::Figures;
        const double first = page_.width() * (table.head.size() > 4 ? 0.22 : 0.3);
        const double other =
            (page_.width() - first) / static_cast<double>(std::max<std::size_t>(table.head.size(), 2) - 1);
        const bool heads = head || row.size() == 1;
        TextBand band{.above = row.size() == 1 ? 8.0 : 2.0,
                      .below = 3,
                      .keepWithNext = heads && &row != &table.rows.back()};
        std::vector<std::pair<QRectF, QColor>> bars; // Each after its track.
        for (std::size_t column = 0; column < row.size(); ++column) {
            TextStyle style = figures ? printedBody : printedFact;
            style.weight = heads ? QFont::DemiBold : QFont::Normal;
            style.muted = !heads && !figures && column == 0;
            const double left = column == 0 ? 0 : first + other * static_cast<double>(column - 1);
            const double width = (row.size() == 1 ? page_.width() : column == 0 ? first : other) - pageGutter;
            band.texts.push_back({WrappedText(row[column].text, style, width), left});
            if (const auto& bar = row[column].bar) {
                const double track = std::min(width, 360.0);
                bars.emplace_back(QRectF(left, 0, track, 3.5), colours().track);
                bars.emplace_back(QRectF(left, 0, std::max(bar->share * track, 1.5), 3.5),
                                  seriesColour(bar->colour));
                band.below = 9;
            }
        }
        band.foot = [bars, rule = QRectF(0, band.below - 0.6, head || !figures ? page_.width() : 0, 0.6)](
                        QPainter& painter) {
            for (const auto& [box, colour] : bars)
                painter.fillRect(box, colour);
            painter.fillRect(rule, colours().line);
        };
        addBand(band);
    }

    void add(const doc::Table& table) {
        if (table.rows.empty())
            return;
        if (!table.title.empty())
            addText(doc::words(table.title), printedLabel, 1, true);
        if (!table.head.empty()) {
            const std::size_t from = strips_.size();
            addRow(table.head, table, true);
            headFrom_ = from;
            headTo_ = strips_.size();
        }
        for (const doc::Row& row : table.rows)
            addRow(row, table, false);
        headFrom_ = headTo_ = 0;
        addGap(10);
    }

    void add(const doc::Tables& tables) {
        for (const doc::Table& table : tables.tables)
            add(table);
    }

    void add(const doc::Cards& cards) {
        const auto charted =
            allWhere(cards.cards, [](const doc::Card& card) { return card.chart.has_value(); });
        for (std::size_t index = 0; index < charted.size(); index += 2) {
            std::vector<Figure> pair;
            for (std::size_t side = index; side < std::min(index + 2, charted.size()); ++side) {
                Figure& figure = pair.emplace_back(figureOf(*charted[side]->chart));
                figure.title = doc::plainText(charted[side]->byline);
                figure.caption = charted[side]->answer;
            }
            addFigures(pair, page_.width() / 2 - pageGutter, printedFact);
        }
        for (const doc::Card& card : cards.cards) {
            if (card.chart)
                continue;
            const auto rule =
                filling(3, card.severity == Severity::Note ? colours().line : severityColour(card.severity));
            const auto addPart = [&](const doc::Text& text, TextStyle style, const char* bullet = "") {
                const double left = *bullet != '\0' ? 2 * pageGutter : pageGutter;
                if (!doc::plainText(text).empty())
                    addBand({{{WrappedText(doc::words(bullet), style, pageGutter), pageGutter},
                              {WrappedText(text, style, page_.width() - left), left}},
                             0,
                             1,
                             true,
                             rule});
            };
            addPart(card.byline, printedCaption);
            addPart(doc::words(card.answer), {13, QFont::Medium});
            addPart(doc::words(card.remark), printedFact);
            for (const std::string& line : card.evidence) {
                addPart(doc::words(line), printedCaption, "•");
                strips_.back().keepWithNext = card.evidence.size() < 10;
            }
            addPart(doc::words(card.log), printedCode);
            strips_.back().keepWithNext = false;
            addGap(10);
        }
    }

    void add(const doc::Banner& banner) {
        const QColor tint = banner.tone == doc::Tone::Good      ? colours().good
                            : banner.tone == doc::Tone::Warning ? colours().warning
                            : banner.tone == doc::Tone::Bad     ? colours().error
                                                                : colours().muted;
        // Opaque, since strips overlap.
        const auto pale = [](int channel) { return 255 - (255 - channel) / 8; };
        const auto ground =
            [whole = filling(page_.width(), {pale(tint.red()), pale(tint.green()), pale(tint.blue())}),
             edge = filling(4, tint)](QPainter& painter, double height) {
                whole(painter, height);
                edge(painter, height);
            };
        const auto addPart = [&](const std::string& text, TextStyle style, double above, double below) {
            addBand({{{WrappedText(doc::words(text), style, page_.width() - 2 * pageGutter), pageGutter}},
                     above,
                     below,
                     true,
                     ground});
        };
        addPart(banner.heading, {15, QFont::DemiBold}, 7, 1);
        if (!banner.text.empty())
            addPart(banner.text, printedBody, 0, 1);
        if (!banner.command.empty())
            addPart("Run again: " + banner.command, printedCode, 0, 1);
        for (const std::string& line : banner.evidence)
            addPart(line, printedCaption, 0, 0);
        strips_.push_back({6, [ground](QPainter& painter) { ground(painter, 6); }});
        addGap(10);
    }

    void add(const doc::Tiles& tiles) {
        constexpr int across = 4;
        constexpr int gap = 12;
        const TileRoom room(tiles.tiles);
        const QRect box(0, 0, narrowestTile() + 2 * gap, room.height());
        const double scale = page_.width() / (across * (box.width() + gap) - gap);
        strips_.push_back({box.height() * scale, [&tiles, room, box, scale](QPainter& painter) {
                               painter.scale(scale, scale);
                               for (const Tile& tile : tiles.tiles) {
                                   painter.setPen(colours().line);
                                   painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 8, 8);
                                   paintTile(painter, box, tile, room, seriesColour(tiles.colour));
                                   painter.translate(box.width() + gap, 0);
                               }
                           }});
        addGap(10);
    }

    /// A picture that is drawn at `size` and shrunk into `width`, between its title and its caption.
    struct Figure {
        std::string title;
        std::string caption;
        QSize size;
        std::function<void(QPainter&)> paint;
    };

    void addFigures(const std::vector<Figure>& figures, double width, TextStyle caption = printedCaption) {
        TextBand titles{.keepWithNext = true};
        TextBand captions;
        double scale = 1;
        double height = 0;
        for (const Figure& figure : figures) {
            const double left = static_cast<double>(titles.texts.size()) * (width + 2 * pageGutter);
            titles.texts.push_back({WrappedText(doc::words(figure.title), printedLabel, width), left});
            captions.texts.push_back({WrappedText(doc::words(figure.caption), caption, width), left});
            scale =
                std::min({scale, width / figure.size.width(), 0.8 * page_.height() / figure.size.height()});
            height = std::max<double>(height, figure.size.height());
        }
        addBand(titles);
        strips_.push_back({height * scale,
                           [figures, width, scale](QPainter& painter) {
                               for (const Figure& figure : figures) {
                                   painter.save();
                                   painter.scale(scale, scale);
                                   figure.paint(painter);
                                   painter.restore();
                                   painter.translate(width + 2 * pageGutter, 0);
                               }
                           },
                           true});
        addBand(captions);
        addGap(12);
    }

    static Figure figureOf(const Chart& chart) {
        constexpr int width = 500;
        const int plot = std::clamp(50 + 18 * static_cast<int>(chart.y.categories.size()), 220, 420);
        const QRect whole(0, 6, width, legendHeight(chart, width) + plot);
        return {chart.title, chart.caption, QSize(width, whole.bottom() + 3),
                [&chart, whole](QPainter& painter) { paintChart(painter, chart, whole); }};
    }

    void add(const doc::Charts& charts) {
        for (std::size_t index = 0; index < charts.charts.size(); index += 2) {
            std::vector<Figure> pair{figureOf(charts.charts[index])};
            if (index + 1 < charts.charts.size())
                pair.push_back(figureOf(charts.charts[index + 1]));
            addFigures(pair, page_.width() / 2 - pageGutter);
        }
    }

    void add(const doc::TimelineFigure& figure) {
        constexpr int width = 1030;
        const auto layout = TimelineLayout::whole(figure.timeline, width, paintedTextMeasure());
        addFigures(
            {{figure.title, figure.timeline.caption, QSize(width, qRound(layout.wholeHeight())),
              [layout, &figure](QPainter& painter) { paintDrawing(painter, layout.draw(figure.colour)); }}},
            page_.width());
    }

    QSizeF page_;
    std::vector<Strip> strips_;
    std::size_t headFrom_ = 0;
    std::size_t headTo_ = 0;
    bool introduces_ = false;
};

} // namespace

std::vector<Strip> typeset(const doc::Document& document, QSizeF page) {
    return Typesetter(page).set(document);
}

} // namespace clgauge::gui
