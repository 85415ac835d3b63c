#include "gui/help/manual_window.h"

#include "gui/help/manual_view.h"
#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/form_fields.h"

#include <QDesktopServices>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>

#include <algorithm>

namespace clgauge::gui {
namespace {

constexpr const char* manualObjectName = "manual";

class ManualWindow final : public QDialog {
public:
    explicit ManualWindow(QWidget* parent) : QDialog(parent, Qt::Window) {
        setObjectName(manualObjectName);
        setWindowTitle("The manual of clgauge");
        setAttribute(Qt::WA_DeleteOnClose);
        contents_->setAccessibleName("Pages of the manual");
        contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        for (const ManualPage& page : pages_)
            contents_->addItem(page.title);
        note_->hide();
        back_->setShortcut(QKeySequence::Back);
        back_->setEnabled(false);
        QWidget* left =
            widgetOf(columnOf({search_, {cardOf(columnOf({contents_}, 0, {5, 5, 5, 5})), 1}, note_, back_}));
        left->setFixedWidth(fontMetrics().horizontalAdvance('0') * 28);
        setLayout(rowOf({left, {cardOf(columnOf({view_}, 0, {4, 4, 4, 4})), 1}}, gutter,
                        {gutter, gutter, gutter, gutter}));
        resize(QSize(1100, 800).boundedTo(screen()->availableSize() * 0.9));

        connect(contents_, &QListWidget::currentRowChanged, this, [this](int row) { turnTo(row); });
        connect(search_, &QLineEdit::textChanged, this, [this] { narrow(); });
        connect(view_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { follow(link); });
        connect(back_, &QPushButton::clicked, this, [this] { goBack(); });
        connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, search_,
                [this] { search_->setFocus(); });
    }

    bool goTo(const QUrl& address) {
        const auto page =
            std::ranges::find(pages_, address.adjusted(QUrl::RemoveFragment), &ManualPage::address);
        if (page == pages_.end())
            return false;
        search_->clear();
        contents_->setCurrentRow(static_cast<int>(page - pages_.begin()));
        view_->goToHeading(address.fragment());
        return true;
    }

private:
    void turnTo(int row) {
        if (row < 0)
            return;
        view_->display(pages_.at(static_cast<std::size_t>(row)));
        view_->markWords(search_->text());
    }

    void narrow() {
        int first = -1;
        for (int row = contents_->count() - 1; row >= 0; --row) {
            const bool matches =
                matchesSearch(pages_.at(static_cast<std::size_t>(row)).markdown, search_->text());
            contents_->setRowHidden(row, !matches);
            first = matches ? row : first;
        }
        showText(note_, first < 0 ? "No page has those words." : "");
        if (first >= 0 && contents_->isRowHidden(contents_->currentRow()))
            contents_->setCurrentRow(first);
        view_->markWords(search_->text());
    }

    void follow(const QUrl& link) {
        if (link.scheme() == "https") {
            QDesktopServices::openUrl(link);
            return;
        }
        const Spot from{contents_->currentRow(), view_->verticalScrollBar()->value()};
        if (!goTo(pages_.at(static_cast<std::size_t>(from.page)).address.resolved(link))) {
            showText(note_, link.fileName() + " is no page of the manual. It comes with clgauge's source.");
            return;
        }
        note_->hide();
        trail_.push_back(from);
        back_->setEnabled(true);
    }

    void goBack() {
        const Spot spot = trail_.back();
        trail_.pop_back();
        back_->setEnabled(!trail_.empty());
        goTo(pages_.at(static_cast<std::size_t>(spot.page)).address);
        view_->verticalScrollBar()->setValue(spot.scrolled);
    }

    struct Spot {
        int page = 0;
        int scrolled = 0;
    };

    std::vector<ManualPage> pages_ = manualPages();
    std::vector<Spot> trail_;
    QLineEdit* search_ = searchOf("Search the manual");
    QListWidget* contents_ = new QListWidget;
    QLabel* note_ = paragraph({}, TextRole::Small);
    QPushButton* back_ = styledButton("Back", "");
    ManualView* view_ = new ManualView;
};

} // namespace

void showManual(QWidget* window, const QString& link) {
    auto* manual = dynamic_cast<ManualWindow*>(window->findChild<QDialog*>(manualObjectName));
    if (manual == nullptr)
        manual = new ManualWindow(window);
    manual->show();
    manual->goTo(manualAddress(link));
    manual->raise();
    manual->activateWindow();
}

} // namespace clgauge::gui
