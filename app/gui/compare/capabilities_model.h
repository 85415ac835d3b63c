#pragma once

#include "analysis/compare/capabilities.h"

#include <QStandardItemModel>

#include <memory>

namespace clgauge::gui {

/// A comparison's capabilities as a tree: the property, and then a column for each device.
class CapabilitiesModel final : public QStandardItemModel {
public:
    using QStandardItemModel::QStandardItemModel;

    /// The comparison may be null.
    void setComparison(std::shared_ptr<const Comparison> comparison, bool onlyDifferences);

    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const Comparison> comparison_;
};

} // namespace clgauge::gui
