#include "gui/figures/types_pane.h"

#include "analysis/results/type_table.h"
#include "gui/figures/figure_view.h"
#include "gui/style/layouts.h"
#include "gui/style/plain_text.h"
#include "gui/style/theme.h"
#include "rules/result_selection.h"
#include "text/lists.h"

#include <QLabel>

#include <fmt/ranges.h>

#include <memory>
#include <utility>

namespace clgauge::gui {

TypesPane::TypesPane() : table_(new FigureView("Types")), caption_(paragraph({}, TextRole::Muted)) {
    caption_->setContentsMargins(4, 0, 4, 0);
    setLayout(columnOf({{table_, 1}, caption_}, 6));
}

bool TypesPane::display(const std::shared_ptr<const Run>& run) {
    FigureTable table{.columns = typeColumns.size(), .heading = [](std::size_t column, int role) {
                          return role == Qt::DisplayRole ? toQt(std::string(typeColumns.at(column)))
                                                         : QVariant();
                      }};
    const std::vector<const Device*> devices = measuredDevices(*run);
    std::vector<std::string> captions;
    for (const Device* device : devices) {
        TypeTable types = typeTable(*run, *device);
        for (FigureRow& row : types.rows) {
            // The view leaves groups out where it is narrow, so the title must tell devices apart.
            if (devices.size() > 1)
                row.title += ", " + row.group;
            row.group.clear();
            const auto held =
                std::make_shared<std::pair<std::shared_ptr<const Run>, FigureRow>>(run, std::move(row));
            table.rows.emplace_back(held, &held->second);
        }
        if (!types.caption.empty())
            addOnce(captions, types.caption);
    }
    const bool any = !table.rows.empty();
    table_->setTable(std::move(table));
    caption_->setText(toQt(fmt::to_string(fmt::join(captions, "\n"))));
    caption_->setVisible(!captions.empty());
    return any;
}

} // namespace clgauge::gui
