#pragma once

#include "core/data/java_random.h"
#include "core/data/selection.h"

namespace coppice {

/// All that is random in RIPPER, drawn exactly as Weka draws it: its rules depend on every draw.
class RipperDealer {
public:
    /// The generator is seeded by the seed and by the text of one of the rows, which must not be empty.
    RipperDealer(const Dataset &data, RowSpan rows, std::int64_t seed, std::size_t folds);

    /// All the declared classes, from the rarest up.
    const std::vector<LabelIndex> &classOrder() const { return m_classOrder; }

    /// Shuffles each class's rows and deals them into the folds, one after another.
    Selection deal(RowSpan rows);

    /// So many of a deal's rows grow a rule, and the rest prune it.
    std::size_t growingCount(std::size_t rows) const { return rows * (m_folds - 1) / m_folds; }

private:
    const Dataset &m_data;
    std::size_t m_folds;
    JavaRandom m_random;
    std::vector<LabelIndex> m_classOrder;
    std::vector<std::vector<std::uint32_t>> m_positionsOfClass;
};

/// A row as Weka writes it.
std::string wekaRowText(const Dataset &data, RowIndex row);

} // namespace coppice
