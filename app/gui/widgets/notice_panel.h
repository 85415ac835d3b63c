#pragma once

#include "gui/widgets/notices.h"

#include <QFrame>

namespace clgauge::gui {

/// A page that says what is wrong: each notice with its advice and its details, above any buttons.
QLayout* problemPage(const QString& title, const Notices& notices, QLayout* buttons = nullptr);

/// Opens them in a dialog, and returns at once.
void showNotices(QWidget* parent, const QString& title, const Notices& notices);

/// The first few notices, a sentence each, with the rest one click away. Hidden while it has none to show.
class NoticePanel final : public QFrame {
public:
    enum class Look { Card, Bare };

    explicit NoticePanel(Look look = Look::Card);

    void setNotices(const Notices& notices);
    /// How many get a line of their own.
    void setRoom(std::size_t lines);

private:
    void rebuild();

    Notices notices_;
    std::size_t room_ = 3;
    QWidget* content_ = nullptr;
};

} // namespace clgauge::gui
