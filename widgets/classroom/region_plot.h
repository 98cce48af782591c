#pragma once

#include "core/classroom/replay.h"
#include "core/io/read_options.h"
#include "widgets/plots/plot.h"

#include <QWidget>

#include <optional>

namespace coppice {

/// The rows on two numeric columns, over the regions that a model's rules or leaves give to each class.
class RegionPlot : public Plot {
    Q_OBJECT

public:
    explicit RegionPlot(QWidget *parent = nullptr);

    /// The two columns that a replay can be drawn on, if there are such: all that its model and its grown
    /// tree test.
    static std::optional<std::pair<ColumnIndex, ColumnIndex>> planeOf(const Replay &replay);

    void setPoints(const Dataset &table, RowSpan rows, std::pair<ColumnIndex, ColumnIndex> plane);

    /// An earlier rule lies over a later one.
    void showRegions(std::span<const Rule> rules);

private:
    std::pair<ColumnIndex, ColumnIndex> m_plane;
    std::vector<QCPCurve *> m_regions;
};

} // namespace coppice
