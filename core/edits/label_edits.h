#pragma once

#include "core/data/dataset.h"

namespace coppice {

/// Up to ten different whole numbers, such as 0 and 1: as a class, these are labels and not amounts.
bool holdsFewWholeNumbers(const Column &column);

enum class LabelOrder : std::uint8_t { FirstAppearance, Ascending };

/// Makes a column of numbers or dates nominal.
void turnIntoLabels(Dataset::Parts &parts, ColumnIndex column, LabelOrder order);

/// One label of a column as it is to be.
struct PlannedLabel {
    std::string text;
    std::vector<LabelIndex>
        sources; ///< The present labels whose cells it takes. It keeps the first one's id.
    std::vector<std::string> groups; ///< Its place in the hierarchy, from the widest group down.

    bool operator==(const PlannedLabel &) const = default;
};

/// The plan that changes nothing.
std::vector<PlannedLabel> presentLabels(const Attribute &attribute);

/// Renames, merges, reorders, adds, removes and groups labels at once. Planned labels with the same text are
/// merged, and the cells of a label that is nobody's source become missing.
void relabel(Dataset::Parts &parts, ColumnIndex column, std::vector<PlannedLabel> plan);
Dataset withLabels(const Dataset &data, ColumnIndex column, std::vector<PlannedLabel> plan);

void dropUnusedLabels(Dataset::Parts &parts, ColumnIndex column);

} // namespace coppice
