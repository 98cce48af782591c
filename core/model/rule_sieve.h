#pragma once

#include "core/model/rule.h"

#include <algorithm>
#include <array>
#include <bit>

namespace coppice {

/// Narrows many rules down to the few that a row may meet, without trying each. Every much-tested column's
/// values fall into buckets, and each bucket has a bit for each rule that some value in it could pass.
class RuleSieve {
public:
    explicit RuleSieve(std::span<const Rule> rules);

    /// Calls `visit(rule)` in ascending order until it returns false. No enabled rule that the row meets is
    /// left out.
    template <class Visit>
    void forEachCandidate(const Dataset &data, RowIndex row, Visit visit) const
    {
        std::array<const Block *, mostColumns> lines{};
        for (std::size_t i = 0; i < m_columns.size(); ++i)
            lines[i] =
                &m_columns[i]
                     .blocks[m_columns[i].bucketOf(data.cell(row, m_columns[i].column)) * m_enabled.size()];
        for (std::size_t block = 0; block < m_enabled.size(); ++block) {
            Block left = m_enabled[block];
            for (std::size_t i = 0; i < m_columns.size() && (left[0] | left[1] | left[2] | left[3]) != 0; ++i)
                for (std::size_t word = 0; word < left.size(); ++word)
                    left[word] &= lines[i][block][word];
            for (std::size_t word = 0; word < left.size(); ++word)
                for (std::uint64_t bits = left[word]; bits != 0; bits &= bits - 1)
                    if (!visit(static_cast<RuleIndex>(block * rulesInBlock + word * 64 +
                                                      std::countr_zero(bits))))
                        return;
        }
    }

private:
    using Block = std::array<std::uint64_t, 4>;
    static constexpr std::size_t rulesInBlock = 256;
    static constexpr std::size_t mostColumns = 24;

    struct Buckets {
        ColumnIndex column = 0;
        std::vector<double>
            tops; ///< The highest value of each bucket but the last, and then the missing one.
        std::vector<Block> blocks; ///< Bucket by bucket.

        std::size_t bucketOf(double cell) const
        {
            return isMissing(cell)
                       ? tops.size() + 1
                       : static_cast<std::size_t>(std::ranges::lower_bound(tops, cell) - tops.begin());
        }
        bool mayPass(const Term &term, std::size_t bucket) const;
    };
    using Tests = std::vector<std::pair<RuleIndex, const Term *>>;

    Buckets sort(ColumnIndex column, const Tests &tests) const;

    std::vector<Block> m_enabled;
    std::vector<Buckets> m_columns;
};

} // namespace coppice
