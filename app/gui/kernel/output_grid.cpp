#include "gui/kernel/output_grid.h"

#include "gui/style/theme.h"
#include "text/figures.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace clgauge::gui {
namespace {

constexpr std::size_t longestPictureSide = 2048;
constexpr QRgb differenceColour = qRgb(255, 40, 40);
constexpr QRgb nonFiniteColour = qRgb(255, 0, 255);

const std::uint8_t* laneIn(const OutputArray& array, std::size_t element, std::size_t lane) {
    return &array.bytes.at(element * array.type.bytes() + lane * array.type.laneBytes);
}

QString elementText(const OutputArray& array, std::size_t element) {
    if ((element + 1) * array.type.bytes() > array.bytes.size())
        return {};
    QStringList lanes;
    for (std::size_t lane = 0; lane < array.type.lanes; ++lane)
        lanes << toQt(formatLane(array.type, laneIn(array, element, lane)));
    return lanes.join(", ");
}

std::size_t rowLengthOf(const OutputArray& array, std::size_t count) {
    const std::size_t square = std::bit_ceil(static_cast<std::size_t>(std::sqrt(count)));
    // A view's header takes memory for each row and column.
    constexpr std::size_t mostSections = 1U << 20U;
    const std::size_t own = array.shape.size() > 1 ? array.shape.back() : 0;
    return own > 0 && own <= mostSections && count / own <= mostSections ? own
                                                                         : std::max<std::size_t>(square, 1);
}

} // namespace

void OutputGrid::setContents(Contents contents) {
    beginResetModel();
    contents_ = std::move(contents);
    const OutputArray* shown = contents_.shown;
    count_ = shown != nullptr ? shown->bytes.size() / shown->type.bytes() : 0;
    width_ = shown != nullptr ? rowLengthOf(*shown, count_) : 1;
    endResetModel();
}

std::size_t OutputGrid::elementAt(const QModelIndex& index) const {
    return static_cast<std::size_t>(index.row()) * width_ + static_cast<std::size_t>(index.column());
}

QModelIndex OutputGrid::differenceAfter(const QModelIndex& cell) const {
    const std::vector<std::size_t>& all = contents_.differences;
    if (all.empty())
        return {};
    const auto next = cell.isValid() ? std::ranges::upper_bound(all, elementAt(cell)) : all.end();
    const std::size_t element = next == all.end() ? all.front() : *next;
    return index(static_cast<int>(element / width_), static_cast<int>(element % width_));
}

OutputGrid::Picture OutputGrid::picture(bool marked) const {
    if (count_ == 0)
        return {};
    const OutputArray& array = *contents_.shown;
    const auto height = static_cast<std::size_t>(rowCount());
    const std::size_t step = (std::max(width_, height) + longestPictureSide - 1) / longestPictureSide;
    const bool coloured = array.type.lanes == 3 || array.type.lanes == 4;
    const auto eachPixel = [&](const auto& visit) {
        for (std::size_t y = 0; y < height; y += step) {
            for (std::size_t x = 0; x < width_ && y * width_ + x < count_; x += step) {
                std::array<double, 3> channels{};
                for (std::size_t lane = 0; lane < channels.size(); ++lane)
                    channels[lane] = loadLane(array.type, laneIn(array, y * width_ + x, coloured ? lane : 0));
                visit(static_cast<int>(x / step), static_cast<int>(y / step), channels,
                      std::ranges::all_of(channels, [](double value) { return std::isfinite(value); }));
            }
        }
    };

    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    bool allFinite = true;
    eachPixel([&](int, int, const std::array<double, 3>& channels, bool finite) {
        allFinite = allFinite && finite;
        if (finite) {
            low = std::min(low, std::ranges::min(channels));
            high = std::max(high, std::ranges::max(channels));
        }
    });

    QImage image(static_cast<int>((width_ + step - 1) / step), static_cast<int>((height + step - 1) / step),
                 QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    const auto level = [&](double value) {
        // Halved, since the distance between two doubles may not be one.
        const double share = high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
        return qRound(share * (marked ? 110 : 255));
    };
    eachPixel([&](int x, int y, const std::array<double, 3>& channels, bool finite) {
        image.setPixel(x, y,
                       finite ? qRgb(level(channels[0]), level(channels[1]), level(channels[2]))
                              : nonFiniteColour);
    });

    QStringList legend;
    if (marked) {
        for (const std::size_t element : contents_.differences)
            image.setPixel(static_cast<int>(element % width_ / step),
                           static_cast<int>(element / width_ / step), differenceColour);
        legend << "Differences are red.";
    } else if (low == high) {
        legend << "Grey is " + toQt(formatNumber(low)) + '.';
    } else if (low < high) {
        legend << toQt("Black is " + formatNumber(low) + " and white " + formatNumber(high) + '.');
    }
    if (!allFinite)
        legend << "NaN and infinity are magenta.";
    if (array.type.lanes > 1)
        legend << (coloured ? "The first three lanes are red, green and blue." : "It shows the first lane.");
    return {image, legend.join(' ')};
}

int OutputGrid::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>((count_ + width_ - 1) / width_);
}

int OutputGrid::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(std::min(width_, count_));
}

QVariant OutputGrid::data(const QModelIndex& index, int role) const {
    const std::size_t element = elementAt(index);
    if (element >= count_)
        return {};
    const bool differs = std::ranges::binary_search(contents_.differences, element);
    switch (role) {
    case Qt::DisplayRole:
        return elementText(*contents_.shown, element);
    case Qt::ToolTipRole:
        return plainTip(QString("[%1] = ").arg(element) + elementText(*contents_.shown, element) +
                        (differs ? '\n' + contents_.otherName + ": " + elementText(*contents_.other, element)
                                 : QString()));
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    case Qt::BackgroundRole:
        return differs ? translucent(colours().error, 0.25F) : QVariant();
    default:
        return {};
    }
}

QVariant OutputGrid::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole || count_ == 0)
        return {};
    // Without a shape, an element's index is the sum of its row's header and its column's.
    const bool wrapped = contents_.shown->shape.size() < 2 || contents_.shown->shape.back() != width_;
    if (!wrapped)
        return section;
    return orientation == Qt::Horizontal ? QString("+%1").arg(section)
                                         : QString::number(static_cast<std::size_t>(section) * width_);
}

} // namespace clgauge::gui
