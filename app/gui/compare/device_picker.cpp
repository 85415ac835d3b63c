#include "gui/compare/device_picker.h"

#include "gui/style/glyphs.h"
#include "gui/style/layouts.h"
#include "gui/style/theme.h"
#include "gui/widgets/form_fields.h"
#include "text/figures.h"
#include "text/lists.h"

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

#include <algorithm>

namespace clgauge::gui {
namespace {

enum PickerRole { RecordRole = Qt::UserRole, DeviceIdRole, SearchedRole };

QTreeWidgetItem* pickerItem(const QString& title, const QString& subtitle, const QString& searched) {
    auto* item = new QTreeWidgetItem({title.simplified(), subtitle.simplified()});
    item->setForeground(1, colours().muted);
    item->setToolTip(0, plainTip(title));
    item->setToolTip(1, plainTip(subtitle));
    item->setData(0, SearchedRole, title + ' ' + subtitle + ' ' + searched);
    return item;
}

} // namespace

DevicePicker::DevicePicker(const Workspace& workspace, ChosenDevices chosen, QWidget* parent)
    : QDialog(parent), chosen_(std::move(chosen)), tree_(new QTreeWidget),
      count_(plainLabel({}, TextRole::Muted)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Choose devices to compare");
    tree_->setAccessibleName("Runs and devices");
    tree_->setColumnCount(2);
    tree_->setHeaderHidden(true);
    tree_->setUniformRowHeights(true);
    tree_->header()->setSectionResizeMode(QHeaderView::Stretch);

    // What a long history would bury comes before it.
    std::vector<const RunRecord*> records = allWhere(workspace.records(), [](const RunRecord& record) {
        return record.state != RunRecord::State::Damaged && record.state != RunRecord::State::Measuring;
    });
    const auto history = std::stable_partition(records.begin(), records.end(), [](const RunRecord* record) {
        return record->source != RunRecord::Source::History;
    });
    std::reverse(history, records.end());
    addRun(ChosenDevice::thisMachine, "This machine", "Capabilities only", summarise(*workspace.machine()));
    for (const RunRecord* record : records)
        addRun(record->id, record->title(), record->subtitle(), record->summary);
    tree_->expandAll();

    QLineEdit* words = searchOf("Search runs");
    words->setPlaceholderText("Search names, notes, dates, devices and drivers");
    QPushButton* clear = styledButton("Uncheck all", "");
    setLayout(columnOf({words,
                        {cardOf(columnOf({tree_}, 0, {5, 5, 5, 5})), 1},
                        rowOf({clear, count_, {}, cancelButton(this), acceptButton(this, "Compare")})},
                       gutter, {16, 16, 16, 16}));
    connect(words, &QLineEdit::textChanged, this, &DevicePicker::search);
    connect(tree_, &QTreeWidget::itemChanged, this, &DevicePicker::noteCheck);
    connect(clear, &QPushButton::clicked, this, [this] {
        for (int run = 0; run < tree_->topLevelItemCount(); ++run)
            tree_->topLevelItem(run)->setCheckState(0, Qt::Unchecked);
        chosen_.clear();
        showCount();
    });
    showCount();
    resize(QSize(720, 600).boundedTo(parent->window()->size()));
}

void DevicePicker::addRun(int record, const QString& title, const QString& subtitle,
                          const RunSummary& summary) {
    if (summary.devices.empty())
        return;
    const QString searched = toQt(summary.note + ' ' + summary.started);
    QTreeWidgetItem* run = pickerItem(title, subtitle, searched);
    run->setFont(0, fontOf(TextRole::Strong));
    run->setFlags(run->flags() | Qt::ItemIsAutoTristate);
    for (const DeviceLabel& device : summary.devices) {
        const auto twin = [&](const DeviceLabel& other) {
            return other.name == device.name && other.host == device.host;
        };
        QString name = toQt(device.name + (device.host.empty() ? "" : " on " + device.host));
        if (std::ranges::count_if(summary.devices, twin) > 1)
            name += QString(" (device %1)").arg(device.index);
        QTreeWidgetItem* item = pickerItem(name, toQt(device.platform + ' ' + device.driverVersion),
                                           run->data(0, SearchedRole).toString());
        item->setData(0, RecordRole, record);
        item->setData(0, DeviceIdRole, QByteArray::fromStdString(device.id));
        item->setCheckState(0,
                            contains(chosen_, ChosenDevice{record, device.id}) ? Qt::Checked : Qt::Unchecked);
        run->addChild(item);
    }
    tree_->addTopLevelItem(run);
}

void DevicePicker::noteCheck(const QTreeWidgetItem* item) {
    if (item->parent() == nullptr)
        return;
    const ChosenDevice device{item->data(0, RecordRole).toInt(),
                              item->data(0, DeviceIdRole).toByteArray().toStdString()};
    if (item->checkState(0) != Qt::Checked)
        std::erase(chosen_, device);
    else
        addOnce(chosen_, device);
    showCount();
}

void DevicePicker::search(const QString& text) {
    for (int place = 0; place < tree_->topLevelItemCount(); ++place) {
        QTreeWidgetItem* run = tree_->topLevelItem(place);
        bool found = false;
        for (int device = 0; device < run->childCount() && !found; ++device)
            found = matchesSearch(run->child(device)->data(0, SearchedRole).toString(), text);
        run->setHidden(!found);
    }
}

void DevicePicker::showCount() {
    count_->setText(toQt(formatCount(chosen_.size(), "device") + " checked"));
}

} // namespace clgauge::gui
