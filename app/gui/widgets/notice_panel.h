#pragma once

#include "gui/widgets/notices.h"

#include <QFrame>

namespace clgauge::gui {

/// Each notice with its advice and its details.
QLayout* noticesInFull(const Notices& notices);

/// Opens them in a dialog, and returns at once.
void showNotices(QWidget* parent, const QString& title, const Notices& notices);

/// The first few notices, a sentence each, with the rest one click away. Hidden while it has none to show.
class NoticePanel final : public QFrame {
    Q_OBJECT
public:
    explicit NoticePanel(QWidget* parent = nullptr);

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
