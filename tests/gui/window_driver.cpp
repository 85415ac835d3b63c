#include "window_driver.h"

#include "gui/style/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTabBar>
#include <QTest>

namespace clgauge::test {
namespace {

constexpr int patience = 180'000; // ms

bool isNamed(const QWidget& widget, const QString& name) {
    if (name.isEmpty() || widget.accessibleName() == name)
        return true;
    if (const auto* tabs = qobject_cast<const QTabBar*>(&widget)) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (tabs->tabText(tab) == name)
                return true;
        }
    }
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    return button != nullptr && button->text().remove('&') == name;
}

} // namespace

void prepareForWindows() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
#ifdef Q_OS_WIN
    // That platform knows nothing of Windows' fonts.
    qputenv("QT_QPA_FONTDIR", qgetenv("WINDIR") + "\\Fonts");
#endif
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setOrganizationName("clgauge-test");
    QSettings::setDefaultFormat(QSettings::IniFormat);
}

QString historyFolderOf(const Sandbox& sandbox) {
    return sandbox.path("home/.local/share/clgauge/history");
}

WindowDriver::WindowDriver(const Sandbox& sandbox, SupervisorOptions options) {
    // The offscreen platform remarks on every window that it shows, which would bury the warnings that
    // matter.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& message) {
            if (!message.startsWith("This plugin does not support"))
                usual(type, context, message);
        });
    sandbox.enter();
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, sandbox.path("home"));
    gui::applyTheme(gui::rememberedTheme());
    if (options.worker.empty())
        options.worker = gui::toPath(programPath("clgauge-worker"));
    window_ = std::make_unique<gui::MainWindow>(options, historyFolderOf(sandbox));
    window_->resize(1360, 900);
    window_->show();
    waitUntil([this] { return window_->isActiveWindow(); }, "the window");
}

void WindowDriver::waitUntil(const std::function<bool()>& condition, const QString& what) {
    if (!QTest::qWaitFor(condition, patience)) {
        QTest::qFail(qPrintable("Waited in vain for " + what), __FILE__, __LINE__);
        throw std::runtime_error(what.toStdString());
    }
}

void WindowDriver::waitUntilIdle() {
    waitUntil([this] { return !workspace().jobs().listing() && !workspace().jobs().measuring(); },
              "the job's end");
}

QWidget* WindowDriver::topmost() const {
    QWidget* dialog = QApplication::activeModalWidget();
    return dialog != nullptr ? dialog : window_.get();
}

QWidget* WindowDriver::find(const QMetaObject& type, const QString& name) const {
    QWidget* found = nullptr;
    QCoreApplication::processEvents();
    waitUntil(
        [&] {
            for (QWidget* widget : topmost()->findChildren<QWidget*>()) {
                if (found == nullptr && type.cast(widget) != nullptr && widget->isVisible() &&
                    widget->isEnabled() && isNamed(*widget, name))
                    found = widget;
            }
            return found != nullptr;
        },
        QString("%1 \"%2\"").arg(type.className(), name));
    return found;
}

QString WindowDriver::text() const {
    QCoreApplication::processEvents();
    QStringList texts;
    for (const QWidget* widget : topmost()->findChildren<QWidget*>()) {
        if (const auto* label = qobject_cast<const QLabel*>(widget); label != nullptr && label->isVisible())
            texts << label->text();
        if (const auto* box = qobject_cast<const QPlainTextEdit*>(widget); box != nullptr && box->isVisible())
            texts << box->toPlainText();
    }
    return texts.join('\n');
}

void WindowDriver::waitForText(const QString& words) const {
    waitUntil([&] { return text().contains(words); }, "the text \"" + words + '"');
}

void WindowDriver::click(const QString& name) const {
    auto* widget = find<QWidget>(name);
    // Near the left end, where a check box has its box.
    QPoint position(8, widget->height() / 2);
    if (const auto* tabs = qobject_cast<QTabBar*>(widget)) {
        for (int tab = 0; tab < tabs->count(); ++tab)
            position = tabs->tabText(tab) == name ? tabs->tabRect(tab).center() : position;
    }
    QTest::mouseClick(widget, Qt::LeftButton, {}, position);
    QCoreApplication::processEvents();
}

void WindowDriver::openMenu(const QString& title) const {
    QMenuBar* menus = window_->menuBar();
    for (QAction* menu : menus->actions()) {
        if (menu->text().remove('&') == title)
            QTest::mouseClick(menus, Qt::LeftButton, {}, menus->actionGeometry(menu).center());
    }
}

void WindowDriver::choose(const QString& entry) {
    QMenu* menu = nullptr;
    QAction* found = nullptr;
    waitUntil(
        [&] {
            menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            for (QAction* action : menu != nullptr ? menu->actions() : QList<QAction*>())
                found = action->text().remove('&').startsWith(entry) ? action : found;
            return found != nullptr;
        },
        "the menu entry " + entry);
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(found).center());
}

void WindowDriver::clickCell(const QString& view, int row, int column) const {
    auto* items = find<QAbstractItemView>(view);
    const QModelIndex index = items->model()->index(row, column);
    items->scrollTo(index);
    QTest::mouseClick(items->viewport(), Qt::LeftButton, {}, items->visualRect(index).center());
    QCoreApplication::processEvents();
}

void WindowDriver::clickCheckBox(const QString& view, int row) const {
    auto* items = find<QAbstractItemView>(view);
    QTest::mouseClick(items->viewport(), Qt::LeftButton, {},
                      items->visualRect(items->model()->index(row, 0)).topLeft() + QPoint(16, 16));
}

void WindowDriver::type(const QString& field, const QString& text) const {
    auto* edit = find<QLineEdit>(field);
    edit->selectAll();
    QTest::keyClick(edit, Qt::Key_Delete);
    QTest::keyClicks(edit, text);
}

void WindowDriver::press(const QKeySequence& keys) const {
    topmost()->activateWindow();
    waitUntil([this] { return topmost()->isActiveWindow(); }, "the keyboard");
    QTest::keySequence(topmost(), keys);
}

void WindowDriver::answerFileDialog(const QString& path) const {
    waitUntil([this] { return qobject_cast<QFileDialog*>(topmost()) != nullptr; }, "a file dialog");
    auto* name = topmost()->findChild<QLineEdit*>("fileNameEdit");
    // A selected file would win over the name. Typing deselects it, but setText() does not.
    topmost()->findChild<QAbstractItemView*>("listView")->clearSelection();
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Return);
}

QStringList WindowDriver::column(const QString& view, int column) const {
    const QAbstractItemModel* model = find<QAbstractItemView>(view)->model();
    QStringList texts;
    for (int row = 0; row < model->rowCount(); ++row)
        texts << model->index(row, column).data().toString();
    return texts;
}

} // namespace clgauge::test
