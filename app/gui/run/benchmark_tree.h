#pragma once

#include "model/run.h"

#include <QTreeWidget>

#include <functional>

namespace clgauge::gui {

/// The catalogue under the headings of the results, with a box for each benchmark and each heading.
class BenchmarkTree final : public QTreeWidget {
    Q_OBJECT
public:
    BenchmarkTree();

    void setCatalogue(const Run& machine);
    /// Is no change by the user.
    void check(const std::function<bool(const Benchmark&)>& wanted);
    /// In the catalogue's order.
    std::vector<const Benchmark*> checked() const;

signals:
    void changedByUser();

private:
    void countChecked();

    std::vector<Benchmark> catalogue_;
    std::vector<QTreeWidgetItem*> items_; ///< One for each of those.
    bool checking_ = false;
};

} // namespace clgauge::gui
