#include "gui/help/shortcuts_dialog.h"

#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"

#include <QDialog>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>

#include <algorithm>
#include <array>
#include <vector>

namespace clgauge::gui {
namespace {

struct KeyUse {
    QString does;
    QKeySequence keys;
};

struct KeyGroup {
    QString title;
    std::vector<KeyUse> uses;
};

void addKeysOf(const QMenu& menu, const QString& prefix, std::vector<KeyUse>& uses) {
    for (const QAction* action : menu.actions()) {
        const QString text = action->text().remove('&').remove("…");
        if (const QMenu* inner = action->menu())
            addKeysOf(*inner, text + ": ", uses);
        else if (!action->shortcut().isEmpty())
            uses.push_back({prefix + text, action->shortcut()});
    }
}

std::vector<KeyGroup> keyGroupsOf(const QMainWindow& window) {
    std::vector<KeyGroup> groups;
    for (const QAction* title : window.menuBar()->actions()) {
        groups.push_back({title->text().remove('&')});
        addKeysOf(*title->menu(), {}, groups.back().uses);
    }
    groups.push_back({"In a plot",
                      {{"Zoom in, out, to fit", QKeySequence(Qt::Key_Plus, Qt::Key_Minus, Qt::Key_0)},
                       {"Pan", QKeySequence(Qt::Key_Left, Qt::Key_Right)},
                       {"The next value", Qt::CTRL | Qt::Key_Right},
                       {"Copy the picture", QKeySequence::Copy},
                       {"Copy the data", Qt::CTRL | Qt::SHIFT | Qt::Key_C}}});
    groups.push_back({"In a timeline",
                      {{"Select a command", QKeySequence(Qt::Key_Left, Qt::Key_Right)},
                       {"Pan", Qt::SHIFT | Qt::Key_Right},
                       {"The ruler's ends", QKeySequence(Qt::Key_BracketLeft, Qt::Key_BracketRight)},
                       {"Zoom to the ruler", Qt::Key_Z},
                       {"Clear the ruler", Qt::Key_Backspace}}});
    groups.push_back({"On the Kernel page",
                      {{"Build", Qt::CTRL | Qt::Key_B},
                       {"Measure", Qt::CTRL | Qt::Key_Return},
                       {"Find the next", QKeySequence::FindNext},
                       {"Leave the editor", Qt::Key_Escape}}});
    return groups;
}

QWidget* keyCardOf(const KeyGroup& group) {
    QBoxLayout* lines = columnOf({plainLabel(group.title, TextRole::Section)}, 5, {14, 12, 14, 12});
    for (const KeyUse& use : group.uses)
        lines->addLayout(rowOf({plainLabel(use.does),
                                {},
                                plainLabel(use.keys.toString(QKeySequence::NativeText), TextRole::Strong)},
                               16));
    return cardOf(lines);
}

} // namespace

void showShortcuts(QMainWindow* window) {
    struct Pile {
        QBoxLayout* cards = columnOf({}, gutter);
        std::size_t lines = 0;
    };
    std::array<Pile, 3> piles;
    for (const KeyGroup& group : keyGroupsOf(*window)) {
        Pile& shortest = *std::ranges::min_element(piles, {}, &Pile::lines);
        shortest.cards->addWidget(keyCardOf(group));
        shortest.lines += group.uses.size() + 2;
    }
    QBoxLayout* all = rowOf({}, gutter);
    for (const Pile& pile : piles) {
        pile.cards->addStretch();
        all->addLayout(pile.cards, 1);
    }

    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Keyboard shortcuts");
    QScrollArea* list = scrolling();
    setScrolled(list, all);
    dialog->setLayout(
        columnOf({{list, 1}, rowOf({{}, acceptButton(dialog, "Close")})}, gutter, {16, 16, 16, 16}));
    dialog->ensurePolished();
    dialog->resize(
        (list->widget()->sizeHint() + QSize(60, 90)).boundedTo(window->screen()->availableSize() * 0.92));
    dialog->findChild<QPushButton*>()->setFocus();
    dialog->open();
}

} // namespace clgauge::gui
