#pragma once

#include <QWidget>

#include <functional>

class QLabel;
class QPushButton;

namespace clgauge::gui {

/// Stands in for a view that has nothing to show: says why, and offers the next step.
class Placeholder final : public QWidget {
public:
    Placeholder();

    /// The title may be empty. This also takes the offer away.
    void say(const QString& title, const QString& text);
    void offer(const QString& button, std::function<void()> act);
    /// A second, plainer button.
    void offerInstead(const QString& button, std::function<void()> act);

private:
    QWidget* glyph_;
    QLabel* title_;
    QLabel* text_;
    QPushButton* button_;
    QPushButton* otherButton_;
};

} // namespace clgauge::gui
