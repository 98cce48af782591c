#pragma once

#include "core/data/selection.h"

#include <algorithm>
#include <bit>

namespace coppice {

/// Some of a table's rows as a bit each, for work that combines and counts sets far more often than it
/// lists them. Sets that are combined must be of one table.
class RowSet {
public:
    using Word = std::uint64_t;
    static constexpr RowIndex wordBits = 64;

    RowSet() = default;
    RowSet(RowIndex tableRows, RowSpan rows);

    bool contains(RowIndex row) const { return (m_words[row / wordBits] >> row % wordBits & 1) != 0; }
    void insert(RowIndex row) { m_words[row / wordBits] |= Word{1} << row % wordBits; }
    void insertIf(RowIndex row, bool inserts) { m_words[row / wordBits] |= Word{inserts} << row % wordBits; }
    std::span<Word> words() { return m_words; }
    std::span<const Word> words() const { return m_words; }

    std::size_t size() const { return countCommon(*this); }
    std::size_t countCommon(const RowSet &other) const;

    /// In ascending order.
    template <class Visit>
    void forEach(Visit visit) const
    {
        for (RowIndex word = 0; word < m_words.size(); ++word)
            for (Word rest = m_words[word]; rest != 0; rest &= rest - 1)
                visit(word * wordBits + static_cast<RowIndex>(std::countr_zero(rest)));
    }

    RowSet &operator&=(const RowSet &other);
    RowSet &operator|=(const RowSet &other);
    RowSet &operator-=(const RowSet &other);
    friend RowSet operator&(RowSet one, const RowSet &other) { return std::move(one &= other); }
    friend RowSet operator|(RowSet one, const RowSet &other) { return std::move(one |= other); }
    friend RowSet operator-(RowSet one, const RowSet &other) { return std::move(one -= other); }
    bool operator==(const RowSet &) const = default;

private:
    std::vector<Word> m_words;
};

/// A Selection as a set, which can weigh its subsets. A row that stands in it twice has both weights.
class RowWeights {
public:
    RowWeights(const Dataset &data, RowSpan rows);

    const RowSet &all() const { return m_all; }
    double ofRow(RowIndex row) const { return m_weights.empty() ? 1 : m_weights[row]; }

    /// The sets must lie within `all`.
    double of(const RowSet &rows) const { return ofCommon(rows, rows); }
    double ofCommon(const RowSet &one, const RowSet &other) const;

    /// Those that have this class.
    RowSet withClass(const Dataset &data, LabelIndex label) const;

private:
    RowSet m_all;
    std::vector<double> m_weights; ///< Empty if each is 1.
};

/// A Selection in little memory, but without its order.
class PackedRows {
public:
    PackedRows() = default;
    PackedRows(const Dataset &data, RowSpan rows);

    /// In table order.
    Selection unpacked() const;

    bool operator==(const PackedRows &) const = default;

private:
    RowSet m_ofWeightOne;
    Selection m_others;
};

} // namespace coppice
