#pragma once

#include "kernel/outputs/output_arrays.h"

#include <QAbstractTableModel>
#include <QImage>

#include <memory>

namespace clgauge::gui {

/// One output in rows and columns, as values and as a picture. The rows of a volume's slices follow each
/// other, and an output without a shape is wrapped.
class OutputGrid final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    struct Contents {
        std::shared_ptr<const LaunchOutputs> owner;
        const OutputArray* shown = nullptr;
        const OutputArray* other = nullptr;   ///< The reference, or the output where that is shown.
        std::vector<std::size_t> differences; ///< The elements in which the two differ, in rising order.
        QString otherName;
    };
    void setContents(Contents contents);

    /// The first difference after this cell, going round at the end. Invalid where there is none.
    QModelIndex differenceAfter(const QModelIndex& cell) const;

    struct Picture {
        QImage image;
        QString legend;
    };
    /// With `marked`, the differences are red and the rest is dimmed. A large output is thinned out, but
    /// keeps every difference.
    Picture picture(bool marked) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::size_t elementAt(const QModelIndex& index) const;

    Contents contents_;
    std::size_t count_ = 0;
    std::size_t width_ = 1;
};

} // namespace clgauge::gui
