#pragma once

#include "core/data/selection.h"
#include "core/model/point_index.h"
#include "core/model/sparse_points.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <variant>

namespace coppice {

enum class Closeness : std::uint8_t { Equal, Inverse, Similarity };

/// All that a nearest-neighbour model consists of.
struct KeptRows {
    struct Dimension {
        ColumnIndex column = 0;
        bool isNominal = false;
        double weight = 1;
        std::vector<double> cells;

        bool operator==(const Dimension &other) const
        {
            return column == other.column && isNominal == other.isNominal && weight == other.weight &&
                   std::ranges::equal(cells, other.cells, areSameCell);
        }
    };

    Selection rows; ///< Their places in the training table, and their weights.
    std::vector<double> classes;
    std::vector<Dimension> dimensions;
    std::uint32_t k = 1;
    double power = 2;
    bool normalises = true;
    Closeness closeness = Closeness::Equal;
    std::vector<double> errorsByK; ///< By leave-one-out, from 1 on, if that chose k.

    bool operator==(const KeptRows &) const = default;
};

struct Neighbour {
    std::uint32_t kept; ///< Its place among the kept rows.
    double distance;
    double vote;
};

/// Predicts by the nearest training rows. Immutable and cheap to copy.
class Neighbours {
public:
    /// There must be at least one row.
    explicit Neighbours(KeptRows parts);

    const KeptRows &parts() const { return m_shared->parts; }

    /// Builds the index where that can be cancelled. Otherwise the first search does.
    void prepare(const Task &task) const;

    /// The `wanted` nearest and all that tie with the last, nearest first.
    std::vector<Neighbour> nearestTo(const Dataset &data, RowIndex row, std::size_t wanted) const;
    void vote(std::span<const Neighbour> voters, bool hasNominalClass, std::span<double> answer) const;
    void predict(const Dataset &data, RowIndex row, std::span<double> answer) const
    {
        vote(nearestTo(data, row, parts().k), data.schema().hasNominalClass(), answer);
    }

    bool operator==(const Neighbours &other) const { return parts() == other.parts(); }

private:
    /// A column's cells are multiplied by a power of two, which changes no digit and keeps their gaps finite.
    struct Range {
        double unit = 1;
        double low = 0;
        double high = 0;
    };

    struct State {
        KeptRows parts;
        std::mutex indexing;
        std::atomic<bool> isIndexed = false;
        std::vector<Range> ranges;
        std::variant<SparsePoints, PointIndex> index;
    };

    void buildIndex(const Task &task) const;
    Axis axisFor(std::size_t dimension, double cell) const;

    std::shared_ptr<State> m_shared = std::make_shared<State>();
};

} // namespace coppice
