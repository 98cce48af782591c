#include "core/data/row_set.h"

#include "core/support/vectors.h"

namespace coppice {
namespace {

COPPICE_VECTORISED
std::size_t countCommonBits(const RowSet::Word *one, const RowSet::Word *other, std::size_t words)
{
    std::size_t count = 0;
    for (std::size_t word = 0; word < words; ++word)
        count += static_cast<std::size_t>(std::popcount(one[word] & other[word]));
    return count;
}

} // namespace

RowSet::RowSet(RowIndex tableRows, RowSpan rows) : m_words((std::size_t{tableRows} + wordBits - 1) / wordBits)
{
    for (const WeightedRow &row : rows)
        insert(row.row);
}

std::size_t RowSet::countCommon(const RowSet &other) const
{
    return countCommonBits(m_words.data(), other.m_words.data(), m_words.size());
}

RowSet &RowSet::operator&=(const RowSet &other)
{
    std::ranges::transform(m_words, other.m_words, m_words.begin(), std::bit_and());
    return *this;
}

RowSet &RowSet::operator|=(const RowSet &other)
{
    std::ranges::transform(m_words, other.m_words, m_words.begin(), std::bit_or());
    return *this;
}

RowSet &RowSet::operator-=(const RowSet &other)
{
    std::ranges::transform(m_words, other.m_words, m_words.begin(),
                           [](Word own, Word others) { return own & ~others; });
    return *this;
}

RowWeights::RowWeights(const Dataset &data, RowSpan rows) : m_all(data.rowCount(), rows)
{
    if (m_all.size() == rows.size() &&
        std::ranges::all_of(rows, [](const WeightedRow &row) { return row.weight == 1; }))
        return;
    m_weights.resize(data.rowCount());
    for (const WeightedRow &row : rows)
        m_weights[row.row] += row.weight;
}

double RowWeights::ofCommon(const RowSet &one, const RowSet &other) const
{
    if (m_weights.empty())
        return static_cast<double>(one.countCommon(other));
    double weight = 0;
    (one & other).forEach([&](RowIndex row) { weight += m_weights[row]; });
    return weight;
}

RowSet RowWeights::withClass(const Dataset &data, LabelIndex label) const
{
    RowSet found(data.rowCount(), {});
    data.classColumn().ranks().withCodes([&](const auto *codes) {
        m_all.forEach([&](RowIndex row) {
            if (codes[row] == label + 1)
                found.insert(row);
        });
    });
    return found;
}

PackedRows::PackedRows(const Dataset &data, RowSpan rows) : m_ofWeightOne(data.rowCount(), {})
{
    for (const WeightedRow &row : rows) {
        if (row.weight == 1 && !m_ofWeightOne.contains(row.row))
            m_ofWeightOne.insert(row.row);
        else
            m_others.push_back(row);
    }
}

Selection PackedRows::unpacked() const
{
    Selection rows = m_others;
    m_ofWeightOne.forEach([&](RowIndex row) { rows.push_back({row, 1}); });
    sortByRow(rows);
    return rows;
}

} // namespace coppice
