#include "core/learners/rules/set_cover.h"

#include <bit>
#include <numeric>
#include <ranges>
#include <utility>

namespace coppice {
namespace {

/// Each row's number of 1s in binary, as a set of rows for each digit, the lowest first.
std::vector<RowSet> countOnes(std::span<const RowSet> columns)
{
    std::vector<RowSet> digits(std::bit_width(columns.size()), columns.front() - columns.front());
    for (const RowSet &column : columns) {
        for (std::size_t word = 0; word < column.words().size(); ++word) {
            RowSet::Word carry = column.words()[word];
            for (auto digit = digits.begin(); carry != 0; ++digit) {
                RowSet::Word &sum = digit->words()[word];
                carry &= std::exchange(sum, sum ^ carry);
            }
        }
    }
    return digits;
}

} // namespace

std::vector<std::size_t> coverRows(std::span<const RowSet> columns)
{
    std::vector<std::size_t> picked;
    if (columns.empty())
        return picked;
    const std::vector<RowSet> digits = countOnes(columns);
    RowSet uncovered = std::accumulate(digits.begin(), digits.end(), digits.front(), std::bit_or());
    RowSet hardest;
    while (uncovered.size() > 0) {
        hardest = uncovered;
        for (const RowSet &digit : std::views::reverse(digits))
            if (hardest.countCommon(digit) < hardest.size())
                hardest -= digit;
        std::size_t best = 0;
        std::tuple<std::size_t, std::size_t, std::ptrdiff_t> bestMerit;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::size_t ofHardest = columns[column].countCommon(hardest);
            if (ofHardest == 0 || ofHardest < std::get<0>(bestMerit))
                continue;
            const std::tuple merit{ofHardest, columns[column].countCommon(uncovered),
                                   -static_cast<std::ptrdiff_t>(columns[column].size())};
            if (merit > bestMerit) {
                bestMerit = merit;
                best = column;
            }
        }
        picked.push_back(best);
        uncovered -= columns[best];
    }
    return picked;
}

} // namespace coppice
