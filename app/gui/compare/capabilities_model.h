#pragma once

#include "analysis/compare/capabilities.h"

#include <QStandardItemModel>

#include <memory>

namespace clgauge::gui {

/// A comparison's capabilities as a tree: the property, and then a column for each device.
class CapabilitiesModel final : public QStandardItemModel {
public:
    using QStandardItemModel::QStandardItemModel;

    /// The comparison may be null. Only rows that hold every word of the search are shown.
    void setComparison(std::shared_ptr<const Comparison> comparison, Shown shown, const QString& search);

    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const Comparison> comparison_;
    Capabilities all_; ///< Kept, since a search asks again at every key.
};

} // namespace clgauge::gui
