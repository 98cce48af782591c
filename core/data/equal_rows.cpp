#include "core/data/equal_rows.h"

#include "core/support/radix_sort.h"

namespace coppice {

std::vector<std::uint32_t> firstEqualRows(const Dataset &data, RowSpan rows,
                                          std::span<const ColumnIndex> columns, const Task &task)
{
    struct Hashed {
        std::uint64_t hash;
        std::uint32_t position;
    };
    std::vector<Hashed> hashed(rows.size());
    for (std::uint32_t position = 0; position < rows.size(); ++position)
        hashed[position] = {0, position};
    for (const ColumnIndex column : columns) {
        task.checkpoint();
        data.column(column).ranks().withCodes([&](const auto *codes) {
            for (Hashed &row : hashed)
                row.hash = (std::rotl(row.hash, 29) ^ codes[rows[row.position].row]) * 0x9E3779B97F4A7C15;
        });
    }
    constexpr int hashBits = 44;
    const auto keyOf = [](const Hashed &row) { return row.hash >> (64 - hashBits); };
    const auto areEqual = [&](std::uint32_t one, std::uint32_t other) {
        return std::ranges::all_of(columns, [&](ColumnIndex column) {
            return areSameCell(data.cell(rows[one].row, column), data.cell(rows[other].row, column));
        });
    };
    std::vector<Hashed> spare(hashed.size());
    std::vector<std::uint32_t> first(rows.size());
    std::vector<std::uint32_t> firstsWithKey;
    std::uint64_t key = 0;
    for (const Hashed &row : radixSort<Hashed>(hashed, spare, hashBits, keyOf)) {
        task.checkpoint();
        if (std::exchange(key, keyOf(row)) != keyOf(row))
            firstsWithKey.clear();
        const auto equal = std::ranges::find_if(
            firstsWithKey, [&](std::uint32_t earlier) { return areEqual(earlier, row.position); });
        first[row.position] =
            equal == firstsWithKey.end() ? firstsWithKey.emplace_back(row.position) : *equal;
    }
    return first;
}

} // namespace coppice
