#include "gui/run/benchmark_tree.h"

#include "analysis/results/results_table.h"
#include "gui/style/theme.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include <map>

namespace clgauge::gui {

BenchmarkTree::BenchmarkTree() {
    setAccessibleName("Benchmarks");
    setColumnCount(2);
    setHeaderHidden(true);
    setAllColumnsShowFocus(true);
    setUniformRowHeights(true);
    header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemChanged, this, [this] {
        if (checking_)
            return;
        countChecked();
        emit changedByUser();
    });
}

void BenchmarkTree::setCatalogue(const Run& machine) {
    if (machine.benchmarks == catalogue_)
        return;
    const QScopedValueRollback guard(checking_, true);
    catalogue_ = machine.benchmarks;
    items_.clear();
    clear();
    std::map<BenchmarkGroup, QTreeWidgetItem*> groupItems;
    for (const Benchmark& benchmark : catalogue_) {
        QTreeWidgetItem*& heading = groupItems[benchmark.traits.group];
        if (heading == nullptr) {
            heading =
                new QTreeWidgetItem(this, {toQt(figureRow(machine, {.benchmark = benchmark.id}).group)});
            heading->setFlags(heading->flags() | Qt::ItemIsAutoTristate);
            heading->setFont(0, fontOf(TextRole::Strong));
        }
        auto* item = new QTreeWidgetItem(heading, {toQt(benchmark.title), toQt(benchmark.id)});
        item->setCheckState(0, Qt::Unchecked);
        item->setToolTip(0, plainTip(toQt(benchmark.explanation)));
        items_.push_back(item);
    }
}

void BenchmarkTree::check(const std::function<bool(const Benchmark&)>& wanted) {
    const QScopedValueRollback guard(checking_, true);
    for (std::size_t index = 0; index < items_.size(); ++index) {
        items_[index]->setCheckState(0, wanted(catalogue_[index]) ? Qt::Checked : Qt::Unchecked);
        items_[index]->setForeground(1, colours().muted);
    }
    countChecked();
}

std::vector<const Benchmark*> BenchmarkTree::checked() const {
    std::vector<const Benchmark*> benchmarks;
    for (std::size_t index = 0; index < items_.size(); ++index) {
        if (items_[index]->checkState(0) == Qt::Checked)
            benchmarks.push_back(&catalogue_[index]);
    }
    return benchmarks;
}

void BenchmarkTree::countChecked() {
    const QScopedValueRollback guard(checking_, true);
    for (int row = 0; row < topLevelItemCount(); ++row) {
        QTreeWidgetItem* heading = topLevelItem(row);
        int count = 0;
        for (int child = 0; child < heading->childCount(); ++child)
            count += heading->child(child)->checkState(0) == Qt::Checked ? 1 : 0;
        heading->setText(1, QString("%1 of %2").arg(count).arg(heading->childCount()));
        heading->setForeground(1, colours().muted);
    }
}

} // namespace clgauge::gui
