#pragma once

#include "gui/shell/main_window.h"
#include "gui/widgets/file_dialogs.h"
#include "support/sandbox.h"

#include <QAbstractItemView>

#include <functional>
#include <stdexcept>

namespace clgauge::test {

/// Call before making the application: no display is needed, and nobody's settings are touched.
void prepareForWindows();

/// Where a window on this sandbox keeps its runs.
QString historyFolderOf(const Sandbox& sandbox);

/// Works the real window as a user does: by what is written on it, with the pointer and the keys. Whatever it
/// cannot find within a generous time throws.
class WindowDriver {
public:
    /// Opens the window on the sandbox's drivers, with settings and a history that last as long as the
    /// sandbox.
    explicit WindowDriver(const Sandbox& sandbox, SupervisorOptions options = {});

    gui::MainWindow& window() { return *window_; }
    gui::Workspace& workspace() { return window_->workspace(); }

    static void waitUntil(const std::function<bool()>& condition, const QString& what);
    void waitUntilIdle();

    /// The widget that is in view and has this text or accessible name.
    template <class Widget>
    Widget* find(const QString& name = {}) const {
        return static_cast<Widget*>(find(Widget::staticMetaObject, name));
    }
    /// The words of every label and text box in view, in the topmost dialog if there is one.
    QString text() const;
    void waitForText(const QString& words) const;

    /// A button, a check box or a tab.
    void click(const QString& name) const;
    /// One of the menu bar's.
    void openMenu(const QString& title) const;
    /// An entry of the menu that is open.
    static void choose(const QString& entry);
    void clickCell(const QString& view, int row, int column = 0) const;
    /// The box of a row in the sidebar.
    void clickCheckBox(const QString& view, int row) const;
    /// Replaces what the field holds.
    void type(const QString& field, const QString& text) const;
    void press(const QKeySequence& keys) const;
    void answerFileDialog(const QString& path) const;

    /// What each row of a list or table shows in that column.
    QStringList column(const QString& view, int column = 0) const;

private:
    QWidget* topmost() const;
    QWidget* find(const QMetaObject& type, const QString& name) const;

    std::unique_ptr<gui::MainWindow> window_;
};

} // namespace clgauge::test
