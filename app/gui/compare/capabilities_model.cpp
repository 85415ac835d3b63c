#include "gui/compare/capabilities_model.h"

#include "gui/compare/compared_columns.h"
#include "gui/inspect/sheet_model.h"
#include "gui/style/theme.h"

namespace clgauge::gui {
namespace {

// Colours are looked up at each painting, so that they follow the theme.
enum class Emphasis { Differs, Agrees, Implausible, Failed };
enum CapabilityRole { EmphasisRole = Qt::UserRole, DescriptionRole };

QStandardItem* capabilityItem(const std::string& text, Emphasis emphasis, const SheetRow& described) {
    auto* item = new QStandardItem(toQt(text).simplified());
    item->setEditable(false);
    item->setData(static_cast<int>(emphasis), EmphasisRole);
    item->setData(describeRow(described), DescriptionRole);
    return item;
}

void appendCapabilities(QStandardItem& parent, const std::vector<CapabilityRow>& rows) {
    for (const CapabilityRow& row : rows) {
        const Emphasis usual = row.differs ? Emphasis::Differs : Emphasis::Agrees;
        QList<QStandardItem*> items{capabilityItem(
            row.title, usual, {.key = row.key, .value = row.title, .explanation = row.explanation})};
        for (const SheetRow& cell : row.cells)
            items << capabilityItem(cell.value,
                                    !cell.warning.empty() ? Emphasis::Implausible
                                    : cell.failed         ? Emphasis::Failed
                                                          : usual,
                                    cell);
        appendCapabilities(*items.front(), row.children);
        parent.appendRow(items);
    }
}

} // namespace

void CapabilitiesModel::setComparison(std::shared_ptr<const Comparison> comparison, Shown shown,
                                      const QString& search) {
    clear();
    if (comparison != comparison_)
        all_ = comparison ? capabilitiesOf(*comparison) : Capabilities{};
    comparison_ = std::move(comparison);
    if (!comparison_)
        return;
    setColumnCount(static_cast<int>(comparison_->columns.size()) + 1);
    for (const CapabilityGroup& group :
         filtered(shown == Shown::Everything ? all_ : differencesOnly(all_), search.toStdString())) {
        QStandardItem* heading = capabilityItem(group.title, Emphasis::Differs, {});
        heading->setFont(fontOf(TextRole::Strong));
        appendCapabilities(*heading, group.rows);
        appendRow(heading);
    }
}

QVariant CapabilitiesModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::ToolTipRole)
        return plainTip(QStandardItemModel::data(index, DescriptionRole).toString());
    if (role != Qt::ForegroundRole || !index.isValid())
        return QStandardItemModel::data(index, role);
    const std::array shades{colours().text, colours().muted, colours().warning, colours().error};
    return shades.at(QStandardItemModel::data(index, EmphasisRole).toUInt());
}

QVariant CapabilitiesModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || !comparison_ || section < 1 || section >= columnCount())
        return {};
    return columnHeading(*comparison_, static_cast<std::size_t>(section - 1), role);
}

} // namespace clgauge::gui
