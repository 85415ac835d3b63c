#include "gui/compare/partner_dialog.h"

#include "gui/style/layouts.h"
#include "gui/style/plain_text.h"
#include "gui/widgets/form_fields.h"
#include "text/figures.h"
#include "text/lists.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace clgauge::gui {
namespace {

/// Of devices that the run has too, what matters is whether their driver has changed.
QString devicesBeside(const RunRecord& run, const RunRecord& partner) {
    const std::vector<DeviceLabel>& devices = partner.summary.devices;
    std::vector<std::string> otherDrivers;
    for (const DeviceLabel& device : devices) {
        const DeviceLabel* own =
            firstWhere(run.summary.devices, [&](const DeviceLabel& other) { return other.id == device.id; });
        if (own == nullptr || partner.source == RunRecord::Source::Reference)
            return toQt(devices.size() > 2 ? formatCount(devices.size(), "device")
                                           : formatList(mapped(devices, &DeviceLabel::name)));
        if (own->driverVersion != device.driverVersion)
            addOnce(otherDrivers, device.driverVersion);
    }
    return otherDrivers.empty() ? "The same, and the same driver"
                                : toQt("The same, with driver " + formatList(otherDrivers));
}

} // namespace

PartnerDialog::PartnerDialog(const RunRecord& run, const std::vector<RunRecord>& records, QWidget* parent)
    : QDialog(parent), list_(new QTreeWidget), accept_(acceptButton(this, "Compare")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Compare with");
    list_->setAccessibleName("Runs to compare with");
    list_->setHeaderLabels({"Run", "When", "Device"});
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setAllColumnsShowFocus(true);
    list_->setColumnWidth(0, 190);
    list_->setColumnWidth(1, 220);
    for (const RunRecord* partner : partnersOf(run, records))
        offer({partner->title(), joinFilled({partner->when(), partner->condition()}, ", "),
               devicesBeside(run, *partner)},
              run, *partner);
    if (run.summary.devices.size() > 1)
        offer({"Its own devices", run.when(), "Each against the first"}, run, run);

    QLineEdit* words = searchOf("Search runs");
    words->setPlaceholderText("Search names, notes, dates, devices and drivers");
    setLayout(columnOf(
        {paragraph(QString("Compare %1 (%2) with:").arg(run.title().left(60), run.when()), TextRole::Strong),
         words,
         {cardOf(columnOf({list_}, 0, {5, 5, 5, 5})), 1},
         rowOf({{}, cancelButton(this), accept_})},
        gutter, {16, 16, 16, 16}));
    connect(words, &QLineEdit::textChanged, this, &PartnerDialog::search);
    connect(list_, &QTreeWidget::itemDoubleClicked, this, &QDialog::accept);
    connect(list_, &QTreeWidget::itemSelectionChanged, this,
            [this] { accept_->setEnabled(!list_->selectedItems().isEmpty()); });
    search({});
    words->setFocus();
    resize(QSize(760, 440).boundedTo(parent->window()->size()));
}

const ChosenDevices& PartnerDialog::chosen() const {
    return choices_.at(static_cast<std::size_t>(list_->currentIndex().row()));
}

// The arrows move through the list while the search keeps the focus.
void PartnerDialog::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) {
        QDialog::keyPressEvent(event);
        return;
    }
    QTreeWidgetItem* current = list_->currentItem();
    if (current == nullptr)
        return;
    if (QTreeWidgetItem* next =
            event->key() == Qt::Key_Up ? list_->itemAbove(current) : list_->itemBelow(current))
        list_->setCurrentItem(next);
}

void PartnerDialog::offer(const QStringList& cells, const RunRecord& run, const RunRecord& partner) {
    auto* item = new QTreeWidgetItem(list_);
    QString searched = cells.join(' ') + ' ' + toQt(partner.summary.note + ' ' + partner.summary.subject);
    for (const DeviceLabel& device : partner.summary.devices)
        searched +=
            ' ' + toQt(device.name + ' ' + device.host + ' ' + device.platform + ' ' + device.driverVersion);
    item->setData(0, Qt::UserRole, searched);
    for (int column = 0; column < cells.size(); ++column) {
        item->setText(column, cells[column].simplified());
        item->setToolTip(column, plainTip(cells[column]));
    }
    choices_.push_back(comparisonOf(run, partner));
}

void PartnerDialog::search(const QString& text) {
    QTreeWidgetItem* best = nullptr;
    for (int row = list_->topLevelItemCount() - 1; row >= 0; --row) {
        QTreeWidgetItem* item = list_->topLevelItem(row);
        item->setHidden(!matchesSearch(item->data(0, Qt::UserRole).toString(), text));
        best = item->isHidden() ? best : item;
    }
    list_->setCurrentItem(best);
    accept_->setEnabled(best != nullptr);
}

} // namespace clgauge::gui
