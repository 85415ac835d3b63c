#include "gui/inspect/property_tree.h"

#include "gui/style/layouts.h"
#include "gui/style/theme.h"

#include <QAction>
#include <QLabel>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace clgauge::gui {
namespace {

QString valueOf(const SheetRow& row) {
    QStringList members;
    for (const SheetRow& child : row.children)
        members << toQt(child.title + ' ' + child.value).trimmed();
    return members.isEmpty() ? toQt(row.value) : members.join('\n');
}

/// OpenCL's names begin alike and differ at their ends.
class NameDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = Qt::ElideLeft;
    }
};

} // namespace

PropertyTree::PropertyTree() : tree_(new QTreeView), description_(paragraph({}, TextRole::Muted)) {
    setProperty("look", "card");
    tree_->setAccessibleName("Properties");
    tree_->setModel(&model_);
    tree_->setItemDelegateForColumn(SheetModel::Name, new NameDelegate(this));
    tree_->setUniformRowHeights(true);
    tree_->setAllColumnsShowFocus(true);
    tree_->setIndentation(16);
    tree_->setVerticalScrollMode(QTreeView::ScrollPerPixel);
    description_->setContentsMargins(10, 8, 10, 4);
    description_->setAlignment(Qt::AlignTop);
    description_->setFixedHeight(3 * description_->fontMetrics().lineSpacing() + 14);
    setLayout(columnOf({{tree_, 1}, rule(), description_}, 0, {5, 1, 5, 3}));
    addCopyActions();
    connect(tree_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &PropertyTree::describeCurrent);
}

void PropertyTree::addCopyActions() {
    using Text = std::function<QString(const QModelIndex&, const SheetRow*)>;
    const auto add = [this](const QString& title, const QKeySequence& keys, Text textOf) {
        QAction* action = tree_->addAction(title, keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        const auto text = [this, textOf = std::move(textOf)] {
            const QModelIndex current = tree_->currentIndex();
            return current.isValid() ? textOf(current, model_.row(current)) : QString();
        };
        connect(action, &QAction::triggered, this, [text] { copyText(text()); });
        const auto enable = [action, text] { action->setEnabled(!text().isEmpty()); };
        connect(tree_->selectionModel(), &QItemSelectionModel::currentChanged, this, enable);
        connect(&model_, &SheetModel::modelReset, this, enable);
    };
    const auto group = [this](std::string (*asText)(const Sheet&)) {
        return [this, asText](const QModelIndex& index, const SheetRow*) {
            Sheet copied = search_.isEmpty() ? shareable_ : filtered(shareable_, search_.toStdString());
            std::erase_if(copied,
                          [&](const SheetGroup& one) { return one.title != model_.group(index).title; });
            return toQt(asText(copied));
        };
    };
    add("Copy value", QKeySequence::Copy,
        [](const QModelIndex&, const SheetRow* row) { return row ? valueOf(*row) : ""; });
    add("Copy exact value", {},
        [](const QModelIndex&, const SheetRow* row) { return toQt(row ? row->exact : ""); });
    add("Copy name", {}, [](const QModelIndex&, const SheetRow* row) { return toQt(row ? row->key : ""); });
    add("Copy group as text", {}, group(toPlainText));
    add("Copy group as Markdown", {}, group(toMarkdown));
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
}

void PropertyTree::setSheet(Sheet sheet, Sheet shareable) {
    shareable_ = std::move(shareable);
    if (!whole_.empty() && toPlainText(sheet) == toPlainText(whole_))
        return;
    whole_ = std::move(sheet);
    refill();
}

void PropertyTree::setSearch(const QString& words) {
    search_ = words.trimmed();
    refill();
}

void PropertyTree::resizeEvent(QResizeEvent* /*event*/) {
    // Without room for it, the meaning is only in the lines below the tree.
    const bool narrow = width() < 900;
    tree_->setColumnHidden(SheetModel::Explanation, narrow);
    tree_->setColumnWidth(SheetModel::Title, std::min(width() * (narrow ? 32 : 24) / 100, 320));
    tree_->setColumnWidth(SheetModel::Value, width() * (narrow ? 26 : 21) / 100);
    tree_->setColumnWidth(SheetModel::Name, std::min(width() * 31 / 100, 400));
}

void PropertyTree::refill() {
    model_.setSheet(search_.isEmpty() ? whole_ : filtered(whole_, search_.toStdString()));
    if (search_.isEmpty())
        tree_->expandToDepth(0);
    else
        tree_->expandAll();
    describeCurrent();
}

void PropertyTree::describeCurrent() {
    const SheetRow* row = model_.row(tree_->currentIndex());
    if (row == nullptr) {
        description_->setText(model_.rowCount() == 0
                                  ? QString("No name, value or explanation holds \"%1\".").arg(search_)
                                  : "Select a property for its exact value and meaning. "
                                    "Right-click to copy it or its group.");
        return;
    }
    const QString name = toQt(row->key.empty() ? row->title : row->key);
    const QString value = toQt(row->value + (row->exact.empty() ? "" : " (" + row->exact + ')')).simplified();
    description_->setText((value.isEmpty() ? name : name + ": " + value) + '\n' +
                          toQt(row->warning + ' ' + row->explanation).trimmed());
}

} // namespace clgauge::gui
