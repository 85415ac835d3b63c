#pragma once

#include "analysis/results/tile.h"

#include <QRect>

#include <vector>

class QColor;
class QPainter;

// The tiles of a run's summary, for the window, its picture and the PDF.
namespace clgauge::gui {

/// What any of a device's tiles has, so that all are of one height and their lines stand level.
struct TileRoom {
    explicit TileRoom(const std::vector<Tile>& tiles);

    int height() const;

    bool change = false;
    int others = 0;
};

/// What a gauge and the widest figure need.
int narrowestTile();

/// Without a frame.
void paintTile(QPainter& painter, const QRect& box, const Tile& tile, TileRoom room, const QColor& colour);

} // namespace clgauge::gui
